import { farLabel, type Model, type Relation, relationsOf, type TypeModel } from '@netbox-ts/catalog';
import DataLoader from 'dataloader';
import { NetBoxError } from '../../../base/netbox-error.js';
import { type Id, idOf, type Row } from '../../../base/records.js';
import type { Executor } from '../../../engine/backend.js';
import { typeIn } from '../../../query/names.js';
import { changed, type Query, queryOf, withIds } from '../../../query/query.js';
import { entryOf } from '../utilization/grouped.js';
import {
  CABLE,
  type Cable,
  CIRCUIT,
  DEVICE,
  FEED,
  idIn,
  keyOf,
  PANEL,
  type Port,
  type Ref,
  TERMINATION,
} from './parts.js';

/** A row that another names could not be read. It is hidden, unless it has just been deleted. */
export class MissingRow extends NetBoxError {
  constructor(readonly row: Ref) {
    const fix = `Use a token whose permission to view ${row.type} has no constraints.`;
    super('forbidden', `${row.type} ${row.id} lies on the way, and the token may not view it.`, { fix });
  }
}

/** The rows that lead to one row through a field: a device's interfaces, say. */
export interface Below {
  readonly owner: string;
  readonly label: string;
  readonly via: string;
}

/** Where products and their releases differ. */
export interface Rules {
  /** A cable's lanes carry positions on from one to the next. Otherwise each far connector starts a path of its own. */
  readonly carriesPositions: boolean;
  /** Several rear ports side by side count as positions too. */
  readonly pairsRearPorts: boolean;
  /** A circuit that has only one termination ends a path there. */
  readonly endsAtCircuit: boolean;
  /** A virtual machine can run on a device that is in no cluster. */
  readonly hasLoneMachines: boolean;
}

/** Of each type, those of these fields are read that it has. */
const FIELDS: Readonly<Record<string, string>> = {
  'dcim.interface': 'name device module cable wireless_link channels channel_id parent',
  'dcim.frontport': 'name device module cable positions rear_port rear_port_position rear_ports',
  'dcim.rearport': 'name device module cable positions',
  'dcim.poweroutlet': 'name device module cable power_port status',
  'dcim.devicebay': 'device installed_device',
  [FEED]: 'name power_panel destination_panel rack cable status',
  [PANEL]: 'name site location',
  [DEVICE]: 'name display site location rack role cluster clusters parent_device parent_bay',
  [CIRCUIT]: 'cid termination_a termination_z',
  [TERMINATION]: 'circuit term_side cable termination_type termination_id provider_network cloud_network',
  [CABLE]: 'label status profile a_terminations b_terminations terminations cable_type termination_a termination_b',
  'dcim.cabletermination': 'cable connector termination_type termination_id',
  'dcim.cabletype': 'mapping',
  'dcim.module': 'parent_module_bay',
  'dcim.modulebay': 'parent_device parent_module installed_module',
  'wireless.wirelesslink': 'interface_a interface_b status',
  'virtualization.virtualmachine': 'name device cluster',
};
const OTHER_FIELDS = 'name color device module cable';

/** The names inside these types' nested objects are used. */
const SHOWS_NESTED = [DEVICE, PANEL, CABLE];

/**
 * The cable plant as one call sees it. Code asks for one row at a time, and what many ask for at the same moment is read
 * in one go, so the requests follow the length of a path and not the number of ports.
 */
export abstract class Plant {
  abstract readonly rules: Rules;
  readonly #rows = new Map<string, DataLoader<Id, Row | undefined>>();
  readonly #lists = new Map<string, DataLoader<Id, Row[]>>();
  readonly #cables = new Map<Id, Promise<Cable>>();

  constructor(
    readonly executor: Executor,
    readonly model: Model,
    private readonly onRead: (rows: number) => void,
  ) {}

  /** A status in lower case. */
  abstract statusOf(row: Row): Promise<string | undefined>;
  /** The network that a circuit's termination lies in. */
  abstract networkAt(termination: Port): Ref | undefined;
  protected abstract plugsOf(cable: Row): Promise<Pick<Cable, 'plugs' | 'lanes'>>;

  /** Nothing for a row that the token cannot see. */
  find({ type, id }: Ref): Promise<Row | undefined> {
    return this.#rowsOf(type).load(id);
  }

