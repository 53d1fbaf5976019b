import { spanOfRange, storedAddress } from '../../../base/address-spans.js';
import { type Address, BITS } from '../../../base/addresses.js';
import { lengthOf } from '../../../base/intervals.js';
import type { Row } from '../../../base/records.js';
import type { Holder } from '../related/free-lists.js';
import { rangesIgnoreMasks } from '../release-rules.js';
import { idOf } from '../side-query.js';
import { countAcrossMasks, sortedBetween } from './address-usage.js';
import { readAddresses, tableOf, type VrfSpan } from './contents.js';
import { addressFigure } from './figure.js';
import { entryOf } from './grouped.js';
import { checkAddresses } from './hidden-addresses.js';
import { HostSet } from './host-set.js';
import type { Measure } from './reader.js';

interface Range extends VrfSpan, Holder {
  readonly start: Address;
  readonly end: Address;
  readonly display: string;
  readonly isMarked: boolean;
  readonly isPopulated: boolean;
}

/** An IP range is filled by the addresses of its own VRF. That it is marked as populated does not count. */
export const ranges: Measure = {
  fields: ['start_address', 'end_address', 'vrf', 'mark_utilized', 'mark_populated'],
  async figures(rows, reader) {
    const { version, warn } = reader.setting;
    const heedsMasks = !rangesIgnoreMasks(version);
    const all = rows.map(rangeOf);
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
      const used = heedsMasks ? countAcrossMasks(byMask, (mask) => sortedBetween(range.start, range.end, mask)) : held;
      if (used !== held) miscounted.push(`${range.display} holds ${held} and shows ${used}`);
      return addressFigure({ used, size });
    });
    const unfilled = all.filter((_range, at) => figures[at]?.free !== 0);
    await checkAddresses(
      reader,
      unfilled.map((range) => ({
        ...range,
        listable: range,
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

function rangeOf(row: Row): Range {
  return {
    ...spanOfRange(row),
    label: 'ipam.iprange',
    id: row.id,
    vrfId: idOf(row.vrf),
    start: storedAddress(row.start_address),
    end: storedAddress(row.end_address),
    display: String(row.display),
    isMarked: row.mark_utilized === true,
    isPopulated: row.mark_populated === true,
  };
}

/** The range, widened by the addresses outside it that a release which compares masks can take for its own. */
function reachOf(range: Range): VrfSpan {
  let { first, last } = range;
  for (let mask = 0; mask <= BITS[range.family]; mask++) {
    const counted = sortedBetween(range.start, range.end, mask);
    if (counted.first > counted.last) continue;
    if (counted.first < first) first = counted.first;
    if (counted.last > last) last = counted.last;
  }
  return { ...range, first, last };
}
