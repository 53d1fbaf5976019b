import { NetBoxError } from '../../../base/netbox-error.js';
import { isRecord, type Row } from '../../../base/records.js';
import type { CountedRows, Delivery, Slice, Source } from '../../../engine/source.js';
import type { Transport } from '../../../http/types.js';
import { changed, inStableOrder, type Query } from '../../../query/query.js';
import { fetchPage } from './batch.js';
import { getRows } from './get-rows.js';
import { listParameters, shapeParameters } from './parameters.js';

const LONGEST_NUMBER = String(Number.MAX_SAFE_INTEGER);
/** The most that either way of paging adds to a URL. */
const PAGING = ['id__gte', 'id__lte', 'limit'].map((key) => [key, LONGEST_NUMBER] as const);

/** NetBox's REST API, which can answer any plain query. */
export interface RestSource extends Pick<Source, 'room'> {
  page(query: Query, slice: Slice, signal: AbortSignal | undefined): Promise<CountedRows>;
  rows(queries: readonly Query[], pageSize: number, signal: AbortSignal | undefined): AsyncGenerator<Delivery>;
  byId(query: Query, id: string, signal: AbortSignal | undefined): Promise<Row>;
}

export function restSource(transport: Transport): RestSource {
  return {
    async page(query, slice, signal) {
      const { count, rows } = await fetchPage(transport, inStableOrder(query), slice, signal);
      return { count: count ?? rows.length, rows };
    },
    async *rows(queries, pageSize, signal) {
      yield* (await import('./whole-read.js')).wholeRead(transport, queries, pageSize, signal);
    },
    async byId(query, id, signal) {
      const path = `${query.type.endpoint}/${id}`;
      const row = await getRows(transport, query.type, path, shapeParameters(query), signal);
      if (isRecord(row) && Number(row.id) === Number(id)) return row;
      const what = `GET ${transport.baseUrl}api/${path}/ was answered with JSON that is not that object.`;
      throw new NetBoxError('invalid_response', what);
    },
    room(query) {
      const bare = listParameters(changed(inStableOrder(query), { terms: [] }));
      return transport.spareUrlBytes(query.type.endpoint, [...bare, ...PAGING]);
    },
  };
}
