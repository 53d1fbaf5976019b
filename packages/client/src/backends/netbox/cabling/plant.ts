import { inRange, type TypeModel } from '@netbox-ts/catalog';
import { NetBoxError } from '../../../base/netbox-error.js';
import type { Id, Row } from '../../../base/records.js';
import {
  CABLE,
  type Cable,
  CIRCUIT,
  CLUSTER,
  DEVICE,
  idIn,
  PANEL,
  type Plug,
  type Port,
  type Ref,
  TERMINATION,
} from '../../common/cabling/parts.js';
import { type Below, Plant, type Rules } from '../../common/cabling/plant.js';
import { entryOf } from '../../common/utilization/grouped.js';
import { hiddenRows, sightOf, uncheckable } from '../hidden/rights.js';
import type { Executor } from '../session.js';
import { choiceOf } from '../side-query.js';
import { lanesOf } from './lanes.js';

const NETWORK = 'circuits.providernetwork';

/** The fields in which a row counts those below it, whoever asks. */
const COUNTERS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  [DEVICE]: {
    'dcim.interface': 'interface_count',
    'dcim.consoleport': 'console_port_count',
    'dcim.consoleserverport': 'console_server_port_count',
    'dcim.powerport': 'power_port_count',
    'dcim.poweroutlet': 'power_outlet_count',
    'dcim.frontport': 'front_port_count',
    'dcim.rearport': 'rear_port_count',
    'dcim.devicebay': 'device_bay_count',
  },
  [PANEL]: { 'dcim.powerfeed': 'powerfeed_count' },
  'dcim.rack': { [DEVICE]: 'device_count' },
  [CLUSTER]: { [DEVICE]: 'device_count', 'virtualization.virtualmachine': 'virtualmachine_count' },
};

export class NetBoxPlant extends Plant {
  readonly rules: Rules = {
    carriesPositions: true,
    pairsRearPorts: inRange(this.model.version, { until: '4.5' }),
    endsAtCircuit: false,
    hasLoneMachines: inRange(this.model.version, { since: '4.6' }),
  };

  async statusOf({ status }: Row): Promise<string | undefined> {
    return choiceOf(status) as string | undefined;
  }

  networkAt({ row }: Port): Ref | undefined {
    return row.termination_type === NETWORK ? { type: NETWORK, id: row.termination_id as Id } : undefined;
  }

  /** A token needs no right to view a type of which the owner counts no rows. */
  override async below(list: Below, id: Id): Promise<Row[]> {
    const { owner, label } = list;
    const counter = COUNTERS[owner]?.[label];
    const counted = async (): Promise<number> => Number((await this.row({ type: owner, id }))[counter as string]);
    const rows = await super.below(list, id).catch(async (error) => {
      if (counter && error instanceof NetBoxError && error.code === 'forbidden' && (await counted()) === 0) return [];
      throw error;
    });
    const sight = await this.#sightOf(label);
    if (sight === 'all' || owner === CABLE) return rows;
    if (owner === CIRCUIT) {
      const { termination_a, termination_z } = await this.row({ type: owner, id });
      await Promise.all(
        [termination_a, termination_z]
          .flatMap((end) => idIn(end) ?? [])
          .map((end) => this.row({ type: TERMINATION, id: end })),
      );
    } else if (!counter && sight === 'some') throw uncheckable(label, `${owner} ${id}`);
    else if (counter && rows.length < (await counted()))
      throw hiddenRows(label, `${owner} ${id} counts more rows of ${label} than the token may view.`);
    return rows;
  }

  protected override fieldsOf(label: string): string[] {
    return [...super.fieldsOf(label), ...Object.values(COUNTERS[label] ?? {})];
  }

  protected async plugsOf(cable: Row): Promise<Pick<Cable, 'plugs' | 'lanes'>> {
    const profile = choiceOf(cable.profile);
    const lanes = profile ? lanesOf(String(profile)) : undefined;
    const hasSeveral = lanes?.some(({ a, b }) => a[0] > 1 || b[0] > 1);
    // A cable's own list does not tell which connector is free.
    const ends = hasSeveral
      ? await this.below({ owner: CABLE, label: 'dcim.cabletermination', via: 'cable' }, cable.id as Id)
      : [];
    const plugs = (['a', 'b'] as const).flatMap((side) =>
      (cable[`${side}_terminations`] as Row[]).map(({ object_type, object_id }): Plug => {
        const end = ends.find((each) => each.termination_type === object_type && each.termination_id === object_id);
        if (hasSeveral && !end)
          throw hiddenRows('dcim.cabletermination', `The ends of cable ${cable.id} cannot all be read.`);
        return { type: String(object_type), id: object_id as Id, side, connector: Number(end?.connector ?? 1) };
      }),
    );
    return { plugs, lanes };
  }

  readonly #sights = new Map<string, ReturnType<typeof sightOf>>();

  #sightOf(label: string): ReturnType<typeof sightOf> {
    const asker = { executor: this.executor as Executor, type: this.model.type(label) as TypeModel };
    return entryOf(this.#sights, label, () => sightOf(asker, label));
  }
}
