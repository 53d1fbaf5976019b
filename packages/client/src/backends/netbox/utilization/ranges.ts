import { lengthOf } from '../../../base/intervals.js';
import { tableOf } from '../../common/utilization/address-usage.js';
import { addressFigure } from '../../common/utilization/figure.js';
import { HostSet } from '../../common/utilization/host-set.js';
import { type Space, spaceOf } from '../related/space.js';
import { RANGE_FIELDS, readAddresses } from './contents.js';
import { checkAddresses } from './hidden-addresses.js';
import type { Measure } from './reader.js';

/**
 * An IP range is filled by the addresses of its own VRF, whatever their masks; before 4.6.3 NetBox's own page miscounts
 * those with another mask. That a range is marked as populated does not count.
 */
export const ranges: Measure = {
  fields: [...RANGE_FIELDS, 'vrf'],
  async figures(rows, reader) {
    const all = rows.map((row) => spaceOf(row));
    const open = all.filter(({ isMarked }) => !isMarked);
    const tables = new Map(open.map((range) => [tableOf(range), new HostSet(range.family)]));
    const hosts = (range: Space): HostSet => tables.get(tableOf(range)) as HostSet;
    await readAddresses(reader, open, ({ value }, table) => tables.get(table)?.add(value));

    const figures = all.map((range) => {
      const size = lengthOf(range);
      return addressFigure({ used: range.isMarked ? size : BigInt(hosts(range).countIn(range)), size });
    });
    const unfilled = all.filter((_range, at) => figures[at]?.free !== 0);
    await checkAddresses(
      reader,
      unfilled.map((range) => ({
        ...range,
        used: () => hosts(range).spansIn(range),
        populated: () => (range.isPopulated ? [range] : []),
      })),
    );
    return figures;
  },
};
