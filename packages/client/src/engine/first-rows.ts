import type { Row } from '../base/records.js';
import { PAGE_SIZE } from '../plan/costs.js';
import type { Query } from '../query/query.js';
import type { Executor, Progress, WholeReadOptions } from './backend.js';

/** The first `limit` rows of a query, in its order and in pages. */
export async function* firstRows(
  executor: Executor,
  query: Query,
  limit: number,
  options: WholeReadOptions,
): AsyncGenerator<Row[]> {
  const { pageSize = PAGE_SIZE, onProgress } = options;
  if (limit <= pageSize) {
    // One page is enough unless the server caps it, and it costs less than the start of a whole read.
    const { count, rows } = await executor.page(query, { limit });
    if (rows.length >= Math.min(count, limit)) {
      onProgress?.({ rows: rows.length, total: rows.length });
      if (rows.length > 0) yield rows;
      return;
    }
  }
  const capped = ({ rows, total }: Progress): void =>
    onProgress?.({ rows: Math.min(rows, limit), total: Math.min(total, limit) });
  let left = limit;
  for await (const rows of executor.rows(query, { ...options, onProgress: capped })) {
    yield rows.slice(0, left);
    left -= rows.length;
    if (left <= 0) return;
  }
}