  async row(ref: Ref): Promise<Row> {
    const row = await this.find(ref);
    if (!row) throw new MissingRow(ref);
    return row;
  }

  async port({ type, id }: Ref): Promise<Port> {
    const row = await this.row({ type, id });
    return { type, id, row, owner: await this.ownerOf(type, row) };
  }

  /** The ports of one type on a device, the feeds of a panel, or the terminations of a circuit. */
  async portsOf(owner: Ref, label: string): Promise<Port[]> {
    const via = { [PANEL]: 'power_panel', [CIRCUIT]: 'circuit' }[owner.type] ?? 'device';
    const rows = await this.below({ owner: owner.type, label, via }, owner.id);
    return rows.map((row) => ({ type: label, id: idOf(row), row, owner }));
  }

  /** Fails where the list is known to lack a hidden row. */
  below(list: Below, id: Id): Promise<Row[]> {
    const make = (): DataLoader<Id, Row[]> => new DataLoader((ids) => this.#readBelow(list, ids));
    return entryOf(this.#lists, JSON.stringify(list), make).load(id);
  }

  /** The device in whose bay this one lies. Nautobot names only the bay. */
  async parentOf(device: Ref): Promise<Ref | undefined> {
    const { parent_device, parent_bay } = await this.row(device);
    const bay = idIn(parent_bay);
    const id = idIn(bay === undefined ? parent_device : (await this.row({ type: 'dcim.devicebay', id: bay })).device);
    return id === undefined ? undefined : { type: DEVICE, id };
  }

  cable(id: Id): Promise<Cable> {
    return entryOf(this.#cables, id, async () => {
      const row = await this.row({ type: CABLE, id });
      return { id, status: (await this.statusOf(row)) ?? '', ...(await this.plugsOf(row)) };
    });
  }

  /** Nothing for a port without a cable. */
  async cableAt({ row }: Port): Promise<Cable | undefined> {
    const id = idIn(row.cable);
    return id === undefined ? undefined : this.cable(id);
  }

  protected async ownerOf(type: string, row: Row): Promise<Ref> {
    if (type === FEED) return { type: PANEL, id: idIn(row.power_panel) as Id };
    return type === TERMINATION
      ? { type: CIRCUIT, id: idIn(row.circuit) as Id }
      : { type: DEVICE, id: idIn(row.device) as Id };
  }

  protected fieldsOf(label: string): string[] {
    return (FIELDS[label] ?? OTHER_FIELDS).split(' ');
  }

  #queryOf(label: string): Query {
    const type = typeIn(this.model, label);
    const fields = ['id', ...this.fieldsOf(label)].filter((name) => type.fields.has(name));
    return queryOf(type, { fields, idsOnly: !SHOWS_NESTED.includes(label) });
  }

  #rowsOf(label: string): DataLoader<Id, Row | undefined> {
    const read = async (ids: readonly Id[]): Promise<(Row | undefined)[]> => {
      const rows = await this.executor.all(withIds(this.#queryOf(label), ids));
      this.onRead(rows.length);
      const byId = new Map(rows.map((row) => [keyOf({ type: label, id: idOf(row) }), row]));
      return ids.map((id) => byId.get(keyOf({ type: label, id })));
    };
    return entryOf(this.#rows, label, () => new DataLoader(read));
  }

  async #readBelow({ owner, label, via }: Below, ids: readonly Id[]): Promise<Row[][]> {
    const type = this.model.type(owner) as TypeModel;
    const toLabel = [...relationsOf(type).values()].filter(
      (each) => each.toMany && each.links.some((link) => farLabel(each, link) === label),
    );
    const relation = (toLabel.find(({ links }) => links[0]?.field === via) ?? toLabel[0]) as Relation;
    const include = [{ relation, targets: relation.links.map((link) => ({ link, query: this.#queryOf(label) })) }];
    const reading = changed(queryOf(type), { fields: ['id'], include });
    const owners = await this.executor.shown(
      reading,
      ids.map((id) => ({ id })),
    );
    const lists = new Map(owners.map((row) => [row.id, row[relation.name] as Row[]]));
    for (const rows of lists.values()) {
      this.onRead(rows.length);
      for (const row of rows) this.#rowsOf(label).prime(idOf(row), row);
    }
    return ids.map((id) => lists.get(id) ?? []);
  }
}
