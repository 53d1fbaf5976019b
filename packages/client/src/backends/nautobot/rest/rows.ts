import { NetBoxError } from '../../../base/netbox-error.js';
import { type Id, idOf, type Row } from '../../../base/records.js';
import type { Transport } from '../../../http/types.js';
import { idDirection, type Query } from '../../../query/query.js';
import { compareIds } from '../ids.js';
import { byOverlap } from './by-overlap.js';
import { fetchPage, type Page } from './pages.js';

/** A row costs Nautobot about 8 ms, so a larger page saves nothing and comes nearer to a time limit. */
export const LARGEST_PAGE = 250;

export interface RestRead {
  readonly transport: Transport;
  readonly query: Query;
  readonly pageSize: number;
  readonly signal: AbortSignal | undefined;
}

/** Every row of a read in the order of ids, from its first page on. */
export async function* rowsById(read: RestRead, first: Page): AsyncGenerator<Row[]> {
  const direction = idDirection(read.query) ?? 1;
  let last: Id | undefined;
  for await (const rows of pages(read, first)) {
    yield rows.filter((row) => {
      // It was added behind the read.
      if (last !== undefined && direction * compareIds(idOf(row), last) <= 0) return false;
      last = idOf(row);
      return true;
    });
  }
}

/**
 * Every row of a read in the caller's own order. An edit can move a row from ahead of the read to behind it, so the rows
 * are held against the ids that matched before, and again afterwards if one has not come.
 */
export async function* sortedRows(read: RestRead, matchingIds: () => Promise<Id[]>): AsyncGenerator<Row[]> {
  const awaited = new Set(await matchingIds());
  const first = await fetchPage(read.transport, read.query, { limit: sizeOf(read) }, read.signal);
  for await (const rows of pages(read, first)) yield rows.filter((row) => awaited.delete(idOf(row)));
  if (awaited.size === 0 || !(await matchingIds()).some((id) => awaited.has(id))) return;
  throw new NetBoxError(
    'inconsistent_read',
    `Rows of ${read.query.type.label} were edited so that they moved between two pages. Read again, or leave out ordering: a read in id order is safe from changes.`,
  );
}

export function sizeOf({ pageSize }: RestRead): number {
  return Math.max(Math.min(pageSize, LARGEST_PAGE), 2);
}

function pages(read: RestRead, first: Page): AsyncGenerator<Row[]> {
  const { transport, query, signal } = read;
  const list = {
    fetch: (slice: { offset: number; limit: number }, own: AbortSignal | undefined) =>
      fetchPage(transport, query, slice, own),
    pageSize: sizeOf(read),
    concurrency: transport.concurrency,
    label: query.type.label,
  };
  return byOverlap(list, first, signal);
}
