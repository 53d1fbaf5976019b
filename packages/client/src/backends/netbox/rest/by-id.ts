import { NetBoxError } from '../../../base/netbox-error.js';
import { byWindows, risesWithin, type Window, type WindowPage } from '../../../base/paging/id-windows.js';
import type { Task } from '../../../base/paging/in-order.js';
import type { Delivery } from '../../../engine/source.js';
import type { Transport } from '../../../http/types.js';
import { changed, type Query } from '../../../query/query.js';
import { fetchBatch } from './batch.js';
import { takesBound, withBound } from './id-bounds.js';

const BOUNDS = { id: ['id__gt', 'id__lte'], '-id': ['id__lt', 'id__gte'] } as const;

export type IdOrder = keyof typeof BOUNDS;

/** The order of a read that can go by windows of ids. */
export function idOrderOf(query: Query): IdOrder | undefined {
  const [first = 'id'] = query.ordering;
  if (first !== 'id' && first !== '-id') return undefined;
  return BOUNDS[first].every((key) => takesBound(query, key)) ? first : undefined;
}

export function readById(transport: Transport, query: Query, order: IdOrder, limit: number): Task<Delivery> {
  const sign = order === 'id' ? 1 : -1;
  const [afterKey, upToKey] = BOUNDS[order];
  async function read(window: Window, signal: AbortSignal): Promise<WindowPage & Delivery> {
    const terms = withBound(withBound(query.terms, afterKey, sign * window.after), upToKey, sign * window.upTo);
    const batch = await fetchBatch(transport, changed(query, { terms, ordering: [order] }), { limit }, signal);
    const keys = batch.ids.map((id) => sign * id);
    // A filter through a join sends a row once for each match.
    const isNew = (_: unknown, at: number): boolean => keys[at] !== keys[at - 1];
    if (!risesWithin(keys.filter(isNew), window)) {
      const what = `NetBox ignored the order or the bounds of ids on ${query.type.label}, so rows could be lost.`;
      throw new NetBoxError('invalid_response', `${what} Check for a cache or proxy that drops the query.`);
    }
    const { count, hasNext } = batch;
    return { keys, count, hasNext, rows: batch.rows.filter(isNew), expected: window.after === -Infinity ? count : 0 };
  }
  // Nothing is known of the ids yet, so one task starts the whole read.
  const [first] = byWindows({
    fetch: async ([window], signal) => [await read(window, signal)],
    finish: ([page]) => page,
  });
  return first as Task<Delivery>;
}
