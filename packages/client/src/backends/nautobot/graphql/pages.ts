import { argumentOf, type Selected } from '../../common/graphql/document/selection.js';
import { rowsKept } from '../../common/graphql/sizes.js';
import { byIds } from './arguments.js';
import { type Arguments, pageOf } from './check.js';
import type { Prepared } from './prepare.js';
import { readLists } from './send.js';

/** The first pages of a list are all cut from this many ids, so that they need not read all of a long one. */
const HEAD = 1000;
/** With more ids than this, reading the whole list is cheaper than the filter. */
const MOST_IDS = 10_000;

export function canReadById(list: Selected): boolean {
  return list.isList && argumentOf(list, 'id') !== undefined;
}

/** The ids of a root list from one moment, in Nautobot's order. A join can repeat them. */
export async function listedIds(query: Prepared, root: Selected, limit?: number): Promise<string[]> {
  const args = { ...query.filters.get(root)?.args, ...(limit && { limit }) };
  const [rows = []] = await readLists(query, root.path, [{ list: root.field, args, select: 'id' }]);
  return rows.map(({ id }) => String(id));
}

/**
 * The ids of the caller's page, and one more where it must be known whether the list goes on. The database orders rows
 * that tie differently for each limit and offset, so every page is cut from the answers to the same two queries.
 */
export async function pageIds(query: Prepared, root: Selected): Promise<string[]> {
  const { limit, offset } = pageOf(root);
  const kept = rowsKept(root, limit, query.limits);
  const end = offset + (Number.isFinite(kept) ? kept + 1 : limit);
  const head = await listedIds(query, root, HEAD);
  const rest = head.length === HEAD && new Set(head).size < end ? await listedIds(query, root) : [];
  return [...new Set([...head, ...rest])].slice(offset, end);
}

/** The arguments that read these rows, beside the list's own filters. */
export function narrowedTo(ids: readonly string[]): Arguments {
  return ids.length > MOST_IDS ? {} : byIds(ids);
}
