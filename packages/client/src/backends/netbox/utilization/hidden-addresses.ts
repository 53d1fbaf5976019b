import { spellAddress } from '../../../base/addresses.js';
import { holds, type Interval, lengthOf, meets, merged, totalLength } from '../../../base/intervals.js';
import { lasting, sampleOf } from '../../common/hidden/lasting.js';
import { tableOf, type VrfSpan } from '../../common/utilization/address-usage.js';
import { grouped } from '../../common/utilization/grouped.js';
import { ADDRESSES_OF_VRFS, compareCounts, isConstrained } from '../hidden/counts.js';
import { hiddenRows, sightOf, uncheckable } from '../hidden/rights.js';
import { freeAddressesOf, MOST_LISTED, takenIn } from '../related/free-lists.js';
import { listableIn, type Space } from '../related/space.js';
import { readAddresses, readRanges } from './contents.js';
import type { Reader } from './reader.js';

const ADDRESS = 'ipam.ipaddress';
/** Long lists are slow, and one that is cut clears nothing. So the spaces with too many free addresses share so many. */
const LISTED_OF_LARGE = 4000;

/** A subnet or an IP range that is not full, so that a hidden address would change its figure. */
export interface AddressSpace extends Space {
  /** What the token saw to be in use. */
  used(): Interval[];
  /** Its populated ranges that are not counted as used. NetBox lists nothing in them, whether it is in use or not. */
  populated(): Interval[];
}

/** An address that is not free, though the token saw nothing that takes it. */
interface Gap extends VrfSpan {
  readonly space: AddressSpace;
}

/**
 * Fails if the token does not see an address in one of the spaces. Their lists of free addresses show that, but cost a
 * request each. So a sample is checked, and the others only if the token proves to have constraints.
 */
export async function checkAddresses(reader: Reader, spaces: readonly AddressSpace[]): Promise<void> {
  if (spaces.length === 0) return;
  const mayHideRanges = !spaces[0]?.isRange && (await sightOf(reader, 'ipam.iprange')) !== 'all';
  if (!mayHideRanges && (await sightOf(reader, ADDRESS)) === 'all') return;

  const cleared = await clear(reader, sampleOf(spaces));
  const open = spaces.filter((space) => !cleared.has(space));
  if (open.length === 0 || !(await isConstrained(reader, ADDRESS))) return;

  for (const [vrfId, inVrf] of grouped(open, ({ vrfId }) => vrfId)) {
    if (vrfId !== null && (await compareCounts(reader, ADDRESSES_OF_VRFS, [vrfId])) === 'same') continue;
    // In small batches, so that the first hidden address ends the work.
    for (let at = 0; at < inVrf.length; at += reader.executor.backend.transport.concurrency) {
      const batch = inVrf.slice(at, at + reader.executor.backend.transport.concurrency);
      const whole = await clear(reader, batch);
      const doubtful = batch.find((space) => !whole.has(space));
      if (doubtful) throw uncheckable(ADDRESS, doubtful.display);
    }
  }
}

/** Fails on a hidden address, and gives the spaces whose lists were whole enough to rule one out. */
async function clear(reader: Reader, spaces: readonly AddressSpace[]): Promise<Set<AddressSpace>> {
  const cleared = new Set<AddressSpace>();
  const large = new Set(spaces.filter(isTooLargeToList));
  const share = Math.min(Math.floor(LISTED_OF_LARGE / large.size), MOST_LISTED);
  const suspects = spaces.map(async (space): Promise<Gap[]> => {
    const list = await freeAddressesOf(reader, space, large.has(space) ? share : MOST_LISTED);
    const populated = space.populated();
    if (!list || (list.reach >= listableIn(space).last && populated.length === 0)) cleared.add(space);
    if (!list) return [];
    const gaps = takenIn(listableIn(space), list, [...space.used(), ...populated]);
    // Both ends, because a new address may lie next to a hidden one.
    const { family, vrfId } = space;
    return gaps
      .flatMap(({ first, last }) => [first, last])
      .map((at) => ({ space, family, vrfId, first: at, last: at }));
  });
  const [gap] = await lasting((await Promise.all(suspects)).flat(), async (gaps, inTurn) => {
    const [taken, unseen] = await inTurn(
      () => stillTaken(reader, gaps),
      () => stillUnseen(reader, gaps),
    );
    return unseen.filter((one) => taken.has(one));
  });
  if (!gap) return cleared;
  const address = spellAddress({ family: gap.family, value: gap.first, length: undefined });
  throw hiddenRows(
    gap.space.isRange ? ADDRESS : `${ADDRESS} and ipam.iprange`,
    `The utilization of ${gap.space.display} would be too low: ${address} is in use, and the token sees nothing there.`,
  );
}

function isTooLargeToList(space: AddressSpace): boolean {
  return lengthOf(listableIn(space)) - totalLength(merged([...space.used(), ...space.populated()])) > MOST_LISTED;
}

async function stillTaken(reader: Reader, gaps: readonly Gap[]): Promise<Set<Gap>> {
  const taken = [...grouped(gaps, ({ space }) => space)].map(async ([space, own]) => {
    const list = await freeAddressesOf(reader, space);
    const free = merged(list?.free ?? []);
    return list ? own.filter((gap) => gap.last <= list.reach && !meets(free, gap)) : [];
  });
  return new Set((await Promise.all(taken)).flat());
}

async function stillUnseen(reader: Reader, gaps: readonly Gap[]): Promise<Gap[]> {
  const seen = new Set<string>();
  const subnets = gaps.map(({ space }) => space).filter(({ isRange }) => !isRange);
  const [ranges] = await Promise.all([
    readRanges(reader, subnets),
    readAddresses(reader, gaps, ({ value }, table) => seen.add(`${table} ${value}`)),
  ]);
  const populated = ranges.filter(({ isPopulated }) => isPopulated);
  const byTable = grouped(populated, tableOf);
  const isInRange = (gap: Gap): boolean => byTable.get(tableOf(gap))?.some((range) => holds(range, gap)) ?? false;
  return gaps.filter((gap) => !seen.has(`${tableOf(gap)} ${gap.first}`) && !isInRange(gap));
}
