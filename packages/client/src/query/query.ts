import type { FilterRule, Link, Relation, TypeModel } from '@netbox-ts/catalog';
import type { Id } from '../base/records.js';
import type { GROUP_PATHS, Path } from './paths/path.js';
import type { Test } from './where/test.js';

/** One filter with its checked values. */
export interface Term {
  readonly rule: FilterRule;
  /** Empty only where that is meaningful: no rows for an `any` list, no condition for a `none` list. */
  readonly values: readonly string[];
  /** The values are ids of this type that the call has just read. One that NetBox does not know has been deleted. */
  readonly foundIn?: TypeModel | undefined;
  /** The condition that they met, which a source may ask through the relation in their place. */
  readonly foundBy?: Query | undefined;
}

/** A condition that no one filter of NetBox can state. Its queries are of the same type, except `far`. */
export type Join =
  | { readonly is: 'and'; readonly query: Query }
  | { readonly is: 'not'; readonly query: Query }
  | { readonly is: 'or'; readonly branches: readonly Query[] }
  | Related
  | Where;

/** Conditions on a row's own values, which the client judges. */
export interface Where {
  readonly is: 'where';
  readonly tests: readonly Test[];
  /** It has no conditions, only the fields and includes that the tests' paths need. */
  readonly query: Query;
}

/** The link leads to at least one row of `far`. */
export interface Related {
  readonly is: 'related';
  readonly relation: Relation;
  readonly link: Link;
  readonly far: Query;
  /**
   * In a tree, whether a row of `far` stands for its `descendants` too or only for `itself`. With `any`, every linked
   * row counts, even a hidden one. Default: as NetBox's own filter for the link has it.
   */
  readonly reach?: 'descendants' | 'itself' | 'any';
}

/** The `fields` that are paths. As in a `Where`, `query` has only what they need. */
export interface Dotted {
  readonly paths: readonly Path[];
  /** All the names in `fields`, in the caller's order. */
  readonly keys: readonly string[];
  readonly query: Query;
}

/** An order that the client works out from the values at some paths. */
export interface Sort {
  readonly keys: readonly { readonly path: Path; readonly unit: Path | undefined; readonly direction: number }[];
  readonly query: Query;
}

export interface Grouping extends Readonly<Record<(typeof GROUP_PATHS)[number], readonly Path[]>> {
  /** Conditions whose rows are counted in each group. */
  readonly counts: readonly { readonly name: string; readonly query: Query }[];
  /** The lengths and weights that figures are taken of, whose rows must all have one unit. */
  readonly units: readonly { readonly amount: Path; readonly unit: Path }[];
}

/** A relation whose rows go into each row. */
export interface Include {
  readonly relation: Relation;
  /** What to read of each type that it leads to. */
  readonly targets: readonly { readonly link: Link; readonly query: Query }[];
}

/** A read that has passed the checks. It says what is wanted, and nothing of how NetBox is asked. */
export interface Query {
  readonly type: TypeModel;
  /** All the terms and all the joins must be true. */
  readonly terms: readonly Term[];
  readonly joins: readonly Join[];
  readonly include: readonly Include[];
  /** Absent for whole rows, or brief ones. */
  readonly fields: readonly string[] | undefined;
  /** `fields` stands for whole rows without a few fields, so the caller named none of them. */
  readonly omits?: true;
  readonly brief: boolean;
  readonly dotted?: Dotted | undefined;
  /** The sort that the server carries out, such as `['-name']`, without a tie-break. It is empty beside a `sort`. */
  readonly ordering: readonly string[];
  readonly sort?: Sort | undefined;
  /** For an included list, the most rows in each. */
  readonly most?: number | undefined;
  /** Only the ids of nested objects will be looked at, so a source may leave out the rest. */
  readonly idsOnly: boolean;
  /** Only the links to rows that the token may view will be looked at, so a source may leave out the others. */
  readonly visibleLinks?: true;
  /** The paths that are selected, or those that the rows are grouped by. `fields` and `include` read just these. */
  readonly columns?: readonly Path[];
  readonly groups?: Grouping | undefined;
}

