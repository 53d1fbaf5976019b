import { type Id, idOf } from '../base/records.js';
import { areLeadersFew, isNearStart } from '../plan/costs.js';
import { type Matches, planParts } from '../plan/parts.js';
import { sum } from '../plan/split.js';
import { bare, changed, idDirection, type Query, withIds } from '../query/query.js';
import type { Executor } from './backend.js';

/** The count, and the ids of one stretch in the query's order, for matches that take several requests. */
export async function sliceOfIds(
  executor: Executor,
  query: Query,
  matches: Matches,
  end: number,
): Promise<{ count: number; ids: Id[] }> {
  const { parts, addsUp } = planParts(matches, executor.ground(query));
  const found = addsUp && isNearStart(end) ? await leaders(executor, parts, end) : undefined;
  const ids = found?.ids ?? (await executor.idsIn(matches));
  return { count: found?.count ?? ids.length, ids: (await inOrderOf(executor, query, ids, end)).slice(0, end) };
}

/** The first `end` ids of each part. The first `end` of all are among them. */
async function leaders(
  executor: Executor,
  parts: readonly Query[],
  end: number,
): Promise<{ count: number; ids: Id[] }> {
  const pages = await Promise.all(
    parts.map(async (part) => {
      const query = changed(bare(part), { ordering: part.ordering });
      const { count, rows } = await executor.page(query, { limit: end });
      // The server may send fewer rows in a page than were asked for.
      return { count, rows: rows.length < Math.min(count, end) ? await executor.all(query) : rows };
    }),
  );
  return { count: sum(pages.map(({ count }) => count)), ids: pages.flatMap(({ rows }) => rows.map(idOf)) };
}

/**
 * The ids in the query's order, or at least the first `end` of them. Only the server knows its collation, so it does the
 * sorting: of a short list in one request, and of a long one by going through the rows around it.
 */
export async function inOrderOf(executor: Executor, query: Query, ids: readonly Id[], end = Infinity): Promise<Id[]> {
  const { compareIds, boundIds } = executor.backend.abilities;
  const direction = idDirection(query);
  const byId = ids.toSorted((a, b) => (direction ?? 1) * compareIds(a, b));
  if (direction || ids.length <= 1) return byId;
  const sorted = changed(bare(withIds(query, byId)), { ordering: query.ordering });
  const { parts } = planParts({ queries: [sorted] }, executor.ground(sorted));
  if (parts.length === 1) return (await executor.all(sorted)).map(idOf);
  if (areLeadersFew(end, parts.length, ids.length))
    return inOrderOf(executor, query, (await leaders(executor, parts, end)).ids, end);
  const wanted = new Set(ids);
  const found: Id[] = [];
  const all = changed(sorted, { terms: [] });
  for await (const rows of executor.rows(boundIds?.(all, { from: byId[0], to: byId.at(-1) as Id }) ?? all)) {
    found.push(...rows.map(idOf).filter((id) => wanted.has(id)));
    if (found.length >= Math.min(end, wanted.size)) break;
  }
  return found;
}
