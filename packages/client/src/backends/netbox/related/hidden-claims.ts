import { prefixAround } from '../../../base/address-spans.js';
import { orIfForbidden } from '../../../base/forbidden.js';
import { compareNumbers, type Interval, lengthOf } from '../../../base/intervals.js';
import { ADDRESSES_OF_VRFS, compareCounts, isConstrained } from '../hidden/counts.js';
import { sightOf, uncheckable } from '../hidden/rights.js';
import type { Target } from '../session.js';
import { readSide } from '../side-query.js';
import { freeAddressesOf, takenIn } from './free-lists.js';
import { listableIn, type Space, spaceOf } from './space.js';

const ADDRESS = 'ipam.ipaddress';

/**
 * What is in use in a range, by the free addresses of the smallest prefix around it. That list heeds hidden addresses of
 * every mask. `reach` is the last address up to which nothing hidden can have been missed.
 */
export async function takenByParent(target: Target, range: Space): Promise<{ taken: Interval[]; reach: bigint }> {
  if ((await sightOf(target, ADDRESS)) === 'all') return { taken: [], reach: range.last };
  const where = { contains: prefixAround(range), vrf_id: range.vrfId };
  const rows = await orIfForbidden(readSide(target, 'ipam.prefix', where, ['prefix', 'status', 'is_pool']), []);
  const [parent] = rows
    .map((row) => spaceOf(row))
    // A container in the global table heeds the addresses of every VRF.
    .filter(({ isContainer }) => range.vrfId !== null || !isContainer)
    .sort((a, b) => compareNumbers(lengthOf(a), lengthOf(b)));
  const list = parent && (await freeAddressesOf(target, parent));
  if (!parent || !list) return { taken: [], reach: range.first - 1n };
  return { taken: takenIn(listableIn(parent), list, []), reach: list.reach };
}

/** Whether the token is known to see every address of the space. Fails if it is known to miss some addresses. */
export async function rulesOutHidden(target: Target, { vrfId }: Space): Promise<boolean> {
  if ((await sightOf(target, ADDRESS)) === 'all') return true;
  const counts = vrfId === null ? 'unknown' : await compareCounts(target, ADDRESSES_OF_VRFS, [vrfId]);
  if (counts === 'same') return true;
  if (counts === 'fewer' || (await isConstrained(target, ADDRESS))) throw uncheckable(ADDRESS, 'what it lists as free');
  return false;
}
