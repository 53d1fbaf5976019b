import type { Row } from '@netbox-ts/client/base/records';
import { NetBoxError, type Page } from 'netbox-ts/live';
import type { Settings } from '../settings/settings.js';
import { tooLarge } from '../too-large.js';
import { wordingOf } from '../wording.js';

type Window = Readonly<Record<'limit' | 'offset', number>>;
type Limits = Pick<Settings, 'maxRestLimit' | 'maxPages' | 'maxResponseKb' | 'product'>;

/**
 * Reads the window in pages of `maxRestLimit`. An answer that is not the whole list says how to go on. The client's
 * `getAll` cannot do this: it has no offset, gives no count, and does not stop early.
 */
export async function readPages(
  read: (at: Window) => Promise<Page<Row>>,
  wanted: Window,
  limits: Limits,
): Promise<Row> {
  const { maxRestLimit, maxPages, maxResponseKb } = limits;
  const pages: Page<Row>[] = [];
  let offset: number | null = wanted.offset;
  let [rows, bytes] = [0, 0];
  while (offset !== null && rows < wanted.limit && pages.length < (maxPages || Infinity)) {
    // More pages would only fill memory.
    if (bytes > maxResponseKb * 1024) throw tooLarge(`The first ${rows} rows are`, bytes, maxResponseKb);
    const page: Page<Row> = await read({ offset, limit: Math.min(wanted.limit - rows, maxRestLimit || Infinity) });
    if (page.count !== (pages[0] ?? page).count) throw changedMeanwhile();
    pages.push(page);
    rows += page.results.length;
    bytes += JSON.stringify(page.results).length;
    offset = page.results.length > 0 ? page.nextOffset : null;
  }
  const results = pages.flatMap((page) => page.results);
  const ids = results.flatMap(({ id }) => id ?? []);
  if (pages.length > 1 && new Set(ids).size < ids.length) throw changedMeanwhile();

  const count = pages[0]?.count ?? 0;
  const isEarly = offset !== null && rows < wanted.limit;
  const stop = isEarly ? `Stopped at this server's limit of ${pages.length} pages. ` : '';
  return {
    count,
    ...(isEarly && { incomplete: true }),
    next: offset === null ? null : `${stop}${moreAfter(offset, count) ?? ''}`,
    ...wordingOf(limits.product).warningsOf(...pages),
    results,
  };
}

/** How to go on, if a list of `count` has more after `end`. */
export function moreAfter(end: number, count: number, more = 'more'): string | null {
  return end < count ? `${count - end} ${more}: repeat with offset=${end}.` : null;
}

function changedMeanwhile(): NetBoxError {
  return new NetBoxError('inconsistent_read', 'The list changed between two pages. Repeat the call.');
}
