import type { Id } from '../../../base/records.js';
import type { Link } from '../../../methods/types/cabling.js';
import { alongCables, aroundPort, channelsOf, type Place, throughCircuit, throughPanel } from './crossing.js';
import {
  type Cable,
  distinct,
  flatAll,
  INTERFACE,
  idIn,
  keyOf,
  type Port,
  passesOn,
  plugOf,
  TERMINATION,
} from './parts.js';
import type { Plant } from './plant.js';

/** The way from the ports at one end of a cable to wherever it leads. */
export interface Path {
  readonly origins: readonly Port[];
  readonly end: Link['end'];
  /** The far ends of a complete path, and else the ports where it stops. */
  readonly last: readonly Port[];
  readonly cables: readonly Cable[];
  /** The ports of patch panels and circuits on the way. */
  readonly passed: readonly Port[];
  readonly wireless?: { readonly id: Id; readonly status: string };
}

/** Positions within positions deeper than this come only from a loop. */
const DEEPEST_STACK = 32;

/** The paths that begin at these ports, and all that may pass through those of them which are no ends. */
export async function pathsAt(plant: Plant, ports: readonly Port[]): Promise<Path[]> {
  const seen = new Set<string>();
  const first = await pathsFrom(plant, ports, seen);
  // A path that splits, as from an interface into a cassette's rear port, can be complete from each of its other ends.
  const splits = first.filter(({ end }) => end === 'split').flatMap(({ last }) => last);
  const all = [...first, ...(await pathsFrom(plant, splits, seen))];
  const reached = new Set(all.flatMap(({ end, last }) => (end === 'complete' ? last.map(keyOf) : [])));
  return all.filter(({ end, origins }) => end !== 'split' || !origins.some((port) => reached.has(keyOf(port))));
}

async function pathsFrom(plant: Plant, ports: readonly Port[], seen: Set<string>): Promise<Path[]> {
  const ends: Port[] = [];
  for (let level = ports; level.length > 0; ) {
    const fresh = level.filter((port) => seen.size < seen.add(keyOf(port)).size);
    for (const port of fresh) if (!passesOn(port)) ends.push(port);
    level = await flatAll(fresh, async (port) => {
      if (port.row.channels) return channelsOf(plant, port);
      return passesOn(port) ? aroundPort(plant, port) : [];
    });
  }
  const groups = await Promise.all(ends.filter(({ row }) => !row.channels).map((port) => originsWith(plant, port)));
  const each = new Map(
    groups.filter(({ length }) => length > 0).map((origins) => [origins.map(keyOf).join(), origins]),
  );
  return flatAll(each.values(), (origins) => trace(plant, origins));
}

/** The ports that share a port's end of its cable, and so its path. None if it is not linked. */
async function originsWith(plant: Plant, port: Port): Promise<Port[]> {
  const cable = await plant.cableAt(port);
  if (!cable) return port.row.wireless_link ? [port] : [];
  const own = plugOf(cable, port);
  if (!own || port.row.channel_id) return [port];
  const beside = cable.plugs.filter(({ side, connector }) => side === own.side && connector === own.connector);
  return Promise.all(beside.map((plug) => plant.port(plug)));
}

async function trace(plant: Plant, origins: readonly Port[]): Promise<Path[]> {
  const start: Path = { origins, end: 'open', last: origins, cables: [], passed: [] };
  const [{ row, id }] = origins as [Port];
  if (row.cable) return leave(plant, start, { ports: origins, stack: [] }, []);
  const link = await plant.row({ type: 'wireless.wirelesslink', id: idIn(row.wireless_link) as Id });
  const far = [link.interface_a, link.interface_b].map(idIn).find((other) => other !== id) as Id;
  const wireless = { id: link.id as Id, status: (await plant.statusOf(link)) ?? '' };
  return [{ ...start, end: 'complete', last: [await plant.port({ type: INTERFACE, id: far })], wireless }];
}

