import { orIfForbidden } from '../../../base/forbidden.js';
import { isRecord, type Row } from '../../../base/records.js';
import { fetchRelated, rowsOf, type Target, unexpected } from '../../common/related/target.js';
import { readSide } from '../../common/side-query.js';
import { fillLinks, linkedId } from './links.js';

type Hop = { near: Row[]; cable: Row | null; far: Row[] };
type Trace = { results: Hop[]; reachable: boolean; truncated: boolean; warnings: string[] };

/** What a port or a feed belongs to. */
const OWNERS = ['device', 'module', 'circuit', 'power_panel'];

/** Nautobot sends each hop as `[near, cable, far]`, with null for what is missing. */
export async function readTrace(target: Target): Promise<Trace> {
  const hops = await fetchRelated(target);
  if (!Array.isArray(hops) || !hops.every(Array.isArray)) throw unexpected(target);
  const results = hops.map(([near, cable, far]) => ({
    near: nodesOf(near),
    cable: isRecord(cable) ? cable : null,
    far: nodesOf(far),
  }));
  const [first] = results;
  const nodes = results.flatMap(({ near, cable, far }) => [...near, ...(cable ? [cable] : []), ...far]);
  const [branches] = await Promise.all([branchesOf(target, first?.cable), nameLinks(target, nodes)]);
  const reachable = first?.near[0]?.connected_endpoint_reachable === true && results.at(-1)?.far.length === 1;
  const warning = `The first cable breaks out to ${branches} ports, and Nautobot traces only one lane of it. The cable's terminations name them all.`;
  return { results, reachable, truncated: branches > 1, warnings: branches > 1 ? [warning] : [] };
}

/** How many ports are at the cable's other end. Only a cable that has a cable type can have several. */
async function branchesOf(target: Target, cable: Row | null | undefined): Promise<number> {
  if (!cable?.cable_type) return 1;
  const [row] = await orIfForbidden(readSide(target, 'dcim.cable', { id: [cable.id] }, ['terminations']), []);
  const ends = Object.entries(row?.terminations ?? {}).filter(([, port]) => port);
  const [own = ''] = ends.find(([, port]) => linkedId(port) === target.id) ?? [];
  return ends.filter(([connector]) => connector[0] !== own[0]).length;
}

/** Nautobot keeps a path's origin and destination apart from its steps. */
export async function readPaths(target: Target): Promise<{ results: Row[] }> {
  const stored = rowsOf(target, await fetchRelated(target));
  const ends = stored.flatMap(({ origin, destination }) => [origin, destination]);
  await fillLinks(target, ends, ['display', 'name', ...OWNERS]);
  const results = stored.map(({ id, origin, path, destination, is_active, is_split }) => ({
    id,
    path: [origin, ...rowsOf(target, path), destination].filter(isRecord).map(nodesOf),
    is_active,
    is_complete: isRecord(destination),
    is_split,
  }));
  await nameLinks(
    target,
    results.flatMap(({ path }) => path.flat()),
  );
  return { results };
}

function nodesOf(node: unknown): Row[] {
  return isRecord(node) ? [{ ...node, objectType: node.object_type }] : [];
}

function nameLinks(target: Target, nodes: readonly Row[]): Promise<void> {
  const links = nodes.flatMap((node) => [...OWNERS, 'status'].map((field) => node[field]));
  return fillLinks(target, links, ['display', 'name']);
}
