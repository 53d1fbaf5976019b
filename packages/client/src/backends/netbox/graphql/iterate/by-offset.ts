import { byOffset as pageByOffset } from '../../../../base/paging/by-offset.js';
import type { Data } from '../../../common/graphql/answer.js';
import { FIRST_PAGE, type Page, type PagedList } from './pages.js';

/** Every page makes the database sort the whole list again, so pages grow until each takes about this long. */
const PAGE_MILLISECONDS = 1500;
const LARGEST_PAGE = 20_000;

type Fetched = Page & { hasNext: boolean };

/**
 * Pages in NetBox's own order, where there is no cursor. If rows move or tie in that order, the rest comes from one
 * request for the whole list, which is one snapshot.
 */
export async function* byOffset(list: PagedList): AsyncGenerator<Data[]> {
  async function fetch(slice: { offset: number; limit: number }): Promise<Fetched> {
    const page = await list.fetch(slice);
    return { ...page, hasNext: page.rows.length >= slice.limit };
  }
  async function whenMoved(seen: ReadonlySet<unknown>): Promise<Data[]> {
    const { rows, ids } = await list.fetch();
    const taken = new Set(seen);
    return rows.filter((_row, index) => taken.size < taken.add(ids[index]).size);
  }
  const limitAfter = (page: Fetched): number => Math.min(list.pageSize ?? nextSize(page), list.maxRows) + 1;
  const first = await fetch({ offset: 0, limit: Math.min(list.pageSize ?? FIRST_PAGE, list.maxRows) });
  yield* pageByOffset({ fetch, limitAfter, whenMoved, concurrency: list.ahead }, first, undefined);
}

function nextSize({ rows, milliseconds }: Page): number {
  const size = Math.round((rows.length * PAGE_MILLISECONDS) / Math.max(milliseconds, 1));
  return Math.min(Math.max(size, FIRST_PAGE), LARGEST_PAGE);
}
