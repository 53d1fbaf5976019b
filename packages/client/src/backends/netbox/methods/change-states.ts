import { pick, type Row } from '../../../base/records.js';
import { PAGE_SIZE } from '../../../http/lists.js';
import type { Page } from '../../../methods/types/results.js';
import { isComputedCount } from '../../../query/query.js';
import { holdsState, lacks } from '../../common/change-diff.js';
import { rowId } from '../ids.js';

/** Each snapshot, and the one of the neighbouring entry that shows the same state. */
const SIDES = [
  { own: 'prechange_data', other: 'postchange_data', sign: -1, bound: 'id__lt', ordering: '-id' },
  { own: 'postchange_data', other: 'prechange_data', sign: 1, bound: 'id__gt', ordering: 'id' },
] as const;

export const SNAPSHOTS = SIDES.map(({ own }) => own);

/** The fields that {@link fillStates} reads. */
export const STATE_NEEDS = ['id', 'action', 'changed_object_type', 'changed_object_id', ...SNAPSHOTS];

const ROWS_FOR_EACH = 10;

type Side = (typeof SIDES)[number];
type ReadPage = (options: { filters: Row; fields: string[]; ordering: string; limit: number }) => Promise<Page<Row>>;

/**
 * NetBox logs some updates without the state before them. This takes each missing snapshot from the object's
 * neighbouring entry, in place, and gives the entries that still lack one.
 */
export async function fillStates(changes: readonly Row[], read: ReadPage): Promise<Row[]> {
  const types = [...new Set(changes.map((change) => change.changed_object_type))];
  const gaps = (side: Side, type: unknown): Row[] =>
    changes.filter((change) => change.changed_object_type === type && lacks(change, side.own));
  await Promise.all(SIDES.flatMap((side) => types.map((type) => fill(gaps(side, type), side, read))));
  return changes.filter((change) => SNAPSHOTS.some((snapshot) => lacks(change, snapshot)));
}

/** Goes through the log of all these objects at once, and drops each object as soon as its entries are settled. */
async function fill(changes: readonly Row[], side: Side, read: ReadPage): Promise<void> {
  const { own, other, sign, bound, ordering } = side;
  let pending = changes;
  let passed = -Infinity;
  while (pending[0]) {
    const from = Math.max(passed, Math.min(...pending.map((change) => sign * rowId(change))));
    const { results, nextOffset } = await read({
      filters: {
        changed_object_type: pending[0].changed_object_type,
        changed_object_id: pending.map((change) => change.changed_object_id),
        [bound]: sign * from,
      },
      fields: ['id', 'changed_object_id', other],
      ordering,
      limit: Math.min(pending.length * ROWS_FOR_EACH, PAGE_SIZE),
    });
    pending = pending.filter((change) => {
      const neighbour = results.find(
        (row) => row.changed_object_id === change.changed_object_id && sign * rowId(row) > sign * rowId(change),
      );
      const state = neighbour?.[other];
      if (holdsState(state)) change[own] = { ...state, ...countersOf(change[other]) };
      return !neighbour;
    });
    const last = results.at(-1);
    if (nextOffset === null || !last) return;
    passed = sign * rowId(last);
  }
}

/** NetBox moves counters such as `interface_count` between two entries, so the update itself did not. */
function countersOf(snapshot: unknown): Row {
  return pick((snapshot ?? {}) as Row, (_value, field) => isComputedCount(field));
}
