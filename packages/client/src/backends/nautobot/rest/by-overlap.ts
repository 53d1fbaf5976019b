import { NetBoxError } from '../../../base/netbox-error.js';
import { inOrder, type Task, type Tasks } from '../../../base/paging/in-order.js';
import { type Id, idOf, type Row } from '../../../base/records.js';
import type { Page } from './pages.js';

export interface OverlapList {
  fetch(slice: { offset: number; limit: number }, signal: AbortSignal | undefined): Promise<Page>;
  /** The most rows to ask for at a time. The server may send fewer. */
  readonly pageSize: number;
  readonly concurrency: number;
  readonly label: string;
}

/** Pages overlap by this share, so that a few writes cost no further request. */
const OVERLAP = 1 / 25;
/** A list that changes faster than it can be read has no end. */
const MOST_TRIES = 50;

/**
 * Yields the rows of `first` and of every later page, each once, though rows are added and deleted meanwhile. A row
 * that is added may come out of its order.
 *
 * Such writes move the rows, but keep their order. So a page follows on without a gap if it has a row that has come
 * before. Where a page has none, the read steps back until it finds one.
 */
export async function* byOverlap(list: OverlapList, first: Page, signal?: AbortSignal): AsyncGenerator<Row[]> {
  const seen = new Set<Id>();
  let size = Math.max(list.pageSize, 2);
  /** The end of the latest page that followed on, and whether rows stood beyond it. */
  let reached = 0;
  let hasNext = true;
  const overlap = (): number => Math.ceil(size * OVERLAP);

  function freshRows(page: Page, offset: number): Row[] | undefined {
    const start = page.rows.findIndex((row) => seen.has(idOf(row)));
    if (start < 0 && offset > 0) return undefined;
    reached = offset + page.rows.length;
    hasNext = page.hasNext;
    return page.rows.slice(offset > 0 ? start : 0).filter((row) => seen.size < seen.add(idOf(row)).size);
  }

  /** The page after the latest. It is read from further and further back until it follows on. */
  async function nextRows(): Promise<Row[]> {
    for (let back = Math.min(overlap(), Math.ceil(reached / 2)); ; back *= 2) {
      const offset = Math.max(reached - back, 0);
      const page = await list.fetch({ offset, limit: size }, signal);
      if (page.hasNext && page.rows.length < 2) throw unsettled(list);
      if (page.hasNext) size = page.rows.length;
      const rows = freshRows(page, offset);
      if (rows) return rows;
    }
  }

  async function* upTo(end: number): AsyncGenerator<Row[]> {
    for (let tries = 0; hasNext && reached < end; ) {
      const rows = await nextRows();
      tries = rows.length > 0 ? 0 : tries + 1;
      if (tries > MOST_TRIES + first.count / size) throw unsettled(list);
      yield rows;
    }
  }

  function* plannedPages(): Tasks<{ page: Page; offset: number }> {
    const [limit, shared] = [size, overlap()];
    const at =
      (offset: number): Task<{ page: Page; offset: number }> =>
      async (own) => ({ value: { page: await list.fetch({ offset, limit }, own), offset } });
    for (let end = reached; hasNext && end < first.count; end += limit - shared) yield at(end - shared);
  }

  yield freshRows(first, 0) as Row[];
  // One more page alone shows how many rows the server sends at a time.
  yield* upTo(reached + 1);
  for await (const { page, offset } of inOrder(plannedPages(), list.concurrency, signal)) {
    const rows = freshRows(page, offset);
    if (rows) yield rows;
    else yield* upTo(offset + page.rows.length);
  }
  yield* upTo(Infinity);
}

function unsettled({ label }: OverlapList): NetBoxError {
  const why = 'Rows moved faster than they could be read, or the server sends only one at a time.';
  return new NetBoxError('inconsistent_read', `The pages of ${label} do not follow on. ${why} Read again.`);
}
