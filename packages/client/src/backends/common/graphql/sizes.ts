import { advice, orRaise } from '@netbox-ts/catalog';
import type { Issue } from '../../../base/netbox-error.js';
import type { Selected } from './document/selection.js';
import type { Limits } from './limits.js';
import { pastLimit, placeOf } from './refusal.js';

/** A list that had more rows than it may keep. */
export interface Cut {
  readonly field: Selected;
  readonly path: string;
  readonly kept: number;
}

/** The rows past which a list is known to have more. When clamping, the caller's own limits are watched too. */
export function rowsKept(list: Selected, asked: number, { maxRows, clampRows }: Limits): number {
  const isWatched = clampRows ? list.isRoot || Number.isFinite(asked) : list.isRoot && asked > maxRows;
  return list.isList && isWatched ? Math.min(asked, maxRows) : Number.POSITIVE_INFINITY;
}

export function rowLimitIssues(list: Selected, asked: number, { maxRows, clampRows }: Limits): Issue[] {
  if (clampRows || asked <= maxRows || !Number.isFinite(asked)) return [];
  const reason = `${list.path} asks for ${asked} rows, and the limit is ${maxRows}.`;
  const fix = advice`Ask for fewer${orRaise('maxRows', 'the limit')}.`;
  return [{ key: 'maxRows', reason, fix, ...placeOf(list.nodes[0]) }];
}

/** Measures the filters as they will be checked: a variable or a fragment once for each list that uses it. */
export function filterSizeIssues(filters: readonly unknown[], limits: Limits): Issue[] {
  const pending = [...filters];
  let conditions = 0;
  for (let values = 1; pending.length > 0; values++) {
    const value = pending.pop();
    const parts = typeof value === 'object' && value !== null ? Object.values(value) : [];
    if (!Array.isArray(value)) conditions += parts.length;
    if (conditions > limits.maxConditions) return [pastLimit('maxConditions', limits)];
    if (values + parts.length > limits.maxValues) return [pastLimit('maxValues', limits)];
    for (const part of parts) pending.push(part);
  }
  return [];
}
