import { type Span, spanOfHost, storedAddress } from '../../../base/address-spans.js';
import { BITS, sizeOf, spellAddress } from '../../../base/addresses.js';
import {
  holds,
  type Interval,
  intervalsOutside,
  lengthOf,
  meets,
  merged,
  overlapOf,
  totalLength,
} from '../../../base/intervals.js';
import type { Row } from '../../../base/records.js';
import type { Target } from '../session.js';
import { claimWarnings, markWarnings } from './claims.js';
import { type Available, readAvailable } from './free-lists.js';
import { rulesOutHidden, takenByParent } from './hidden-claims.js';
import {
  addressesIn,
  listableIn,
  prefixesNear,
  rangesHeedMasks,
  rangesMeeting,
  readSpace,
  type Space,
} from './space.js';

/** The most addresses that are asked for beyond the limit, to make up for those that will be struck out. */
const MOST_SPARE = 1000n;

const WORKED_OUT =
  "Some of these addresses lie past the end of NetBox's own list. If constraints hide addresses from this token, they may be in use.";

/**
 * The free addresses of a prefix or an IP range. NetBox's list is the starting point, because it also knows the rows
 * that the token may not see. The used addresses that it overlooks are struck out.
 */
export async function readFreeAddresses(target: Target, limit: number): Promise<Available> {
  const space = await readSpace(target);
  const missesMasks = space.isRange && rangesHeedMasks(target.server.version);
  const [ranges, otherMasks, byParent] = await Promise.all([
    rangesMeeting(target, space),
    missesMasks ? readOtherMasks(target, space) : [],
    missesMasks ? takenByParent(target, space) : { taken: [], reach: space.last },
  ]);
  const populated = (ranges ?? []).filter(({ isPopulated }) => isPopulated);
  // NetBox heeds a populated range only for a prefix that holds all of it.
  const unheeded = populated.filter((range) => space.isRange || !holds(space, range));
  const overlooked = merged(
    [...unheeded, ...otherMasks, ...byParent.taken].flatMap((span) => overlapOf(span, space) ?? []),
  );

  const spare = totalLength(overlooked);
  const listed = await readAvailable(target, limit + Number(spare < MOST_SPARE ? spare : MOST_SPARE));
  const kept = listed.results.filter(({ address }) => !meets(overlooked, spanOfHost(address)));
  let free = { results: kept.slice(0, limit), truncated: kept.length > limit || listed.truncated };
  if (listed.truncated && kept.length <= limit && overlooked.length > 0) {
    // What follows the end of NetBox's list decides both the rest of the results and whether there are more.
    const most = Math.min(limit, listed.results.length);
    const rest = await readOn(target, space, listed.results, [...populated, ...overlooked], most + 1 - kept.length);
    free = { results: [...kept, ...rest].slice(0, most), truncated: kept.length + rest.length > most };
  }
  const warnings = await warningsOn(target, space, free.results, ranges);
  if (free.results.length > kept.length) {
    if (!(await rulesOutHidden(target, space))) warnings.push(WORKED_OUT);
  } else if (free.results.some(({ address }) => spanOfHost(address).last > byParent.reach)) {
    // Few addresses have another mask than their range, so mere doubt is not worth a warning on every read.
    await rulesOutHidden(target, space);
  }
  return { ...free, warnings };
}

/** The addresses in a range that are stored with another mask than its own, which older releases may miss. */
async function readOtherMasks(target: Target, space: Space): Promise<Span[]> {
  const own = storedAddress(space.row.start_address).length;
  const masks = Array.from({ length: BITS[space.family] + 1 }, (_, length) => length).filter((mask) => mask !== own);
  const rows = await target.executor.all(addressesIn(target, space, [space], { mask_length: masks }));
  return rows.map(({ address }) => spanOfHost(address));
}

/** Up to `wanted` free addresses after the last that NetBox listed. It cannot page, so they are worked out here. */
async function readOn(
  target: Target,
  space: Space,
  listed: readonly Row[],
  taken: readonly Interval[],
  wanted: number,
): Promise<Row[]> {
  const last = listed.at(-1) as Row;
  const { family, value: end, length } = storedAddress(last.address);
  const rest = { family, first: end + 1n, last: listableIn(space).last };
  const stored = await target.executor.all(addressesIn(target, space, [rest]));
  const rows: Row[] = [];
  for (const part of intervalsOutside([...taken, ...stored.map(({ address }) => spanOfHost(address))], rest)) {
    for (let value = part.first; value <= part.last && rows.length < wanted; value++)
      rows.push({ ...last, address: spellAddress({ family, value, length }) });
  }
  return rows;
}

async function warningsOn(
  target: Target,
  space: Space,
  free: readonly Row[],
  ranges: readonly Space[] | undefined,
): Promise<string[]> {
  const intervals = free.map(({ address }) => spanOfHost(address));
  const [lowest, highest] = [intervals[0], intervals.at(-1)];
  if (!lowest || !highest) return [];
  const prefixes = await prefixesNear(target, space, { ...lowest, last: highest.last });
  const children = prefixes?.filter((prefix) => isCarvedFrom(space, prefix));
  const listed = { noun: 'addresses', intervals };
  return [
    ...markWarnings(space),
    ...claimWarnings(listed, space.isRange ? 'smaller prefixes' : 'child prefixes', children),
    ...claimWarnings(listed, 'IP ranges', ranges),
  ];
}

/** A prefix that holds the whole space is its parent, and so are the subnets that a range's own mask names. */
function isCarvedFrom(space: Space, prefix: Space): boolean {
  if (holds(prefix, space)) return false;
  return !space.isRange || lengthOf(prefix) < sizeOf(storedAddress(space.row.start_address));
}
