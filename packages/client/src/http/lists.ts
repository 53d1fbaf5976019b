import { NetBoxError } from '../base/netbox-error.js';
import { byOffset } from '../base/paging/by-offset.js';
import { isRecord, type Row } from '../base/records.js';
import type { RequestOptions, Transport, UrlParameters } from './types.js';

/** One page as NetBox sent it. Its `next` link is reduced to a flag, so that nothing can follow it. */
export interface RawPage {
  /** Null under the cursor of NetBox 4.6 and later. */
  count: number | null;
  rows: Row[];
  hasNext: boolean;
}

export const PAGE_SIZE = 1000;

export function pageOf(answer: unknown, { baseUrl, wire }: Transport, path: string): RawPage {
  const { count, results, next } = isRecord(answer) ? answer : ({} as Row);
  const hasCount = count === null || (Number.isSafeInteger(count) && (count as number) >= 0);
  if (
    !hasCount ||
    !Array.isArray(results) ||
    !results.every(isRecord) ||
    !(next === null || typeof next === 'string')
  ) {
    const what = `GET ${baseUrl}api/${path}/ was answered with JSON that is not a page of a ${wire.name} list.`;
    throw new NetBoxError('invalid_response', what);
  }
  return { count: count as number | null, rows: results, hasNext: next !== null };
}

/**
 * Every row of a list that no catalog describes: what the catalog is built from, and the lists below one object.
 * `first` is its first page, if that has been fetched.
 */
export async function readList(
  transport: Transport,
  path: string,
  parameters: UrlParameters,
  { first, ...request }: RequestOptions & { first?: unknown } = {},
): Promise<Row[]> {
  const fetch = async (slice: { offset: number; limit: number }, signal = request.signal): Promise<RawPage> => {
    const paging = [['limit', String(slice.limit)] as const, ['offset', String(slice.offset)] as const];
    return pageOf(await transport.get(path, [...parameters, ...paging], { ...request, signal }), transport, path);
  };
  const start = first ? pageOf(first, transport, path) : await fetch({ offset: 0, limit: PAGE_SIZE });
  const rows: Row[] = [];
  const whenMoved = (): never => {
    throw new NetBoxError(
      'inconsistent_read',
      `${transport.baseUrl}api/${path}/ changed between two pages. Read again.`,
    );
  };
  const list = { fetch, whenMoved, concurrency: transport.concurrency };
  for await (const page of byOffset(list, start, request.signal)) rows.push(...page);
  return rows.length === start.count ? rows : whenMoved();
}
