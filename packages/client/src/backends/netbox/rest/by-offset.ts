import { NetBoxError } from '../../../base/netbox-error.js';
import { byOffset, type OffsetList } from '../../../base/paging/by-offset.js';
import type { Delivery } from '../../../engine/source.js';
import type { Transport } from '../../../http/types.js';
import { changed, inStableOrder, type Query } from '../../../query/query.js';
import { type Batch, fetchBatch } from './batch.js';
import { takesBound, withBound } from './id-bounds.js';

/** Reads by offsets, for a caller's own sort and for the few types without id bounds. */
export async function* readByOffset(
  transport: Transport,
  asked: Query,
  pageSize: number,
  signal: AbortSignal | undefined,
): AsyncGenerator<Delivery> {
  const { query, first } = await firstPage(transport, inStableOrder(asked), Math.max(pageSize, 2), signal);
  const list: OffsetList<Batch> = {
    fetch: (slice, own) => fetchBatch(transport, query, slice, own),
    concurrency: transport.concurrency,
    whenMoved() {
      throw moved(asked);
    },
  };
  let expected = first.count;
  for await (const rows of byOffset(list, first, signal)) {
    yield { rows, expected };
    expected = 0;
  }
}

/** A read of several pages is held to the ids that exist now, so that inserts cannot move its rows. */
async function firstPage(
  transport: Transport,
  query: Query,
  limit: number,
  signal: AbortSignal | undefined,
): Promise<{ query: Query; first: Batch }> {
  const first = await fetchBatch(transport, query, { limit }, signal);
  if (!first.hasNext || !takesBound(query, 'id__lte')) return { query, first };
  const newest = await fetchBatch(
    transport,
    changed(query, { fields: ['id'], ordering: ['-id'] }),
    { limit: 1 },
    signal,
  );
  const held = changed(query, { terms: withBound(query.terms, 'id__lte', newest.ids[0] ?? 0) });
  return {
    query: held,
    first: newest.count === first.count ? first : await fetchBatch(transport, held, { limit }, signal),
  };
}

function moved({ type, ordering }: Query): NetBoxError {
  const fix =
    ordering.length > 0 && type.filters.has('id__gt')
      ? 'Read again, or leave out ordering: a read in id order is safe from changes.'
      : 'Read again.';
  return new NetBoxError(
    'inconsistent_read',
    `Rows of ${type.label} moved between two pages, so one could be lost or repeated. ${fix}`,
  );
}
