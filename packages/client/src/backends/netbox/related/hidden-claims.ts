import { prefixAround, spanOfPrefix } from '../../../base/address-spans.js';
import { orIfForbidden } from '../../../base/forbidden.js';
import { compareNumbers, type Interval, lengthOf } from '../../../base/intervals.js';
import { ADDRESSES_OF_VRFS, type Asker, compareCounts, isConstrained } from '../hidden/counts.js';
import { uncheckable } from '../hidden/error.js';
import { sightOf } from '../hidden/rights.js';
import type { Target } from '../session.js';
import { choiceOf } from '../side-query.js';
import { freeAddressesOf, takenIn } from './free-lists.js';
import { listableIn } from './listable.js';
import type { Space } from './space.js';
import { readSide } from './target.js';

const ADDRESS = 'ipam.ipaddress';

/**
 * What is in use in a range, by the free addresses of the smallest prefix around it. That list heeds hidden addresses of
 * every mask. `reach` is the last address up to which nothing hidden can have been missed.
 */
export async function takenByParent(target: Target, range: Space): Promise<{ taken: Interval[]; reach: bigint }> {
  if ((await sightOf(target.executor, ADDRESS)) === 'all') return { taken: [], reach: range.last };
  const where = { contains: prefixAround(range), vrf_id: range.vrfId };
  const rows = await orIfForbidden(readSide(target, 'ipam.prefix', where, ['prefix', 'status', 'is_pool']), []);
  const [parent] = rows
    // A container in the global table heeds the addresses of every VRF.
    .filter(({ status }) => range.vrfId !== null || choiceOf(status) !== 'container')
    .map(({ id, prefix, is_pool }) => ({ ...spanOfPrefix(prefix), label: 'ipam.prefix', id, isPool: is_pool === true }))
    .sort((a, b) => compareNumbers(lengthOf(a), lengthOf(b)));
  const list = parent && (await freeAddressesOf(askerOf(target), parent));
  if (!parent || !list) return { taken: [], reach: range.first - 1n };
  return { taken: takenIn(listableIn(parent, parent.isPool), list, []), reach: list.reach };
}

/** Whether the token is known to see every address of the space. Fails if it is known to miss some addresses. */
export async function rulesOutHidden(target: Target, { vrfId }: Space): Promise<boolean> {
  const asker = askerOf(target);
  if ((await sightOf(target.executor, ADDRESS)) === 'all') return true;
  const counts = vrfId === null ? 'unknown' : await compareCounts(asker, ADDRESSES_OF_VRFS, [vrfId]);
  if (counts === 'same') return true;
  if (counts === 'fewer' || (await isConstrained(asker, ADDRESS))) throw uncheckable(ADDRESS, 'what it lists as free');
  return false;
}

function askerOf({ executor, type }: Target): Asker {
  return { executor, model: type.model };
}
