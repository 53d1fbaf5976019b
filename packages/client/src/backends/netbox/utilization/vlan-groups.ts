import { plainFigure } from './figure.js';
import type { Measure } from './reader.js';

/** NetBox rounds its figure to two places. */
const ROUNDING = 0.0051;

/** The one figure that NetBox's API gives itself. It counts every VLAN of the group, whoever asks. */
export const vlanGroups: Measure = {
  fields: ['vid_ranges', 'vlan_count', 'utilization'],
  async figures(rows, reader) {
    const figures = rows.map(({ vid_ranges, vlan_count, utilization }) => {
      const size = (vid_ranges as [number, number][]).reduce((total, [first, last]) => total + last - first + 1, 0);
      return plainFigure(Number(vlan_count), size, Number(utilization ?? 0));
    });
    // NetBox divides by a total that it stored when the group was saved, and some releases stored it wrongly.
    const isOff = figures.map(
      ({ percent, used, size }) => size > 0 && Math.abs(percent - (used / size) * 100) > ROUNDING,
    );
    const [first, ...others] = rows.filter((_row, at) => isOff[at]);
    if (first) {
      const more = others.length > 0 ? ` and ${others.length} more` : '';
      reader.warn(
        `NetBox has stored a wrong number of VLAN ids for ${first.display}${more}. percent is the figure that it shows; used, size and free are the true ones.`,
      );
    }
    return figures;
  },
};
