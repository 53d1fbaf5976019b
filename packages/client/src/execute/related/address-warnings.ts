import { NetBoxError } from '../../base/netbox-error.js';
import type { Row } from '../../base/records.js';
import { typeIn } from '../../query/names.js';
import { queryOf, rawTerm } from '../../query/query.js';
import { fetchParent, type Target } from './target.js';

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
async function rangeWarnings({ executor, type }: Target, { prefix, vrf }: Row): Promise<string[]> {
  const where = { parent: prefix, vrf_id: (vrf as Row | null)?.id ?? null, mark_populated: false };
  const terms = Object.entries(where).map(([key, value]) => rawTerm(key, [value]));
  const ranges = queryOf(typeIn(type.model, 'ipam.iprange'), { terms, fields: ['start_address', 'end_address'] });
  try {
    const { count, rows } = await executor.page(ranges, { limit: RANGES_NAMED });
    if (count === 0) return [];
    const named = rows.map((range) => `${range.start_address} to ${range.end_address}`).join(', ');
    return [
      `NetBox counts the addresses of these IP ranges as available: ${named}${count > rows.length ? ' and more' : ''}.`,
    ];
  } catch (error) {
    if (!(error instanceof NetBoxError && error.code === 'forbidden')) throw error;
    return ['These addresses may lie in IP ranges, which this token may not see.'];
  }
}
