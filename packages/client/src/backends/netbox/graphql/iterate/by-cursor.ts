import { NetBoxError } from '../../../../base/netbox-error.js';
import { byWindows, risesWithin, type Window, type WindowPage } from '../../../../base/paging/id-windows.js';
import { inOrder } from '../../../../base/paging/in-order.js';
import type { Data } from '../../../common/graphql/answer.js';
import { FIRST_PAGE, type PagedList } from './pages.js';

/** Ids count as dense when a page spans little more of them than it has rows. */
const DENSE = 1.25;

/**
 * Pages in the order of ids. A cursor has no upper bound, so the rows past a window's end are sent and dropped. That
 * wastes few only where ids are dense, so only there are several windows read at once.
 */
export function byCursor(list: PagedList): AsyncGenerator<Data[]> {
  const limit = Math.min(list.pageSize ?? FIRST_PAGE, list.maxRows);
  let longest = 0;
  let isDense = false;
  let latest = { after: Infinity, ids: [] as number[], rows: [] as Data[] };
  let lastAsked: Promise<unknown> | undefined;

  async function fetch([{ after, upTo }]: readonly [Window, ...Window[]]): Promise<(WindowPage & { rows: Data[] })[]> {
    // After a gap, the guess that is still under way has found the next page, and will show whether its ids are dense.
    if (upTo === Infinity) await lastAsked;
    // A page that jumped a gap, or met the end of the list, also answers for the windows that it reached into.
    const [first = Infinity, last = Infinity] = [latest.ids[0], latest.ids.at(-1)];
    const isKnown = latest.after <= after && (after < first || (upTo === Infinity ? after < last : upTo <= last));
    if (!isKnown) {
      const asked = list.fetch({ start: after + 1, limit });
      lastAsked = asked;
      const page = await asked;
      latest = { after, ids: checkedIds(page.ids, after), rows: page.rows };
    }
    const { ids, rows } = latest;
    const isFull = ids.length === limit || ids.length === longest;
    isDense = isFull && (ids.at(-1) as number) - (ids[0] as number) < ids.length * DENSE;
    longest = Math.max(longest, ids.length);
    const isInside = (_: unknown, at: number): boolean => (ids[at] as number) > after && (ids[at] as number) <= upTo;
    return [{ keys: ids.filter(isInside), rows: rows.filter(isInside), hasNext: (ids.at(-1) ?? 0) < upTo }];
  }

  const rowsLeft = (): number => (isDense ? Infinity : 0);
  const tasks = byWindows({ fetch, finish: ([{ rows }]) => rows, rowsLeft }, { after: -1, upTo: Infinity });
  return inOrder(tasks, list.ahead);
}

function checkedIds(texts: readonly string[], after: number): number[] {
  const ids = texts.map(Number);
  if (!ids.every(Number.isSafeInteger)) {
    throw new NetBoxError('invalid_response', 'The list holds an id above 2^53, at which no cursor can start.');
  }
  if (risesWithin(ids, { after, upTo: Infinity })) return ids;
  throw new NetBoxError('inconsistent_read', `NetBox did not answer the cursor ${after + 1} with rising ids.`);
}
