import type { Data } from '../answer.js';
import { FIRST_PAGE, inBackground, type Page, type PagedList } from './pages.js';

/** Every page makes the database sort the whole list again, so pages grow until each takes about this long. */
const PAGE_MILLISECONDS = 1500;
const LARGEST_PAGE = 20_000;

/**
 * Pages in NetBox's own order, where there is no cursor. Each page starts with the last row of the one before. If it
 * does not, or a row comes twice, then rows have moved or tie in that order, and one request for the whole list, which
 * is one snapshot, supplies the rows not yet seen.
 */
export async function* byOffset(list: PagedList): AsyncGenerator<Data[]> {
  const seen = new Set<string>();
  const queue: { size: number; page: Promise<Page> }[] = [];
  let offset = 0;
  function ask(wanted: number): void {
    const size = Math.min(wanted, list.maxRows);
    const overlap = offset > 0 ? 1 : 0;
    queue.push({ size, page: inBackground(list.fetch({ offset: offset - overlap, limit: size + overlap })) });
    offset += size;
  }

  ask(list.pageSize ?? FIRST_PAGE);
  let anchor: string | undefined;
  for (let head = queue.shift(); head; head = queue.shift()) {
    const page = await head.page;
    const skipped = anchor === undefined ? 0 : 1;
    const ids = page.ids.slice(skipped);
    if ((skipped && page.ids[0] !== anchor) || new Set(ids).size < ids.length || ids.some((id) => seen.has(id))) {
      return yield* unseenRows(await list.fetch(), seen);
    }
    const isLast = ids.length < head.size;
    while (!isLast && queue.length < list.ahead) ask(list.pageSize ?? nextSize(page));
    for (const id of ids) seen.add(id);
    anchor = ids.at(-1);
    yield page.rows.slice(skipped);
    if (isLast) return;
  }
}

function nextSize({ rows, milliseconds }: Page): number {
  const size = Math.round((rows.length * PAGE_MILLISECONDS) / Math.max(milliseconds, 1));
  return Math.min(Math.max(size, FIRST_PAGE), LARGEST_PAGE);
}

function* unseenRows({ rows, ids }: Page, seen: Set<string>): Generator<Data[]> {
  yield rows.filter((_row, index) => seen.size < seen.add(ids[index] as string).size);
}
