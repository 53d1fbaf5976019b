import type { Row } from '../../../base/records.js';
import { serverPageSize } from '../instance/page-size.js';
import type { Target } from '../session.js';
import { fetchRelated, rowsOf } from './target.js';

export interface Available {
  results: Row[];
  truncated: boolean;
}

/** NetBox sends a bare list with no sign of a cut, so one more than the limit is asked for. */
export async function readAvailable(target: Target, limit: number): Promise<Available> {
  const rows = rowsOf(target, await fetchRelated(target, [['limit', String(limit + 1)]]));
  // Free prefixes are never cut.
  const mayBeCapped = rows.length > 0 && target.action !== 'available-prefixes';
  const truncated = rows.length > limit || (mayBeCapped && (await reachesServerLimit(target, rows.length)));
  return { results: rows.slice(0, limit), truncated };
}

async function reachesServerLimit({ executor, server }: Target, length: number): Promise<boolean> {
  const { most, mayBeLower } = await serverPageSize(executor.backend.transport, server, executor.signal);
  return length >= most || mayBeLower;
}
