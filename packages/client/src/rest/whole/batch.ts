import { NetBoxError } from '../../errors/netbox-error.js';
import type { Transport } from '../../http/types.js';
import { fetchPage } from '../fetch-page.js';
import { listQuery } from '../list-query.js';
import type { ListRead, Row } from '../list-read.js';

/** One page of a whole read. */
export interface Batch {
  readonly rows: Row[];
  /** The id of each row. */
  readonly ids: number[];
  readonly count: number;
  readonly hasNext: boolean;
}

/** Rows that the caller has not had, and what they add to the expected total. */
export interface Delivery {
  readonly rows: Row[];
  readonly expected: number;
}

export async function fetchBatch(
  transport: Transport,
  read: ListRead,
  { limit, offset }: { limit: number; offset?: number },
  signal: AbortSignal | undefined,
): Promise<Batch> {
  const paging = [['limit', String(limit)] as const, ...(offset ? [['offset', String(offset)] as const] : [])];
  const { results, count, hasNext } = await fetchPage(transport, read, [...listQuery(read), ...paging], { signal });
  const ids = results.map((row) => row.id as number);
  if (count === null || !ids.every(Number.isSafeInteger)) {
    const lack = count === null ? 'a count' : 'an id for each row';
    throw new NetBoxError('invalid_response', `NetBox listed ${read.type.label} without ${lack}. Use getObjects.`);
  }
  return { rows: results, ids, count, hasNext };
}

/** A filter through a join sends a row once for each match; the id in the sort keeps those together. */
export function withoutRepeats(rows: Row[], previousId?: unknown): Row[] {
  return rows.filter((row, at) => row.id !== (at === 0 ? previousId : rows[at - 1]?.id));
}
