import type { Row } from '../../../base/records.js';
import type { Query } from '../../../query/query.js';
import { lacks } from '../methods/change-diff.js';
import { SNAPSHOTS } from '../methods/change-states.js';
import type { Executor } from '../session.js';
import { rowNames } from './row-names.js';

/** Without its `action`, an update that NetBox logged with one snapshot looks like a creation or a deletion. */
export function warnOfOneSided(executor: Executor, { type }: Query, rows: readonly Row[]): void {
  const oneSided = rows.filter((row) => SNAPSHOTS.some((snapshot) => lacks(row, snapshot)));
  if (oneSided.length === 0) return;
  executor.warn(
    `NetBox kept only one side of some updates, so what they changed is not known: ${rowNames(type, oneSided)}. Select action to tell them from creations and deletions.`,
  );
}
