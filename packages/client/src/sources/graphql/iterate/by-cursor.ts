import { inBackground } from '../../../base/abort.js';
import { NetBoxError } from '../../../base/netbox-error.js';
import type { Data } from '../answer.js';
import { FIRST_PAGE, type Page, type PagedList } from './pages.js';

/** Ids count as dense when a page spans little more of them than it has rows. */
const DENSE = 1.25;

/**
 * Pages in the order of ids. A full page from `start` covers at least as many ids as it has rows, so where ids are
 * dense the next pages can be asked for at once. Only an empty page ends the list: a short one may have met a cap.
 */
export async function* byCursor(list: PagedList): AsyncGenerator<Data[]> {
  const limit = Math.min(list.pageSize ?? FIRST_PAGE, list.maxRows);
  const ask = (start: number): { start: number; page: Promise<Page> } => ({
    start,
    page: inBackground(list.fetch({ start, limit })),
  });
  const queue = [ask(0)];
  let next = 0;
  let stride = 0;
  for (let head = queue.shift(); head; head = queue.shift()) {
    const { start } = head;
    const { rows, ids: texts } = await head.page;
    if (rows.length === 0) return;
    const ids = texts.map(Number);
    if (!ids.every(Number.isSafeInteger)) {
      throw new NetBoxError('invalid_response', 'The list holds an id above 2^53, at which no cursor can start.');
    }
    if (!ids.every((id, index) => id > (ids[index - 1] ?? start - 1))) {
      throw new NetBoxError('inconsistent_read', `NetBox did not answer the cursor ${start} with rising ids.`);
    }
    const [first, last] = [ids[0], ids.at(-1)] as [number, number];
    const fresh = rows.filter((_row, index) => (ids[index] as number) >= next);
    const isFull = rows.length === limit || rows.length === stride;
    next = Math.max(next, last + 1);
    stride = Math.max(stride, rows.length);
    if ((queue[0]?.start ?? Number.POSITIVE_INFINITY) > next) queue.unshift(ask(next));
    while (isFull && last - first < stride * DENSE && queue.length < list.ahead) {
      queue.push(ask(Math.max(next, (queue.at(-1)?.start ?? 0) + stride)));
    }
    yield fresh;
  }
}