/** The only way to make a query, or a changed copy of one. */
export function queryOf(type: TypeModel, parts: Partial<Query> = {}): Query {
  const { terms = [], joins = [], include = [], fields, brief = false, ordering = [], idsOnly = false } = parts;
  return Object.freeze({
    type,
    terms: Object.freeze(terms.map((term) => Object.freeze({ ...term, values: Object.freeze(term.values) }))),
    joins: Object.freeze([...joins]),
    include: Object.freeze([...include]),
    idsOnly,
    ...(parts.omits && { omits: true }),
    ...(parts.visibleLinks && { visibleLinks: true }),
    ...(parts.dotted && { dotted: parts.dotted }),
    ...(parts.sort && { sort: parts.sort }),
    ...(parts.most && { most: parts.most }),
    ...(parts.columns && { columns: parts.columns }),
    ...(parts.groups && { groups: parts.groups }),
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

/** It has no conditions, so every row meets it. */
export function isEmpty({ terms, joins }: Query): boolean {
  return terms.length + joins.length === 0;
}

/** An empty list was given where any of its values would do. */
export function matchesNothing({ terms }: Query): boolean {
  return terms.some(({ rule, values }) => rule.list === 'any' && values.length === 0);
}

/** The same rows, in no particular order, with only these fields and the ids of their nested objects. */
export function bare(query: Query, fields: readonly string[] = ['id']): Query {
  return queryOf(query.type, { terms: query.terms, joins: query.joins, fields, idsOnly: true });
}

/** The query for a caller that looks only at plain values and at the ids of nested objects, at every depth. */
export function idsOnlyIn(query: Query): Query {
  const include = query.include.map(({ relation, targets }) => ({
    relation,
    targets: targets.map(({ link, query: inner }) => ({ link, query: idsOnlyIn(inner) })),
  }));
  return changed(query, { include, idsOnly: true });
}

/** Whether one of these fields of the query holds objects. */
export function hasNestedFields({ type, fields }: Query, names = fields): boolean {
  return names?.some((name) => ['object', 'list', 'json'].includes(type.fields.get(name)?.kind ?? '')) ?? true;
}

/** The rows that do not meet the query's conditions. */
export function not(query: Query): Query {
  return queryOf(query.type, { joins: [{ is: 'not', query }] });
}

/** The rows that meet both, shaped as the first. */
export function both(query: Query, other: Query): Query {
  return changed(query, { joins: [...query.joins, { is: 'and', query: other }] });
}

export function withIds(query: Query, ids: Iterable<Id>): Query {
  return changed(query, { terms: [rawTerm('id', [...ids], 'any')], joins: [] });
}

/** The query, and each that its joins and includes hold, at any depth. */
export function* everyQuery(query: Query): Generator<Query> {
  yield query;
  for (const join of query.joins) {
    for (const inner of join.is === 'or' ? join.branches : [join.is === 'related' ? join.far : join.query])
      yield* everyQuery(join.is === 'where' ? inner : bare(inner));
  }
  for (const { targets } of query.include) for (const target of targets) yield* everyQuery(target.query);
  for (const part of [query.dotted, query.sort, ...(query.groups?.counts ?? [])])
    if (part) yield* everyQuery(part.query);
}

/** NetBox's own order has ties on many types, and pages of it can repeat and lose rows. */
export function inStableOrder(query: Query): Query {
  return query.ordering.length > 0 ? query : changed(query, { ordering: ['id'] });
}

/** NetBox works such a count out only where it is selected, and crashes when it sorts by one that is not. */
export function isComputedCount(field: string): boolean {
  return field.endsWith('_count') || field === 'tagged_items';
}

export function sortField(term: string): string {
  return term.replace(/^-/, '');
}

/** 1 or -1 for a read in the order of ids, and nothing where only NetBox knows the order. */
export function idDirection({ ordering: [first = 'id'] }: Query): 1 | -1 | undefined {
  return first === 'id' ? 1 : first === '-id' ? -1 : undefined;
}
