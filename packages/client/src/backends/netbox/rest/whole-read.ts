import { inOrder } from '../../../base/paging/in-order.js';
import type { Delivery } from '../../../engine/source.js';
import type { Transport } from '../../../http/types.js';
import type { Query } from '../../../query/query.js';
import { idOrderOf, readById } from './by-id.js';
import { readByOffset } from './by-offset.js';

/** Every row of each query, one query after the other: by windows of ids where they allow it, and else by offsets. */
export async function* wholeRead(
  transport: Transport,
  queries: readonly Query[],
  pageSize: number,
  signal: AbortSignal | undefined,
): AsyncGenerator<Delivery> {
  const order = queries[0] && idOrderOf(queries[0]);
  if (order) {
    const tasks = queries.map((query) => readById(transport, query, order, pageSize));
    yield* inOrder(tasks.values(), transport.concurrency, signal);
  } else {
    for (const query of queries) yield* readByOffset(transport, query, pageSize, signal);
  }
}
