import type { Checked, Defer } from './checked.js';
import type { ConditionsOf } from './conditions.js';
import type { End, EndOf, Unless, ValueAt } from './path-end.js';
import type { Refused } from './refused.js';
import type { Hidden, IsLive, Later, SchemaShape } from './schema.js';
import type { OneOrMore, Sort } from './shape.js';

/** A list of the paths `P`, whose values must be on one of `Scales`. */
type Paths<S extends SchemaShape, T, P, Scales = unknown, Message = never> =
  ([P] extends [never] ? readonly P[] : readonly Hidden<CheckedPath<S, T, P, Scales, Message>>[]) | undefined;

type CheckedPath<S extends SchemaShape, T, P, Scales, Message> = P extends string
  ? Unless<Faults<EndOf<S, T, P>, P, Scales, Message>, P>
  : never;

type Faults<E, P extends string, Scales, Message> = E extends End
  ? E extends End<unknown, 'json', false>
    ? Refused<`${P} holds several values: name a path to one of them`>
    : E['scale'] extends Scales | 'any'
      ? never
      : Refused<Message>
  : E;

type Amount = 'number' | 'date' | 'instant';

/** The keys and the figures of groups. Each takes paths. */
export interface GroupOptions<S extends SchemaShape, T, By, Sum, Min, Max, Avg, Distinct, List, Counts> {
  /** What to group by, such as `'site.region.name'`, `'tags.slug'`, `'cf_owner'` or `'time.day'`. Default: one group. */
  by?: Paths<S, T, By>;
  /** Numbers to add up in each group. */
  sum?: Paths<S, T, Sum, 'number', 'only numbers can be added up'>;
  /** Numbers to find the mean of in each group. */
  avg?: Paths<S, T, Avg, 'number', 'avg takes only numbers'>;
  /** Numbers or times to find the least of in each group. */
  min?: Paths<S, T, Min, Amount, 'min takes numbers and times'>;
  /** Numbers or times to find the greatest of in each group. */
  max?: Paths<S, T, Max, Amount, 'max takes numbers and times'>;
  /** Paths whose different values are counted in each group. */
  countDistinct?: Paths<S, T, Distinct>;
  /** Paths whose value is listed for each member, in id order. */
  list?: Paths<S, T, List>;
  /** Named conditions, like those of `filters`. Each group counts its members that meet them. */
  counts?:
    | ([Counts] extends [never]
        ? Counts | Later<Record<string, ConditionsOf<S, T>>>
        : Later<CheckedCounts<S, T, Defer<Counts>>>)
    | undefined;
}

type CheckedCounts<S extends SchemaShape, T, Counts> = {
  [Name in keyof Counts]: Counts[Name] extends object
    ? Checked<S, T, Counts[Name]>
    : IsLive<S> extends true
      ? unknown
      : Refused<'a condition is an object, such as { name: "a" }'>;
};

type FigureName = 'sum' | 'avg' | 'min' | 'max' | 'countDistinct' | 'counts';

type SortName<Group> =
  | 'count'
  | (keyof Group[keyof Group & 'key'] & string)
  | { [Name in keyof Group & (FigureName | 'key')]: `${Name}.${keyof Group[Name] & string}` }[keyof Group &
      (FigureName | 'key')];

/** Which of the groups to give, and in what order. */
export interface GroupPageOptions<S extends SchemaShape, Group> {
  /** By `count`, a path of `by`, or a figure such as `'-sum.vcpus'` or `'counts.cabled'`. Default: `-count`, then keys. */
  ordering?: OneOrMore<Hidden<IsLive<S> extends true ? string : Sort<SortName<Group>>>> | undefined;
  /** Only groups of at least this many rows; 2 finds duplicates. */
  minCount?: number | undefined;
  /** The most groups to give. All rows are counted all the same. */
  limit?: number | undefined;
  /** The groups to skip. */
  offset?: number | undefined;
}

/** One value at a path. A list gives each of its items, and null if it has none. */
type ItemOf<E> = E extends End
  ?
      | (unknown extends E['value'] ? string | number | boolean | null : E['value'])
      | (E['isList'] extends true ? null : never)
  : never;

type Figures<Name extends string, Asked, Values> = [Asked] extends [never] ? unknown : Record<Name, Values>;
type Extremes<S extends SchemaShape, T, Asked extends string> = { [P in Asked]: ItemOf<EndOf<S, T, P>> | null };

/** One group, with the figures that were asked for. A sum, a mean, a least or a greatest of no values is null. */
export type GroupOf<
  S extends SchemaShape,
  T,
  By extends string,
  Sum extends string,
  Min extends string,
  Max extends string,
  Avg extends string,
  Distinct extends string,
  List extends string,
  Counts,
> = {
  key: { [P in By]: ItemOf<EndOf<S, T, P>> };
  count: number;
} & Figures<'sum', Sum, { [P in Sum]: number | null }> &
  Figures<'avg', Avg, { [P in Avg]: number | null }> &
  Figures<'min', Min, Extremes<S, T, Min>> &
  Figures<'max', Max, Extremes<S, T, Max>> &
  Figures<'countDistinct', Distinct, { [P in Distinct]: number }> &
  Figures<'list', List, { [P in List]: ValueAt<S, T, P>[] }> &
  Figures<'counts', Counts, { -readonly [Name in keyof Counts]: number }>;

/** The answer of `groupBy`. */
export interface Groups<Group> {
  /** In the order of `ordering`, or else largest first. */
  groups: Group[];
  /** The groups that reach `minCount`, before `limit` cuts them. */
  groupCount: number;
  /** All the rows that match. */
  count: number;
  /** The groups past the cut that the order cannot tell from the last one shown. */
  tied: number;
  warnings: string[];
}
