import { advice, remedy } from '@netbox-ts/catalog';
import { NetBoxError } from '../../../base/netbox-error.js';
import type { Slice } from '../../../engine/source.js';
import { pageOf, type RawPage } from '../../../http/lists.js';
import type { Transport } from '../../../http/types.js';
import type { Query } from '../../../query/query.js';
import { withoutDeletedIds } from '../../common/deleted-ids.js';
import { getRows } from './get-rows.js';
import { listParameters } from './parameters.js';

export async function fetchPage(
  transport: Transport,
  query: Query,
  { limit, offset }: Slice,
  signal: AbortSignal | undefined,
): Promise<RawPage> {
  const { type } = query;
  const paging = Object.entries({ limit, offset }).flatMap(([key, value]) =>
    value ? [[key, String(value)] as const] : [],
  );
  const fetch = async (sent: Query): Promise<RawPage> => {
    const answer = await getRows(transport, type, type.endpoint, [...listParameters(sent), ...paging], signal);
    return pageOf(answer, transport, type.endpoint);
  };
  return withoutDeletedIds(transport, query, fetch, { signal, idsOnly: [['fields', 'id']] });
}

/** One page of a whole read, which needs a count and ids to page safely. */
export interface Batch extends RawPage {
  readonly ids: number[];
  readonly count: number;
}

export async function fetchBatch(
  transport: Transport,
  query: Query,
  slice: Slice,
  signal: AbortSignal | undefined,
): Promise<Batch> {
  const { rows, count, hasNext } = await fetchPage(transport, query, slice, signal);
  const ids = rows.map((row) => row.id as number);
  if (count === null || !ids.every(Number.isSafeInteger)) {
    const lack = count === null ? 'a count' : 'an id for each row';
    throw new NetBoxError('invalid_response', `NetBox listed ${query.type.label} without ${lack}.`, {
      fix: advice`Use ${remedy('use', 'getObjects')}.`,
    });
  }
  return { rows, ids, count, hasNext };
}
