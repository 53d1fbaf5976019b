import { inRange } from '@netbox-ts/catalog';
import { type Id, idOf, isRecord, type Row } from '../../../base/records.js';
import {
  type Cable,
  DEVICE,
  distinct,
  flatAll,
  idIn,
  type Lane,
  type Plug,
  type Port,
  type Ref,
} from '../../common/cabling/parts.js';
import { Plant, type Rules } from '../../common/cabling/plant.js';

const MODULE = 'dcim.module';
const BAY = 'dcim.modulebay';
const NETWORKS = { provider_network: 'circuits.providernetwork', cloud_network: 'cloud.cloudnetwork' };

export class NautobotPlant extends Plant {
  readonly rules: Rules = {
    carriesPositions: false,
    pairsRearPorts: false,
    endsAtCircuit: true,
    hasLoneMachines: false,
  };

  async statusOf({ status }: Row): Promise<string | undefined> {
    const id = idIn(status);
    return id === undefined ? undefined : String((await this.row({ type: 'extras.status', id })).name).toLowerCase();
  }

  networkAt({ row }: Port): Ref | undefined {
    const [field, type] = Object.entries(NETWORKS).find(([name]) => row[name]) ?? [];
    return field && type ? { type, id: idIn(row[field]) as Id } : undefined;
  }

  /** On earlier releases, a port on a module does not name its device. */
  override async portsOf(owner: Ref, label: string): Promise<Port[]> {
    const own = await super.portsOf(owner, label);
    if (owner.type !== DEVICE || inRange(this.model.version, { since: '3.3' })) return own;
    const rows = await flatAll(await this.#modulesIn(owner), (id) =>
      this.below({ owner: MODULE, label, via: 'module' }, id),
    );
    return distinct([...own, ...rows.map((row) => ({ type: label, id: idOf(row), row, owner }))]);
  }

  protected override async ownerOf(type: string, row: Row): Promise<Ref> {
    return row.device === null && row.module ? this.#holderOf(idIn(row.module) as Id) : super.ownerOf(type, row);
  }

  protected async plugsOf({
    terminations,
    termination_a,
    termination_b,
    cable_type,
  }: Row): Promise<Pick<Cable, 'plugs' | 'lanes'>> {
    const ends = isRecord(terminations) ? terminations : { a1: termination_a, b1: termination_b };
    const plugs = Object.entries(ends).flatMap(([name, end]): Plug | [] =>
      isRecord(end)
        ? {
            type: String(end.object_type),
            id: idOf(end),
            side: name.startsWith('a') ? 'a' : 'b',
            connector: Number(name.slice(1)),
          }
        : [],
    );
    const type = cable_type ? await this.row({ type: 'dcim.cabletype', id: idIn(cable_type) as Id }) : undefined;
    const lanes = (type?.mapping as Row[] | undefined)?.map(
      (lane): Lane => ({
        a: [Number(lane.a_connector), Number(lane.a_position)],
        b: [Number(lane.b_connector), Number(lane.b_position)],
      }),
    );
    return { plugs, lanes: lanes?.length ? lanes : undefined };
  }

  async #modulesIn({ type, id }: Ref): Promise<Id[]> {
    const bays = await this.below(
      { owner: type, label: BAY, via: type === DEVICE ? 'parent_device' : 'parent_module' },
      id,
    );
    const modules = bays.flatMap(({ installed_module }) => idIn(installed_module) ?? []);
    return [...modules, ...(await flatAll(modules, (inner) => this.#modulesIn({ type: MODULE, id: inner })))];
  }

  /** A module that is in no device stands for itself. */
  async #holderOf(id: Id): Promise<Ref> {
    const place = idIn((await this.row({ type: MODULE, id })).parent_module_bay);
    const bay = place === undefined ? undefined : await this.row({ type: BAY, id: place });
    if (!bay) return { type: MODULE, id };
    return bay.parent_device
      ? { type: DEVICE, id: idIn(bay.parent_device) as Id }
      : this.#holderOf(idIn(bay.parent_module) as Id);
  }
}
