import type { Model } from '@netbox-ts/catalog';
import type { Row } from '../list-read.js';
import { isRow } from '../raw-page.js';
import { fetchParent, fetchRelated, rowsOf, type Target, unexpected } from './target.js';

/** NetBox sends each hop as `[near, cable, far]`, with `[]` for a missing cable. */
export async function readTrace(target: Target): Promise<{ results: Row[]; reachable: boolean }> {
  const [hops, origin] = await Promise.all([
    fetchRelated(target),
    fetchParent(target, ['connected_endpoints_reachable']),
  ]);
  const results = listOf(target, hops).map((hop) => {
    const [near, cable, far] = listOf(target, hop);
    return { near: nodesOf(target, near), cable: isRow(cable) ? cable : null, far: nodesOf(target, far ?? []) };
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
  return rowsOf(target, nodes).map((node) => ({ objectType: labelAt(target.model, String(node.url)), ...node }));
}

function labelAt({ catalog }: Model, url: string): string | null {
  const list = url.replace(/\d+\/$/, '');
  return Object.entries(catalog.types).find(([, { endpoint }]) => list.endsWith(`/api/${endpoint}/`))?.[0] ?? null;
}
