import type { Transport } from '../../http/types.js';
import { listQuery } from '../list-query.js';
import type { ListRead, Row } from '../list-read.js';
import type { Delivery } from './batch.js';
import { idOrderOf, readById } from './by-id.js';
import { readByOffset } from './by-offset.js';
import { inOrder } from './in-order.js';
import { splitRead } from './split.js';

/** How far a whole read has come. */
export interface Progress {
  /** The rows so far. */
  rows: number;
  /** The rows expected. It can change during the read, and equals `rows` in the last report. */
  total: number;
}

/** How a whole read runs. */
export interface WholeReadOptions {
  /** The most rows in one request; the server may allow fewer. Default: 1,000. */
  pageSize?: number | undefined;
  /** Called after each page. */
  onProgress?: ((progress: Progress) => void) | undefined;
  signal?: AbortSignal | undefined;
}

const LONGEST_NUMBER = String(Number.MAX_SAFE_INTEGER);
/** The most that either way of paging adds to a URL. */
const PAGING = ['id__gte', 'id__lte', 'limit'].map((key) => [key, LONGEST_NUMBER] as const);

/** Every row of a read, once, in pages. Rows may come with more fields than the caller chose. */
export async function* iterateRows(
  transport: Transport,
  read: ListRead,
  { pageSize = 1000, onProgress, signal }: WholeReadOptions = {},
): AsyncGenerator<Row[]> {
  signal?.throwIfAborted();
  const parts = read.matchesNothing ? [] : splitRead(read, roomForConditions(transport, read));
  // A row can match values in several parts.
  const seen = parts.length > 1 ? new Set<unknown>() : undefined;
  let rows = 0;
  let expected = 0;
  for await (const delivery of deliveries(transport, parts, pageSize, signal)) {
    const fresh = seen ? delivery.rows.filter(({ id }) => !seen.has(id) && seen.add(id)) : delivery.rows;
    expected += delivery.expected - (delivery.rows.length - fresh.length);
    if (fresh.length === 0) continue;
    rows += fresh.length;
    expected = Math.max(expected, rows);
    onProgress?.({ rows, total: expected });
    yield fresh;
  }
  if (rows === 0 || rows !== expected) onProgress?.({ rows, total: rows });
}

async function* deliveries(
  transport: Transport,
  parts: readonly ListRead[],
  pageSize: number,
  signal: AbortSignal | undefined,
): AsyncGenerator<Delivery> {
  const order = parts[0] && idOrderOf(parts[0]);
  if (order) {
    const tasks = parts.map((part) => readById(transport, part, order, pageSize));
    yield* inOrder(tasks.values(), transport.concurrency, signal);
  } else {
    for (const part of parts) yield* readByOffset(transport, part, pageSize, signal);
  }
}

function roomForConditions(transport: Transport, read: ListRead): number {
  const bare = listQuery({ ...read, conditions: [], ordering: read.ordering.length > 0 ? read.ordering : ['id'] });
  return transport.spareUrlBytes(read.type.endpoint, [...bare, ...PAGING]);
}
