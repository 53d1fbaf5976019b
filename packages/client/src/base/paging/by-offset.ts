import type { Row } from '../records.js';
import { inOrder, type Tasks } from './in-order.js';

export interface OffsetPage {
  readonly rows: Row[];
  /** The id of each row; absent where rows have none. */
  readonly ids?: readonly unknown[] | undefined;
  /** The length of the whole list, where the API states it. */
  readonly count?: number | null | undefined;
  readonly hasNext: boolean;
}

export interface OffsetList<Page extends OffsetPage> {
  fetch(slice: { offset: number; limit: number }, signal: AbortSignal): Promise<Page>;
  /** How many rows to ask for next. Default: as many as the first page had, which the server may have capped. */
  limitAfter?(latest: Page): number;
  readonly concurrency: number;
  /** Called if rows have moved between two requests. It fails, or gives the rows that are not among `seen`. */
  whenMoved(seen: ReadonlySet<unknown>): Promise<Row[]>;
}

/**
 * Yields the rows of `first` and of every later page. Offsets lose a row if others move between two requests.
 *
 * To notice that, each page starts with the last row of the page before: while that row keeps its place, no other can
 * have slipped between the two. Without ids, or with pages of one row, only a changed count can tell.
 */
export async function* byOffset<Page extends OffsetPage>(
  list: OffsetList<Page>,
  first: Page,
  signal: AbortSignal | undefined,
): AsyncGenerator<Row[], void> {
  const seen = new Set<unknown>();
  let lastId: unknown;
  /** The page's new rows, or nothing if one has come before. A filter through a join repeats a row in place. */
  function freshRows({ rows, ids }: Page): Row[] | undefined {
    if (!ids) return rows;
    const isNew = ids.map((id, at) => id !== (at === 0 ? lastId : ids[at - 1]));
    const newIds = ids.filter((_id, at) => isNew[at]);
    if (new Set(newIds).size < newIds.length || newIds.some((id) => seen.has(id))) return undefined;
    for (const id of newIds) seen.add(id);
    lastId = ids.at(-1);
    return rows.filter((_row, at) => isNew[at]);
  }

  const size = first.rows.length;
  const firstRows = freshRows(first);
  yield firstRows ?? (await list.whenMoved(seen));
  if (!firstRows || size === 0 || (!first.hasNext && size <= (first.count ?? size))) return;

  const overlap = first.ids && (list.limitAfter || size > 1) ? 1 : 0;
  let latest = first;
  let hasEnded = false;
  function* pagesFrom(
    start: number,
    count: number | null | undefined,
  ): Tasks<{ page: Page; offset: number; isEnd: boolean }> {
    for (let reached = start; !hasEnded; ) {
      const slice = { offset: reached - overlap, limit: list.limitAfter?.(latest) ?? size };
      const end = slice.offset + slice.limit;
      const isLastPlanned = end > (count ?? Infinity);
      reached = end;
      yield async (own) => {
        const page = await list.fetch(slice, own);
        const isEnd = page.rows.length === 0 || (!page.hasNext && page.rows.length < slice.limit);
        latest = page;
        hasEnded ||= isEnd;
        // The list has grown since it was counted.
        return {
          value: { page, offset: slice.offset, isEnd },
          rest: isLastPlanned && !isEnd ? pagesFrom(end, page.count) : undefined,
        };
      };
      if (isLastPlanned) return;
    }
  }

  let last = { page: first, offset: 0 };
  for await (const { page, offset, isEnd } of inOrder(pagesFrom(size, first.count), list.concurrency, signal)) {
    const followsOn = overlap ? page.ids?.[0] === lastId : page.count === first.count;
    const rows = followsOn && freshRows(page);
    if (!rows) break;
    yield rows;
    if (isEnd) return;
    last = { page, offset };
  }
  if (overlap && (yield* afterDeletes(list, seen, last, signal))) return;
  yield await list.whenMoved(seen);
}

/**
 * Goes on one page at a time where deletes have moved rows forward: each page steps back until it starts among the rows
 * that have come. It returns whether it reached the end. A move that the fall in the count does not explain stops it.
 */
async function* afterDeletes<Page extends OffsetPage>(
  list: OffsetList<Page>,
  seen: Set<unknown>,
  start: { page: Page; offset: number },
  signal = new AbortController().signal,
): AsyncGenerator<Row[], boolean> {
  const limit = Math.max(start.page.rows.length, 2);
  let last = start;
  let back = 1;
  for (let end = start.offset + start.page.rows.length; typeof last.page.count === 'number'; ) {
    const offset = Math.max(end - back, 0);
    const page = await list.fetch({ offset, limit }, signal);
    const { ids = [], rows } = page;
    const deleted = last.page.count - (page.count ?? last.page.count);
    const known = ids.findLastIndex((id) => seen.has(id)) + 1;
    if (known === 0 && offset > 0 && deleted > 0) {
      back = 2 * back + 1;
      continue;
    }
    const before = last.page.ids?.lastIndexOf(ids[known - 1]) ?? -1;
    const moved = before < 0 ? 1 : last.offset + before - (offset + known - 1);
    if (moved < 0 || moved > deleted || !ids.slice(0, known).every((id) => seen.has(id))) return false;
    yield rows.filter((_row, at) => seen.size < seen.add(ids[at]).size);
    if (!page.hasNext) return true;
    if (rows.length < limit) return false;
    if (known < limit) last = { page, offset };
    end = offset + limit;
    back = Math.min(back, Math.ceil(limit / 2));
  }
  return false;
}
