import { orIfForbidden } from '../../../base/forbidden.js';
import { isRecord, type Row } from '../../../base/records.js';
import { labelAt } from '../../../query/names.js';
import { fetchParent, fetchRelated, rowsOf, unexpected } from '../../common/related/target.js';
import { areSameNodes, isEndpoint, isUnlinked, peersOf, RETRACE } from '../amend/endpoints.js';
import { linkFieldsOf, mayBeUntraced } from '../amend/link-fields.js';
import type { Target } from '../session.js';
import { choiceOf, idOf, readSide } from '../side-query.js';

type Hop = { near: Row[]; cable: Row | null; far: Row[] };
type Trace = { results: Hop[]; reachable: boolean; warnings?: string[] };
type Path = Row & { path: Row[][] };

const TRACED_FIELDS = [
  'url',
  'display_url',
  'type',
  'status',
  'label',
  'color',
  'length',
  'length_unit',
  'description',
];

/** NetBox sends each hop as `[near, cable, far]`, with `[]` for a missing cable. It reads them from a stored path. */
export async function readTrace(target: Target): Promise<Trace> {
  const { type } = target;
  const [hops, origin] = await Promise.all([
    fetchRelated(target),
    fetchParent(target, ['url', 'display', 'connected_endpoints_reachable', ...linkFieldsOf(type)]),
  ]);
  const results = listOf(target, hops).map((hop) => {
    const [near, cable, far] = listOf(target, hop);
    return { near: nodesOf(target, near), cable: isRecord(cable) ? cable : null, far: nodesOf(target, far ?? []) };
  });
  if (isUnlinked(origin)) return { results: [], reachable: false };
  const trace = { results, reachable: origin.connected_endpoints_reachable === true };
  if (!mayBeUntraced(type)) return trace;

  const [first] = results;
  const isCurrent = first?.cable?.id === idOf(origin.cable) && areSameNodes(first.far, peersOf(origin));
  if (origin.cable && !isCurrent) return traceOfCable(target, origin);
  const last = results.at(-1);
  return last?.far.length === 0 ? { ...trace, warnings: await deadEndWarnings(target, last.near) } : trace;
}

/** The first hop as the cable has it, for a port whose stored path says otherwise. */
async function traceOfCable(target: Target, origin: Row): Promise<Trace> {
  const fields = [...TRACED_FIELDS, 'a_terminations', 'b_terminations'];
  const [cable] = await orIfForbidden(readSide(target, 'dcim.cable', { id: idOf(origin.cable) }, fields), []);
  const { a_terminations, b_terminations, ...traced } = cable ?? {};
  const ends = [a_terminations, b_terminations].map((end) => rowsOf(target, end ?? []).map(({ object }) => object));
  const near = ends.map((end) => nodesOf(target, end)).find((end) => end.some(({ url }) => url === origin.url));
  if (!near) return { results: [], reachable: false, warnings: [untraced(origin)] };

  const far = nodesOf(target, peersOf(origin));
  const status = choiceOf(traced.status);
  const hop = { near, cable: { ...traced, status, length_unit: choiceOf(traced.length_unit) ?? null }, far };
  const arrives = isEndpoint(target.type, far[0]);
  const goesOn = arrives ? await isBridged(target, far) : far.length > 0;
  return { results: [hop], reachable: arrives && status === 'connected', warnings: goesOn ? [untraced(origin)] : [] };
}

/** A trace goes on from a single interface to its bridge. */
async function isBridged(target: Target, [node, ...others]: readonly Row[]): Promise<boolean> {
  if (node?.objectType !== 'dcim.interface' || others.length > 0) return false;
  const [far] = await orIfForbidden(readSide(target, 'dcim.interface', { id: node.id }, ['bridge']), []);
  return Boolean(far?.bridge);
}

export async function readPaths(target: Target): Promise<{ results: Row[]; warnings: string[] }> {
  const stored = rowsOf(target, await fetchRelated(target));
  const results = withoutReplaced(
    stored.map((row) => ({ ...row, path: listOf(target, row.path).map((at) => nodesOf(target, at)) })),
  );
  if (!mayBeUntraced(target.type)) return { results, warnings: [] };
  const stops = results.filter((path) => !path.is_complete && !path.is_split).map(({ path }) => lastPorts(path));
  const warnings = await Promise.all([
    ...stops.map((ports) => deadEndWarnings(target, ports)),
    results.length === 0 ? missingPathWarnings(target) : [],
  ]);
  return { results, warnings: [...new Set(warnings.flat())] };
}

/** A port starts one path. When a cable's ends are edited, NetBox stores a new one and may keep the old one too. */
function withoutReplaced(paths: readonly Path[]): Path[] {
  const originsOf = ({ path }: Path): unknown[] => (path[0] ?? []).map(({ url }) => url);
  const started = new Set<unknown>();
  const newest = [...paths]
    .sort((a, b) => Number(b.id) - Number(a.id))
    .filter((path) => {
      const before = started.size;
      for (const origin of originsOf(path)) started.add(origin);
      return started.size > before;
    });
  // NetBox renumbers paths when it traces them again, so the one from before a port was added can have the higher id.
  const isPartOf = (path: Path, other: Path): boolean =>
    other !== path && originsOf(path).every((origin) => originsOf(other).includes(origin));
  return paths.filter((path) => newest.includes(path) && !newest.some((other) => isPartOf(path, other)));
}

/** A path's steps go near ports, cable, far ports. One that stops at far ports has crossed their cable already. */
function lastPorts(path: readonly Row[][]): Row[] {
  const steps = path.filter((nodes) => nodes.length > 0);
  return steps[steps.length - (steps.length % 3)] ?? [];
}

/** A stored path that stops at these ports is out of date if the cable of one of them leads on. */
async function deadEndWarnings(target: Target, ports: readonly Row[]): Promise<string[]> {
  const id = ports.filter(({ cable }) => cable).map(idOf);
  const label = ports[0]?.objectType;
  if (id.length === 0 || typeof label !== 'string') return [];
  const rows = await orIfForbidden(readSide(target, label, { id }, ['display', 'cable', 'link_peers']), []);
  return rows.filter((row) => peersOf(row).length > 0).map(untraced);
}

/** A port that is cabled to an endpoint lies on the path of that endpoint. */
async function missingPathWarnings(target: Target): Promise<string[]> {
  if (!target.type.fields.has('link_peers')) return [];
  const port = await fetchParent(target, ['display', 'cable', 'link_peers']);
  return isEndpoint(target.type, peersOf(port)[0]) ? [untraced(port)] : [];
}

function untraced({ display, cable }: Row): string {
  return `NetBox has not traced cable ${idOf(cable)} at ${display}, so the path goes further than is shown. ${RETRACE}`;
}

function listOf(target: Target, value: unknown): unknown[] {
  if (!Array.isArray(value)) throw unexpected(target);
  return value;
}

/** Only its `url` tells what a node is. */
function nodesOf(target: Target, nodes: unknown): Row[] {
  return rowsOf(target, nodes).map((node) => ({ objectType: labelAt(target.type.model, node.url) ?? null, ...node }));
}
