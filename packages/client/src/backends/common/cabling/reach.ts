import type { Id } from '../../../base/records.js';
import { pluggedInto } from './grid.js';
import { CABLE, DEVICE, FEED, flatAll, INLET, idIn, keyOf, OUTLET, PANEL, type Port, type Ref } from './parts.js';
import type { Plant } from './plant.js';

/** All that lies below some objects by power cables and device bays, whether or not their failure would harm it. */
export interface Reach {
  readonly devices: readonly Ref[];
  /** The feeds and outlets on the way. */
  readonly supplies: readonly Port[];
}

export async function reachOf(plant: Plant, subjects: readonly Ref[]): Promise<Reach> {
  const reach = { devices: [] as Ref[], supplies: [] as Port[] };

  async function below(ref: Ref): Promise<Ref[]> {
    if (ref.type === PANEL) return plant.portsOf(ref, FEED);
    if (ref.type === CABLE) {
      const inlets = (await plant.cable(ref.id)).plugs.filter(({ type }) => type === INLET);
      return Promise.all(inlets.map(async (plug) => (await plant.port(plug)).owner));
    }
    if (ref.type === DEVICE) {
      reach.devices.push(ref);
      const [outlets, bays] = await Promise.all([
        plant.portsOf(ref, OUTLET),
        plant.below({ owner: DEVICE, label: 'dcim.devicebay', via: 'device' }, ref.id),
      ]);
      const children = bays
        .flatMap(({ installed_device }) => idIn(installed_device) ?? [])
        .map((id) => ({ type: DEVICE, id }));
      return [...outlets, ...children];
    }
    if (ref.type !== FEED && ref.type !== OUTLET) return [];
    const supply = await plant.port(ref);
    reach.supplies.push(supply);
    const panel: Id | undefined = idIn(supply.row.destination_panel);
    return [
      ...(await pluggedInto(plant, supply)).map(({ owner }) => owner),
      ...(panel ? [{ type: PANEL, id: panel }] : []),
    ];
  }

  const seen = new Set<string>();
  for (let level = subjects; level.length > 0; )
    level = await flatAll(
      level.filter((ref) => seen.size < seen.add(keyOf(ref)).size),
      below,
    );
  return reach;
}
