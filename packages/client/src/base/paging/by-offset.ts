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
  function* pagesFrom(start: number, count: number | null | undefined): Tasks<{ page: Page; isEnd: boolean }> {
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
        return { value: { page, isEnd }, rest: isLastPlanned && !isEnd ? pagesFrom(end, page.count) : undefined };
      };
      if (isLastPlanned) return;
    }
  }

  for await (const { page, isEnd } of inOrder(pagesFrom(size, first.count), list.concurrency, signal)) {
    const followsOn = overlap ? page.ids?.[0] === lastId : page.count === first.count;
    const rows = followsOn && freshRows(page);
    if (!rows) break;
    yield rows;
    if (isEnd) return;
  }
  yield await list.whenMoved(seen);
}
