import { type Query, rawTerm, type Term } from '../../../query/query.js';

export type BoundKey = 'id__gt' | 'id__gte' | 'id__lt' | 'id__lte';

/** A few types have no bounds on ids, and a filter that works only alone cannot have one beside it. */
export function takesBound({ type, terms }: Query, key: BoundKey): boolean {
  return type.filters.has(key) && !terms.some(({ rule }) => rule.alone);
}

/** Adds a bound on the id. NetBox takes the loosest of repeated bounds, so a caller's own is merged and not repeated. */
export function withBound(terms: readonly Term[], key: BoundKey, id: number): readonly Term[] {
  if (!Number.isFinite(id)) return terms;
  const isLower = key === 'id__gt' || key === 'id__gte';
  const [loosest, tightest] = isLower ? [Math.min, Math.max] : [Math.max, Math.min];
  const given = terms
    .flatMap(({ rule, values }) => (rule.key === key ? values : []))
    .map(Number.parseFloat)
    .filter(Number.isFinite);
  const bound = given.length > 0 ? tightest(id, loosest(...given)) : id;
  return [...terms.filter(({ rule }) => rule.key !== key), rawTerm(key, [bound])];
}
