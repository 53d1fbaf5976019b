import { NetBoxError } from '../../errors/netbox-error.js';
import type { Query } from '../../http/types.js';
import type { Row } from '../list-read.js';
import { pageOf } from '../raw-page.js';
import { fetchParent, type Target } from './target.js';

const RANGES = 'ipam/ip-ranges';
const RANGES_NAMED = 3;

/** Why an address that NetBox calls available in a prefix may not be free to take. */
export async function addressWarnings(target: Target): Promise<string[]> {
  const prefix = await fetchParent(target, ['prefix', 'status', 'vrf']);
  const isContainer = (prefix.status as Row | null)?.value === 'container';
  return [
    ...(isContainer ? [`${prefix.prefix} is a container: these addresses may lie inside its child prefixes.`] : []),
    ...(await rangeWarnings(target, prefix)),
  ];
}

/** NetBox leaves out the addresses of a range only if it is marked as populated. */
async function rangeWarnings({ transport, signal }: Target, { prefix, vrf }: Row): Promise<string[]> {
  const query: Query = [
    ['parent', String(prefix)],
    ['vrf_id', String((vrf as Row | null)?.id ?? null)],
    ['mark_populated', 'false'],
    ['fields', 'start_address,end_address'],
    ['limit', String(RANGES_NAMED)],
  ];
  try {
    const page = pageOf(await transport.get(RANGES, query, { signal }), `${transport.baseUrl}api/${RANGES}/`);
    if (page.results.length === 0) return [];
    const named = page.results.map((range) => `${range.start_address} to ${range.end_address}`).join(', ');
    return [`NetBox counts the addresses of these IP ranges as available: ${named}${page.hasNext ? ' and more' : ''}.`];
  } catch (error) {
    if (!(error instanceof NetBoxError && error.code === 'forbidden')) throw error;
    return ['These addresses may lie in IP ranges, which this token may not see.'];
  }
}
