import { NetBoxError } from '../../base/netbox-error.js';
import { EVERYTHING, planWindows, type Window } from '../../base/paging/id-windows.js';
import type { Task } from '../../base/paging/in-order.js';
import type { Transport } from '../../http/types.js';
import { changed, type Query } from '../../query/query.js';
import type { Delivery } from '../source.js';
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
  return planWindows(async (window, signal) => {
    const terms = withBound(withBound(query.terms, afterKey, sign * window.after), upToKey, sign * window.upTo);
    const batch = await fetchBatch(transport, changed(query, { terms, ordering: [order] }), { limit }, signal);
    const keys = batch.ids.map((id) => sign * id);
    if (!risesWithin(keys, window)) {
      const what = `NetBox ignored the order or the bounds of ids on ${query.type.label}, so rows could be lost.`;
      throw new NetBoxError('invalid_response', `${what} Check for a cache or proxy that drops the query.`);
    }
    const { count, hasNext } = batch;
    // A filter through a join sends a row once for each match.
    const rows = batch.rows.filter((_row, at) => keys[at] !== keys[at - 1]);
    return { keys, count, hasNext, rows, expected: window === EVERYTHING ? count : 0 };
  });
}

function risesWithin(keys: readonly number[], { after, upTo }: Window): boolean {
  return keys.every((key, at) => key > after && key <= upTo && key >= (keys[at - 1] ?? key));
}
