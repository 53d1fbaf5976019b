import { NetBoxError } from '../../errors/netbox-error.js';
import type { Transport } from '../../http/types.js';
import type { ListRead } from '../list-read.js';
import { type Batch, type Delivery, fetchBatch, withoutRepeats } from './batch.js';
import { withBound } from './id-bounds.js';
import { inOrder, type Tasks } from './in-order.js';

/**
 * Reads by offsets, for a caller's own sort and for the few types without id bounds. Each page begins with the last row
 * of the one before: while that row keeps its place, none can have slipped between the two.
 */
export async function* readByOffset(
  transport: Transport,
  asked: ListRead,
  pageSize: number,
  signal: AbortSignal | undefined,
): AsyncGenerator<Delivery> {
  const sorted = asked.ordering.length > 0 ? asked : { ...asked, ordering: ['id'] };
  const { read, first } = await firstPage(transport, sorted, Math.max(pageSize, 2), signal);
  const size = first.ids.length;
  const seen = new Set(first.ids);
  yield { rows: withoutRepeats(first.rows), expected: first.count };
  if (size === 0 || (!first.hasNext && size <= first.count)) return;

  // A server that sends one row at a time leaves no room for an overlap; then only the count can tell.
  const overlap = size > 1 ? 1 : 0;
  function* pagesFrom(offset: number, count: number): Tasks<Batch> {
    for (let isLast = false; !isLast; offset += size - overlap) {
      const at = offset;
      const endsPlan = at + size > count;
      isLast = endsPlan;
      yield async (signal) => {
        const page = await fetchBatch(transport, read, { limit: size, offset: at }, signal);
        const goesOn = endsPlan && !isEnd(page, size);
        return { value: page, rest: goesOn ? pagesFrom(at + size - overlap, page.count) : undefined };
      };
    }
  }

  let lastId = first.ids.at(-1);
  for await (const page of inOrder(pagesFrom(size - overlap, first.count), transport.concurrency, signal)) {
    const rows = withoutRepeats(page.rows, lastId);
    const joins = overlap ? page.ids[0] === lastId : page.count === first.count;
    if (!joins || rows.some((row) => seen.has(row.id as number))) throw moved(asked);
    for (const id of page.ids) seen.add(id);
    lastId = page.ids.at(-1);
    yield { rows, expected: 0 };
    if (isEnd(page, size)) return;
  }
}

function isEnd({ ids, hasNext }: Batch, size: number): boolean {
  return ids.length === 0 || (!hasNext && ids.length < size);
}

/** A read of several pages is held to the ids that exist now, so that inserts cannot move its rows. */
async function firstPage(
  transport: Transport,
  read: ListRead,
  limit: number,
  signal: AbortSignal | undefined,
): Promise<{ read: ListRead; first: Batch }> {
  const first = await fetchBatch(transport, read, { limit }, signal);
  if (!first.hasNext || !read.type.filters.has('id__lte')) return { read, first };
  const newest = await fetchBatch(transport, { ...read, fields: ['id'], ordering: ['-id'] }, { limit: 1 }, signal);
  const held = { ...read, conditions: withBound(read.conditions, 'id__lte', newest.ids[0] ?? 0) };
  return {
    read: held,
    first: newest.count === first.count ? first : await fetchBatch(transport, held, { limit }, signal),
  };
}

function moved({ type, ordering }: ListRead): NetBoxError {
  const fix =
    ordering.length > 0 && type.filters.has('id__gt')
      ? 'Read again, or leave out ordering and sort the result: a read in id order is safe from changes.'
      : 'Read again.';
  return new NetBoxError(
    'inconsistent_read',
    `Rows of ${type.label} moved between two pages, so one could be lost or repeated. ${fix}`,
  );
}
