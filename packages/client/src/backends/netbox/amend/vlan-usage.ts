import type { Row } from '../../../base/records.js';
import { sum } from '../../../plan/split.js';
import type { Query } from '../../../query/query.js';
import type { Executor } from '../session.js';

/** NetBox divides by a stored size, which was too large in every group that was edited before 4.4.5. */
export function amendVlanUsage(_executor: Executor, _query: Query, rows: readonly Row[]): void {
  for (const row of rows) {
    const size = sum(((row.vid_ranges ?? []) as [number, number][]).map(([first, last]) => last - first + 1));
    if (size === 0 || typeof row.vlan_count !== 'number') continue;
    const percent = Math.round((row.vlan_count * 10_000) / size) / 100;
    if (percent !== Number(row.utilization))
      row.utilization = typeof row.utilization === 'number' ? percent : percent.toFixed(2);
  }
}
