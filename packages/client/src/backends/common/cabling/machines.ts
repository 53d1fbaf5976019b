import { orIfForbidden } from '../../../base/forbidden.js';
import { type Id, idOf, type Row } from '../../../base/records.js';
import type { AffectedMachine } from '../../../methods/types/cabling.js';
import { CLUSTER, DEVICE, flatAll, idIn, MACHINE } from './parts.js';
import type { Plant } from './plant.js';

type Fate = AffectedMachine['power'];

/** The virtual machines on some devices, by what becomes of each of those. */
export async function machinesOn(plant: Plant, fates: ReadonlyMap<Id, Fate>): Promise<AffectedMachine<Id>[]> {
  const via = plant.model.type(DEVICE)?.fields.has('clusters') ? 'clusters' : 'cluster';
  const clusters = await flatAll(
    fates.keys(),
    async (id) => [(await plant.row({ type: DEVICE, id }))[via] ?? []].flat().map(idIn) as Id[],
  );
  const inClusters = flatAll(new Set(clusters), async (id) => {
    const [hosts, machines] = await Promise.all([
      plant.below({ owner: CLUSTER, label: DEVICE, via }, id),
      plant.below({ owner: CLUSTER, label: MACHINE, via: 'cluster' }, id),
    ]);
    return machines.flatMap((row) => affected(row, row.device ? [idIn(row.device) as Id] : hosts.map(idOf), fates));
  });
  // A VM stays pinned to a host that leaves its cluster. Where only that can put one outside, a token need not be able to look.
  const alone = flatAll(plant.model.type(MACHINE)?.fields.has('device') ? fates.keys() : [], async (id) => {
    const reading = plant.below({ owner: DEVICE, label: MACHINE, via: 'device' }, id);
    const machines = await (plant.rules.hasLoneMachines ? reading : orIfForbidden(reading, []));
    return machines.flatMap((row) => affected(row, [id], fates));
  });
  return [...new Map((await Promise.all([inClusters, alone])).flat().map((machine) => [machine.id, machine])).values()];
}

/** `hosts` are the devices that it may run on. */
function affected({ id, name }: Row, hosts: readonly Id[], fates: ReadonlyMap<Id, Fate>): AffectedMachine<Id> | [] {
  const reached = hosts.filter((host) => fates.has(host));
  if (reached.length === 0) return [];
  const isLost = hosts.every((host) => fates.get(host) === 'lost');
  const power = isLost ? 'lost' : reached.every((host) => fates.get(host) === 'degraded') ? 'degraded' : 'unknown';
  return { id: id as Id, name: String(name), power, hosts: reached };
}
