import { byWindows, risesWithin, type Window } from '../../../../base/paging/id-windows.js';
import { inOrder, type Task } from '../../../../base/paging/in-order.js';
import { bySnapshot } from './by-snapshot.js';
import { both } from './filters.js';
import { doubt, type Filter, type RawRow, type Read } from './read.js';
import { fetchList, fetchLists, LIST_SIZE, type Pagination } from './request.js';

/** A request costs NetBox as much as a few hundred rows, so each holds several lists. */
const MOST_LISTS = 5;

/** The rows of one filter whose ids lie in a window. */
export interface Listing extends Partial<Window> {
  readonly selection: string;
  readonly filter: Filter | undefined;
  /** How many rows the filter had a moment ago by REST, or else a guess. */
  readonly count?: number | undefined;
  readonly about?: number;
  /** The ids just before the window, which show how densely ids lie. */
  readonly earlierIds?: readonly number[];
  readonly concurrency?: number;
}

/** Reads a listing in the order of ids, in whichever way the release allows. `finish` makes a value of each batch. */
export function listTask<T>(
  read: Read,
  listing: Listing,
  finish: (rows: RawRow[], signal: AbortSignal) => Promise<T>,
): Task<T> {
  const { selection, filter, after = 0, upTo = Infinity, count, about = count ?? 0, earlierIds = [] } = listing;
  const { concurrency = read.transport.concurrency } = listing;
  return async (signal) => {
    if (read.mapping.paging === 'snapshot') {
      const fetch = (pagination?: Pagination): Promise<RawRow[]> =>
        fetchList(read, selection, { filter, pagination }, signal);
      const rows = await bySnapshot({ fetch, about, concurrency }, count);
      return {
        value: await finish(
          rows.filter(({ id }) => id > after),
          signal,
        ),
      };
    }
    let rowsLeft = about - earlierIds.filter((id) => id <= after).length;
    const rest = byWindows(
      {
        async fetch(windows: readonly Window[], own: AbortSignal) {
          const requests = windows.map((window) => ({
            filter: window.upTo === Infinity ? filter : both(filter, { id: { lte: window.upTo } }),
            pagination: { start: window.after + 1, limit: LIST_SIZE },
          }));
          return (await fetchLists(read, selection, requests, own)).map((rows, at) => {
            const keys = rows.map(({ id }) => id);
            if (risesWithin(keys, windows[at] as Window)) return { keys, rows };
            throw doubt('GraphQL ignored the order or the bounds of ids.');
          });
        },
        finish(pages, own) {
          const rows = pages.flatMap((page) => page.rows);
          rowsLeft -= rows.length;
          return finish(rows, own);
        },
        rowsLeft: () => rowsLeft,
        batch: { windows: MOST_LISTS, size: LIST_SIZE, concurrency },
      },
      { after, upTo },
      earlierIds,
    );
    return { value: await finish([], signal), rest };
  };
}

/** The values of {@link listTask}, one after the other. */
export async function listAll<T>(
  read: Read,
  listing: Listing,
  finish: (rows: RawRow[], signal: AbortSignal) => Promise<T[]>,
  signal: AbortSignal,
): Promise<T[]> {
  const batches: T[][] = [];
  for await (const batch of inOrder([listTask(read, listing, finish)].values(), read.transport.concurrency, signal))
    batches.push(batch);
  return batches.flat();
}

export function idsWith(read: Read, filter: Filter | undefined, signal: AbortSignal): Promise<number[]> {
  return listAll(read, { selection: 'id', filter }, async (rows) => rows.map(({ id }) => id), signal);
}
