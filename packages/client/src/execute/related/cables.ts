import { isRecord, type Row } from '../../base/records.js';
import { labelAt } from '../../query/names.js';
import { fetchParent, fetchRelated, rowsOf, type Target, unexpected } from './target.js';

/** NetBox sends each hop as `[near, cable, far]`, with `[]` for a missing cable. */
export async function readTrace(target: Target): Promise<{ results: Row[]; reachable: boolean }> {
  const [hops, origin] = await Promise.all([
    fetchRelated(target),
    fetchParent(target, ['connected_endpoints_reachable']),
  ]);
  const results = listOf(target, hops).map((hop) => {
    const [near, cable, far] = listOf(target, hop);
    return { near: nodesOf(target, near), cable: isRecord(cable) ? cable : null, far: nodesOf(target, far ?? []) };
  });
  return { results, reachable: origin.connected_endpoints_reachable === true };
}

export async function readPaths(target: Target): Promise<{ results: Row[] }> {
  const paths = rowsOf(target, await fetchRelated(target));
  return { results: paths.map((row) => ({ ...row, path: listOf(target, row.path).map((at) => nodesOf(target, at)) })) };
}

function listOf(target: Target, value: unknown): unknown[] {
  if (!Array.isArray(value)) throw unexpected(target);
  return value;
}

/** Only its `url` tells what a node is. */
function nodesOf(target: Target, nodes: unknown): Row[] {
  return rowsOf(target, nodes).map((node) => ({ objectType: labelAt(target.type.model, node.url) ?? null, ...node }));
}
