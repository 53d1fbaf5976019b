import { NetBoxError } from '../../errors/netbox-error.js';
import type { Transport } from '../../http/types.js';
import type { ListRead } from '../list-read.js';
import { type Delivery, fetchBatch, withoutRepeats } from './batch.js';
import { withBound } from './id-bounds.js';
import type { Task } from './in-order.js';
import { EVERYTHING, planWindows, type Window } from './window-plan.js';

const BOUNDS = { id: ['id__gt', 'id__lte'], '-id': ['id__lt', 'id__gte'] } as const;

export type IdOrder = keyof typeof BOUNDS;

/** The order of a read that can go by windows of ids. */
export function idOrderOf({ type, ordering: [first = 'id'] }: ListRead): IdOrder | undefined {
  if (first !== 'id' && first !== '-id') return undefined;
  return BOUNDS[first].every((key) => type.filters.has(key)) ? first : undefined;
}

export function readById(transport: Transport, read: ListRead, order: IdOrder, limit: number): Task<Delivery> {
  const sign = order === 'id' ? 1 : -1;
  const [afterKey, upToKey] = BOUNDS[order];
  return planWindows(async (window, signal) => {
    const conditions = withBound(
      withBound(read.conditions, afterKey, sign * window.after),
      upToKey,
      sign * window.upTo,
    );
    const batch = await fetchBatch(transport, { ...read, conditions, ordering: [order] }, { limit }, signal);
    const keys = batch.ids.map((id) => sign * id);
    if (!risesWithin(keys, window)) {
      const what = `NetBox ignored the order or the bounds of ids on ${read.type.label}, so rows could be lost.`;
      throw new NetBoxError('invalid_response', `${what} Check for a cache or proxy that drops the query.`);
    }
    const { count, hasNext } = batch;
    return { keys, count, hasNext, rows: withoutRepeats(batch.rows), expected: window === EVERYTHING ? count : 0 };
  });
}

function risesWithin(keys: readonly number[], { after, upTo }: Window): boolean {
  return keys.every((key, at) => key > after && key <= upTo && key >= (keys[at - 1] ?? key));
}
