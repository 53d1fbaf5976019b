import { plainFigure } from '../../common/utilization/figure.js';
import type { Measure } from './reader.js';

/**
 * NetBox counts every VLAN of a group, whoever asks. Its own percent divides by a stored total, which some releases
 * stored wrongly, so this one is worked out from the ranges. It has two places, as NetBox's has.
 */
export const vlanGroups: Measure = {
  fields: ['vid_ranges', 'vlan_count'],
  figures: async (rows) =>
    rows.map(({ vid_ranges, vlan_count }) => {
      const size = (vid_ranges as [number, number][]).reduce((total, [first, last]) => total + last - first + 1, 0);
      const used = Number(vlan_count);
      return plainFigure(used, size, size > 0 ? Math.round((used * 10_000) / size) / 100 : 0);
    }),
};