/** Goes on by the cables at a place. `visited` has the places that the path has left before. */
async function leave(plant: Plant, path: Path, { ports, stack }: Place, visited: readonly string[]): Promise<Path[]> {
  const stop = (end: Path['end']): Path[] => [{ ...path, end, last: ports }];
  const here = JSON.stringify([ports.map(keyOf), stack]);
  if (visited.includes(here) || stack.length > DEEPEST_STACK) return stop('loop');
  const cables = await Promise.all(ports.map((port) => plant.cableAt(port)));
  const near = ports.flatMap((port, at) => (cables[at] ? { port, cable: cables[at] } : []));
  if (near.length === 0) return stop('open');
  const goApart = new Set(cables).size > 1 && stack.length > 0 && stack.at(-1)?.length !== ports.length;
  const places = goApart ? 'split' : await alongCables(plant, near, stack, visited.length === 0);
  if (places === 'split') return stop('split');
  const further = { ...path, last: ports, cables: [...path.cables, ...new Set(near.map(({ cable }) => cable))] };
  return flatAll(places, (place) => arrive(plant, further, place, [...visited, here]));
}

async function arrive(plant: Plant, before: Path, place: Place, visited: readonly string[]): Promise<Path[]> {
  const { ports } = place;
  const [first] = ports;
  if (!first) return [before];
  if (ports.some(({ type }) => type !== first.type)) return [{ ...before, end: 'split' }];
  if (!passesOn(first)) return [{ ...before, end: 'complete', last: ports }];

  const path = { ...before, last: ports, passed: [...before.passed, ...ports] };
  const isCircuit = first.type === TERMINATION;
  if (isCircuit && ports.length > 1 && plant.rules.pairsRearPorts) return [{ ...path, end: 'split' }];
  const next = isCircuit ? { ...place, ports: await throughCircuit(plant, ports) } : await throughPanel(plant, place);
  if (next === 'split') return [{ ...path, end: 'split' }];
  if (next.ports.length === 0)
    return [isCircuit && plant.rules.endsAtCircuit ? { ...before, end: 'complete', last: ports } : path];

  const through = { ...path, passed: [...path.passed, ...next.ports] };
  const networks = isCircuit ? next.ports.flatMap((port) => plant.networkAt(port) ?? []) : [];
  if (networks.length < next.ports.length) return leave(plant, through, next, visited);
  return [
    {
      ...through,
      end: 'complete',
      last: distinct(networks).map((network) => ({ ...network, owner: network, row: {} })),
    },
  ];
}

/**
 * Each connection once. A path is found from both its ends, and a breakout as one path from its trunk and as one from each
 * lane. `prefer` says which of those stay.
 */
export function withoutRepeats(paths: readonly Path[], prefer: 'whole' | 'lanes'): Path[] {
  const pairsOf = ({ origins, last, end }: Path): string[] =>
    origins.flatMap((a) =>
      last.map((b) => (end === 'complete' ? [keyOf(a), keyOf(b)].sort() : [end, keyOf(a), keyOf(b)]).join()),
    );
  const sign = prefer === 'whole' ? -1 : 1;
  const seen = new Set<string>();
  const ranked = paths
    .map((path) => ({ path, pairs: pairsOf(path) }))
    .sort((a, b) => sign * (a.pairs.length - b.pairs.length));
  const kept = new Set(
    ranked
      .filter(({ pairs }) => pairs.filter((pair) => seen.size < seen.add(pair).size).length > 0)
      .map(({ path }) => path),
  );
  return paths.filter((path) => kept.has(path));
}

export function portsOn({ origins, passed, last }: Path): Port[] {
  return [...origins, ...passed, ...last];
}

export function statusOf({ cables, wireless }: Path): string {
  return (
    [...cables, ...(wireless ? [wireless] : [])].find(({ status }) => status !== 'connected')?.status ?? 'connected'
  );
}
