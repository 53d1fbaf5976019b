import type { Condition } from '../list-read.js';

export type BoundKey = 'id__gt' | 'id__gte' | 'id__lt' | 'id__lte';

/** Adds a bound on the id. NetBox takes the loosest of repeated bounds, so a caller's own is merged and not repeated. */
export function withBound(conditions: readonly Condition[], key: BoundKey, id: number): readonly Condition[] {
  if (!Number.isFinite(id)) return conditions;
  const isLower = key === 'id__gt' || key === 'id__gte';
  const [loosest, tightest] = isLower ? [Math.min, Math.max] : [Math.max, Math.min];
  const given = conditions
    .flatMap((condition) => (condition.key === key ? condition.values : []))
    .map(Number.parseFloat)
    .filter(Number.isFinite);
  const bound = given.length > 0 ? tightest(id, loosest(...given)) : id;
  return [...conditions.filter((other) => other.key !== key), { key, values: [String(bound)], splittable: false }];
}
