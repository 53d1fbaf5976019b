import type { Issue } from '../../../../base/netbox-error.js';
import { everyField, type Selected } from '../document/selection.js';
import { type Limits, pastLimit } from '../limits.js';

/** Measures the filters as they will be checked: a variable or a fragment once for each list that uses it. */
export function filterSizeIssues(roots: readonly Selected[], limits: Limits): Issue[] {
  const pending = everyField(roots).flatMap(({ args }) => ('filters' in args ? [args.filters] : []));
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
