import type { Session } from '../../context.js';
import type { Query, Transport } from '../../http/types.js';
import type { Page } from '../../types/results.js';
import { fetchPage } from '../fetch-page.js';
import { listQuery } from '../list-query.js';
import type { ListRead, Row } from '../list-read.js';
import type { Prepared } from '../prepare.js';
import type { RawPage } from '../raw-page.js';
import { verifyReferences } from '../verify/references.js';
import { explainRejection } from '../verify/rejections.js';
import { iterateRows } from '../whole/iterate.js';

export interface Window {
  limit?: number | undefined;
  offset?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** NetBox's default PAGINATE_COUNT. */
const DEFAULT_LIMIT = 50;

export async function readPage(
  { transport }: Session,
  { read, terms, present }: Prepared,
  window: Window,
): Promise<Page<Row>> {
  const { limit, offset = 0, signal } = window;
  if (read.matchesNothing) return { count: 0, results: [], nextOffset: null, warnings: [] };
  // NetBox's own order has ties on many types, and pages of it can repeat and lose rows.
  const sorted = read.ordering.length > 0 ? read : { ...read, ordering: ['id'] };
  const page = await pageOf(transport, sorted, window).catch(async (error) => {
    throw await explainRejection(error, transport, read.type, terms, signal);
  });
  const count = page.count ?? page.results.length;
  const warnings = [
    ...read.warnings,
    ...(await verifyReferences(transport, read.type, terms, { isEmpty: count === 0, signal })),
  ];
  const end = offset + page.results.length;
  if (end < count && limit !== undefined && page.results.length < limit) {
    warnings.push(
      `limit: The server sends at most ${page.results.length} rows at a time. Go on from nextOffset, or use getAll.`,
    );
  }
  return { count, results: page.results.map(present), nextOffset: end < count ? end : null, warnings };
}

async function pageOf(transport: Transport, read: ListRead, window: Window): Promise<Omit<RawPage, 'hasNext'>> {
  if (read.repeatsRows) return distinctPage(transport, read, window);
  const { limit, offset, signal } = window;
  const paging: Query = Object.entries({ limit, offset }).flatMap(([key, value]) =>
    value ? [[key, String(value)] as const] : [],
  );
  const page = await fetchPage(transport, read, [...listQuery(read), ...paging], { signal });
  // A plugin's filter can repeat rows without our knowing.
  const repeats = new Set(page.results.map(({ id }, index) => id ?? index.toString())).size < page.results.length;
  return repeats ? distinctPage(transport, read, window) : page;
}

/** Where NetBox repeats rows, its counts and offsets are wrong too, so the page is cut from the list of all ids. */
async function distinctPage(
  transport: Transport,
  read: ListRead,
  { limit = DEFAULT_LIMIT, offset = 0, signal }: Window,
): Promise<Omit<RawPage, 'hasNext'>> {
  const all = async (asked: ListRead): Promise<Row[]> => {
    const pages: Row[][] = [];
    for await (const rows of iterateRows(transport, asked, { signal })) pages.push(rows);
    return pages.flat();
  };
  const ids = (await all({ ...read, repeatsRows: true, fields: ['id'], brief: false })).map(({ id }) => id);
  const wanted = ids.slice(offset, offset + limit);
  const conditions = [{ key: 'id', values: wanted.map(String), splittable: true }];
  const rows = await all({
    ...read,
    conditions,
    repeatsRows: false,
    ordering: [],
    matchesNothing: wanted.length === 0,
  });
  const byId = new Map(rows.map((row) => [row.id, row]));
  return { count: ids.length, results: wanted.map((id) => byId.get(id)).filter((row) => row !== undefined) };
}
