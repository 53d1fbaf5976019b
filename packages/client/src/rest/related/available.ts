import { compareVersions } from '@netbox-ts/catalog';
import type { Query } from '../../http/types.js';
import type { Row } from '../list-read.js';
import { fetchRelated, rowsOf, type Target } from './target.js';

/** NetBox sends a bare list with no sign of a cut, so one more than the limit is asked for. */
export async function readAvailable(target: Target, limit: number): Promise<{ results: Row[]; truncated: boolean }> {
  const rows = rowsOf(target, await fetchRelated(target, [['limit', String(limit + 1)]]));
  // Free prefixes are never cut.
  const mayBeCapped = rows.length > 0 && target.action !== 'available-prefixes';
  const truncated = rows.length > limit || (mayBeCapped && (await reachesServerLimit(target, rows.length)));
  return { results: rows.slice(0, limit), truncated };
}

async function reachesServerLimit(target: Target, length: number): Promise<boolean> {
  const most = await grantedLimit(target, [['limit', '0']]);
  if (most === undefined) return false;
  if (length >= most) return true;
  // Before 4.4.3 a larger PAGINATE_COUNT overrides MAX_PAGE_SIZE in lists but not here, and so hides the true limit.
  return compareVersions(target.serverVersion, '4.4.3') < 0 && most === (await grantedLimit(target, []));
}

/** NetBox states its page size only in a page's links. A page past the end has one, and costs next to nothing. */
async function grantedLimit({ transport, type, id, signal }: Target, limit: Query): Promise<number | undefined> {
  const query: Query = [['id', id], ['fields', 'id'], ['offset', '2'], ...limit];
  const page = (await transport.get(type.endpoint, query, { signal })) as { previous?: unknown } | null;
  return Number(/[?&]limit=(\d+)/.exec(String(page?.previous))?.[1]) || undefined;
}
