import { recount } from '../backends/netbox/recount.js';
import { idOf } from '../base/records.js';
import { type Matches, planParts, recountedOrder } from '../plan/parts.js';
import { sum } from '../plan/split.js';
import { bare, changed, idDirection, type Query, rawTerm, withIds } from '../query/query.js';
import type { Executor } from './executor.js';

/** Up to this far into a list, a page is cheaper to find from the first ids of each part than from all ids. */
const FEW_ROWS = 1000;

/** The count, and the ids of one stretch in the query's order, for matches that take several requests. */
export async function sliceOfIds(
  executor: Executor,
  query: Query,
  matches: Matches,
  end: number,
): Promise<{ count: number; ids: number[] }> {
  const { parts, addsUp } = planParts(matches, executor.room(query));
  const found = addsUp && end <= FEW_ROWS && !recountedOrder(query) ? await leaders(executor, parts, end) : undefined;
  const ids = found?.ids ?? (await executor.idsIn(matches));
  return { count: found?.count ?? ids.length, ids: (await inOrderOf(executor, query, ids, end)).slice(0, end) };
}

/** The first `end` ids of each part. The first `end` of all are among them. */
async function leaders(
  executor: Executor,
  parts: readonly Query[],
  end: number,
): Promise<{ count: number; ids: number[] }> {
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
 * The ids in the query's order, or at least the first `end` of them. Only NetBox knows its collation, so it is NetBox
 * that sorts: a short list in one request, and a long one by going through the rows around it.
 */
export async function inOrderOf(
  executor: Executor,
  query: Query,
  ids: readonly number[],
  end = Infinity,
): Promise<number[]> {
  const direction = idDirection(query);
  const byId = ids.toSorted((a, b) => (direction ?? 1) * (a - b));
  if (direction || ids.length <= 1) return byId;
  const recounted = recountedOrder(query);
  if (recounted) {
    // The sort is stable, so the order of the other terms stands among equal counts.
    const rows = await executor.all(
      changed(bare(withIds(query, byId), ['id', recounted]), { ordering: query.ordering.slice(1) }),
    );
    await recount(executor, bare(query, [recounted]), rows);
    const sign = query.ordering[0] === recounted ? 1 : -1;
    return rows.sort((a, b) => sign * (Number(a[recounted]) - Number(b[recounted]))).map(idOf);
  }
  const sorted = changed(bare(withIds(query, byId)), { ordering: query.ordering });
  const { parts } = planParts({ queries: [sorted] }, executor.room(sorted));
  if (parts.length === 1) return (await executor.all(sorted)).map(idOf);
  if (end * parts.length * 2 <= ids.length)
    return inOrderOf(executor, query, (await leaders(executor, parts, end)).ids, end);
  const wanted = new Set(ids);
  const found: number[] = [];
  const around = changed(sorted, { terms: [rawTerm('id__gte', [byId[0]]), rawTerm('id__lte', [byId.at(-1)])] });
  for await (const rows of executor.rows(around)) {
    found.push(...rows.map(idOf).filter((id) => wanted.has(id)));
    if (found.length >= Math.min(end, wanted.size)) break;
  }
  return found;
}
