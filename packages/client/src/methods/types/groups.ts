import type { Refused } from './checked.js';
import type { IsLive, IsOpenRelation, PartOf, RelationsOf, SchemaShape } from './schema.js';

type AnyValue = string | number | boolean | null;

/** The value at a dotted path from a row of `T`, or a `Refused` that says why there is none. */
type ValueAt<S extends SchemaShape, T, P> = true extends IsLive<S> | (string extends P ? true : false)
  ? AnyValue
  : P extends `custom_fields.${infer Name}`
    ? ValueAt<S, T, `cf_${Name}`>
    : P extends `${infer Head}.${infer Rest}`
      ? Head extends keyof RelationsOf<S, T>
        ? Through<S, RelationsOf<S, T>[Head], Head, Rest> | Extract<FieldOf<S, T, Head>, null>
        : true extends IsOpenRelation<S, T, Head> | (Head extends `cf_${string}` ? true : false)
          ? AnyValue
          : PartOfValue<FieldOf<S, T, Head>, Head, Rest>
      : P extends keyof RelationsOf<S, T>
        ? Through<S, RelationsOf<S, T>[P], P, 'id'> | Extract<FieldOf<S, T, P>, null>
        : IsOpenRelation<S, T, P> extends true
          ? AnyValue
          : Single<FieldOf<S, T, P>, P>;

type FieldOf<S extends SchemaShape, T, Name, Whole = PartOf<S, T, 'object'>> = [Name, Whole] extends [
  `cf_${infer Custom}`,
  { custom_fields: infer Values },
]
  ? Custom extends keyof Values
    ? unknown extends Values[Custom]
      ? AnyValue
      : Values[Custom]
    : Refused<`${T & string} has no custom field ${Custom}`>
  : Name extends keyof Whole
    ? Whole[Name]
    : Refused<`${T & string} has no field ${Name & string}`>;

type Through<S extends SchemaShape, Relation, Name, Rest> = Relation extends { one: infer Far }
  ? ValueAt<S, Far, Rest>
  : [Relation, Rest] extends [{ oneOf: infer Labels }, `${infer App}.${infer Model}.${infer Further}`]
    ? `${App}.${Model}` extends Labels
      ? ValueAt<S, `${App}.${Model}`, Further> | null
      : Refused<`${Name & string} does not lead to ${App}.${Model}`>
    : Relation extends { many: infer Far extends string }
      ? Refused<`${Name & string} leads to many rows, so a row has no one value: group ${Far} instead`>
      : Refused<`${Name & string} leads to several types: name one, as in ${Name & string}.app.model.name`>;

type Single<V, Name> =
  V extends Refused<string>
    ? V
    : V extends { value: infer Choice }
      ? Choice
      : V extends AnyValue
        ? V
        : Refused<`${Name & string} holds several values`>;

type PartOfValue<V, Name, Part> = V extends Refused<string> | null
  ? V
  : [V, Part] extends [{ value: unknown; label: string }, 'value' | 'label']
    ? V[Part & keyof V]
    : [V, Name, Part] extends [string, TimeName, 'day'] | [string, `${string}address` | 'prefix', 'host' | 'network']
      ? string
      : Refused<`${Name & string} has no part ${Part & string}`>;

type TimeName =
  | 'created'
  | 'last_updated'
  | 'time'
  | 'started'
  | 'completed'
  | 'scheduled'
  | 'expires'
  | 'read'
  | `${'last' | 'date'}_${string}`
  | `${string}_synced`;
type DateName = TimeName | `${string}date${string}` | 'end_of_life' | 'day' | `cf_${string}`;

type CheckedPath<S extends SchemaShape, T, P> = P extends unknown
  ? [Faults<ValueAt<S, T, P>>] extends [never]
    ? P
    : Faults<ValueAt<S, T, P>>
  : never;
type Faults<V> = Extract<V, Refused<string>>;

/** A path whose values are numbers, or else one that ends in `Other`. */
type CheckedAmount<S extends SchemaShape, T, P, Other extends string, Message> = P extends unknown
  ? [Extract<ValueAt<S, T, P>, number | Refused<string>>] extends [never]
    ? P extends Other | `${string}.${Other}`
      ? CheckedPath<S, T, P>
      : Refused<Message>
    : P extends keyof RelationsOf<S, T>
      ? Refused<Message>
      : CheckedPath<S, T, P>
  : never;

/** The options of `groupBy`, beside the conditions. A path is a field, or dotted names through to-one relations. */
export interface GroupOptions<S extends SchemaShape, T, By, Sum, Min, Max> {
  /** What to group by, such as `'site.region.name'`, `'cf_owner'`, `'address.host'` or `'time.day'`. Default: one group. */
  by?: readonly CheckedPath<S, T, By>[] | undefined;
  /** Numbers to add up in each group. */
  sum?: readonly CheckedAmount<S, T, Sum, never, 'only numbers can be added up'>[] | undefined;
  /** Numbers or times to find the least of in each group. */
  min?: readonly CheckedAmount<S, T, Min, DateName, 'min takes numbers and times'>[] | undefined;
  /** Numbers or times to find the greatest of in each group. */
  max?: readonly CheckedAmount<S, T, Max, DateName, 'max takes numbers and times'>[] | undefined;
  /** Only groups of at least this many rows; 2 finds duplicates. */
  minCount?: number | undefined;
  /** The most groups to give. All rows are counted all the same. */
  limit?: number | undefined;
}

type Figures<Name extends string, Paths, Values> = [Paths] extends [never] ? unknown : Record<Name, Values>;
type Extremes<S extends SchemaShape, T, Paths extends string> = { [P in Paths]: ValueAt<S, T, P> | null };

/** One group, with the figures that were asked for. A figure over no values is null. */
export type GroupOf<
  S extends SchemaShape,
  T,
  By extends string,
  Sum extends string,
  Min extends string,
  Max extends string,
> = {
  key: { [P in By]: ValueAt<S, T, P> };
  count: number;
} & Figures<'sum', Sum, { [P in Sum]: number | null }> &
  Figures<'min', Min, Extremes<S, T, Min>> &
  Figures<'max', Max, Extremes<S, T, Max>>;

/** The answer of `groupBy`. */
export interface Groups<Group> {
  /** Largest first. */
  groups: Group[];
  /** The groups that reach `minCount`, before `limit` cuts them. */
  groupCount: number;
  /** All the rows that match. */
  count: number;
  /** The groups past the cut that the order cannot tell from the last one shown. */
  tied: number;
  warnings: string[];
}
