import type { FilterRule, TypeModel } from '@netbox-ts/catalog';

/** One filter with its checked values. */
export interface Term {
  readonly rule: FilterRule;
  /** Empty only where that is meaningful: no rows for an `any` list, no condition for a `none` list. */
  readonly values: readonly string[];
}

/** A read that has passed the checks. It says what is wanted, and nothing of how NetBox is asked. */
export interface Query {
  readonly type: TypeModel;
  /** All of them must hold. */
  readonly terms: readonly Term[];
  /** Absent for whole rows, or brief ones. */
  readonly fields: readonly string[] | undefined;
  readonly brief: boolean;
  /** The caller's sort, such as `['-name']`, without a tie-break. */
  readonly ordering: readonly string[];
}

/** The only way to make a query, or a changed copy of one. */
export function queryOf(type: TypeModel, parts: Partial<Query> = {}): Query {
  const { terms = [], fields, brief = false, ordering = [] } = parts;
  return Object.freeze({
    type,
    terms: Object.freeze(terms.map(({ rule, values }) => Object.freeze({ rule, values: Object.freeze(values) }))),
    fields: fields && Object.freeze([...fields]),
    brief,
    ordering: Object.freeze([...ordering]),
  });
}

export function changed(query: Query, parts: Partial<Query>): Query {
  return queryOf(query.type, { ...query, ...parts });
}

/** A parameter that is sent as it is: one of a caller's `unchecked`, or one that the client wrote itself. */
export function rawTerm(key: string, values: readonly unknown[], list: FilterRule['list'] = 'one'): Term {
  return { rule: { key, base: key, lookup: '', kind: 'text', list, takesNull: false }, values: values.map(String) };
}

/** An empty list was given where any of its values would do. */
export function matchesNothing({ terms }: Query): boolean {
  return terms.some(({ rule, values }) => rule.list === 'any' && values.length === 0);
}

/** NetBox's own order has ties on many types, and pages of it can repeat and lose rows. */
export function inStableOrder(query: Query): Query {
  return query.ordering.length > 0 ? query : changed(query, { ordering: ['id'] });
}

export function sortField(term: string): string {
  return term.replace(/^-/, '');
}
