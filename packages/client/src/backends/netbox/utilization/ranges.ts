import { storedAddress } from '../../../base/address-spans.js';
import { BITS } from '../../../base/addresses.js';
import { type Interval, lengthOf } from '../../../base/intervals.js';
import { rangesHeedMasks, type Space, spaceOf } from '../related/space.js';
import { countAcrossMasks, sortedBetween, tableOf } from './address-usage.js';
import { RANGE_FIELDS, readAddresses } from './contents.js';
import { addressFigure } from './figure.js';
import { entryOf } from './grouped.js';
import { checkAddresses } from './hidden-addresses.js';
import { HostSet } from './host-set.js';
import type { Measure } from './reader.js';

/** An IP range is filled by the addresses of its own VRF. That it is marked as populated does not count. */
export const ranges: Measure = {
  fields: [...RANGE_FIELDS, 'vrf'],
  async figures(rows, reader) {
    const { version, warn } = reader;
    const heedsMasks = rangesHeedMasks(version);
    const all = rows.map((row) => spaceOf(row));
    const open = all.filter(({ isMarked }) => !isMarked);
    const tables = new Map(open.map((range) => [tableOf(range), new Map<number, HostSet>()]));
    await readAddresses(reader, heedsMasks ? open.map(reachOf) : open, ({ family, value, length }, table) => {
      const byMask = tables.get(table);
      if (byMask) entryOf(byMask, length ?? BITS[family], () => new HostSet(family)).add(value);
    });

    const miscounted: string[] = [];
    const figures = all.map((range) => {
      const size = lengthOf(range);
      const byMask = tables.get(tableOf(range));
      if (range.isMarked || !byMask) return addressFigure({ used: size, size });
      const held = countAcrossMasks(byMask, () => range);
      const used = heedsMasks ? countAcrossMasks(byMask, countedIn(range)) : held;
      if (used !== held) miscounted.push(`${range.display} holds ${held} and shows ${used}`);
      return addressFigure({ used, size });
    });
    const unfilled = all.filter((_range, at) => figures[at]?.free !== 0);
    await checkAddresses(
      reader,
      unfilled.map((range) => ({
        ...range,
        used: () => [...(tables.get(tableOf(range))?.values() ?? [])].flatMap((hosts) => hosts.spansIn(range)),
        populated: () => (range.isPopulated ? [range] : []),
      })),
    );
    if (miscounted.length > 0) {
      const more = miscounted.length > 1 ? `, and ${miscounted.length - 1} more ranges differ` : '';
      warn(
        `NetBox ${version} miscounts addresses whose mask is not their range's, and these are its figures: ${miscounted[0]}${more}.`,
      );
    }
    return figures;
  },
};

/** The addresses with each mask that a release which compares masks takes for the range's. */
function countedIn({ row }: Space): (mask: number) => Interval {
  const [start, end] = [storedAddress(row.start_address), storedAddress(row.end_address)];
  return (mask) => sortedBetween(start, end, mask);
}

/** The range, widened by the addresses outside it that a release which compares masks can take for its own. */
function reachOf(range: Space): Space {
  const withMask = countedIn(range);
  let { first, last } = range;
  for (let mask = 0; mask <= BITS[range.family]; mask++) {
    const counted = withMask(mask);
    if (counted.first > counted.last) continue;
    if (counted.first < first) first = counted.first;
    if (counted.last > last) last = counted.last;
  }
  return { ...range, first, last };
}
