import type { Query, RequestOptions, Transport } from '../http/types.js';
import { getRows } from './get-rows.js';
import type { ListRead } from './list-read.js';
import { pageOf, type RawPage } from './raw-page.js';

/** One page of a type's list; `query` is the whole query, paging included. */
export async function fetchPage(
  transport: Transport,
  { type }: Pick<ListRead, 'type'>,
  query: Query,
  options?: RequestOptions,
): Promise<RawPage> {
  return pageOf(
    await getRows(transport, type, type.endpoint, query, options),
    `${transport.baseUrl}api/${type.endpoint}/`,
  );
}
