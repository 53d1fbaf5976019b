import type { Checked, Defer } from './checked.js';
import type { ValueAt } from './path-end.js';
import type { Refused } from './refused.js';
import type { IsLive, IsOpenRelation, Later, PartOf, RelationsOf, SchemaShape, Selectable } from './schema.js';
import type { CheckedField, CheckedSort, OneOrMore } from './shape.js';
import type { MayBe } from './strictness.js';

export interface IncludeOption<S extends SchemaShape, T, I> {
  /** Related rows to put into each row, by the name of the relation. It costs reads for each relation, not each row. */
  include?: [I] extends [never] ? I | Later<Suggested<S, T>> : Later<CheckedInclude<S, T, Defer<I>>>;
}

type ListOption = 'filters' | 'ordering' | 'limit';

/** What an editor offers before anything is written. */
type Suggested<S extends SchemaShape, T> = {
  [K in keyof RelationsOf<S, T>]?:
    | true
    | {
        [Option in
          | 'fields'
          | 'include'
          | (RelationsOf<S, T>[K] extends { many: string } ? ListOption : never)]?: unknown;
      };
};

/** The caller's `include`, with each wrong part's type replaced by a `Refused`. */
type CheckedInclude<S extends SchemaShape, T, I> = {
  [K in keyof I]: IsLive<S> extends true
    ? unknown
    : K extends keyof RelationsOf<S, T>
      ? CheckedRelation<S, RelationsOf<S, T>[K], I[K]>
      : IsOpenRelation<S, T, K> extends true
        ? true | object
        : Refused<`${T & string} has no relation ${K & string}; its relations are`, keyof RelationsOf<S, T>>;
};

type CheckedRelation<S extends SchemaShape, Relation, V> = V extends true | undefined
  ? V
  : Relation extends { oneOf: infer Labels } | { someOf: infer Labels }
    ? V extends object
      ? {
          [Label in keyof V]: Label extends Labels
            ? CheckedFar<S, Label, V[Label], Relation extends { someOf: string } ? true : false>
            : Refused<'key it by one of these types', Labels>;
        }
      : true
    : Relation extends { many: infer Far }
      ? CheckedFar<S, Far, V, true>
      : CheckedFar<S, Relation[keyof Relation], V, false>;

type CheckedFar<S extends SchemaShape, Far, V, IsList> = V extends object
  ? {
      [K in keyof V]: K extends 'fields'
        ? readonly CheckedField<S, Far, ItemsOf<V[K]>>[]
        : K extends 'include'
          ? CheckedInclude<S, Far, V[K]>
          : [K, IsList] extends [ListOption, true]
            ? K extends 'filters'
              ? Checked<S, Far, V[K]>
              : (K extends 'limit' ? number : OneOrMore<CheckedSort<S, Far, ItemsOf<V[K]>>>) | undefined
            : Refused<'an include takes fields, include and, on a list, filters, ordering and limit'>;
    }
  : true;

type ItemsOf<V> = V extends readonly (infer Item)[] ? Item : V & string;

/**
 * The row `Whole`, with the fields `K` or else all, and with what `I` includes. A row with a generic relation is a
 * union, which is kept where it can be narrowed.
 */
export type Including<S extends SchemaShape, T, Whole, K, I> = string extends keyof Whole
  ? Whole
  : [K] extends [never]
    ? EachIncluding<S, T, Whole, keyof PartOf<S, T, 'object'>, I>
    : [
          | Extract<K, `${string}_type`>
          | Extract<RelationsOf<S, T>[keyof I & keyof RelationsOf<S, T>], { typeField: string }>,
        ] extends [never]
      ? OneIncluding<S, T, Whole, K, I>
      : EachIncluding<S, T, Whole, K, I>;

type EachIncluding<S extends SchemaShape, T, Whole, K, I> = Whole extends unknown
  ? OneIncluding<S, T, Whole, K, I>
  : never;

// The `& {}` makes an editor show the row's fields instead of this alias.
type OneIncluding<S extends SchemaShape, T, Whole, K, I> = {
  [P in (K & string) | keyof I]: P extends keyof I
    ?
        | Included<S, RelationsOf<S, T>[P & keyof RelationsOf<S, T>], NonNullable<I[P]>, Whole, P>
        | (MayBe<I[P], undefined> extends true ? Whole[P & keyof Whole] | undefined : never)
    : P extends keyof Whole
      ? Whole[P]
      : ValueAt<S, T, P>;
} & {};

type Included<S extends SchemaShape, Relation, V, Whole, P> = [Relation] extends [never]
  ? unknown
  : Relation extends { many: infer Far }
    ? FarRow<S, Far, V>[]
    : Relation extends { someOf: infer Labels }
      ? FarRows<S, Labels, V, Whole[P & keyof Whole]>
      : Relation extends { typeField: infer TypeField extends keyof Whole }
        ? OfType<S, Whole[TypeField], V, Whole[P & keyof Whole]>
        : FarRow<S, Relation[keyof Relation], V> | (P extends keyof Whole ? Extract<Whole[P], null> : null);

/** The far ends of a cable or a path are all of one type. */
type FarRows<S extends SchemaShape, Label, V, AsNested> = Label extends (V extends true ? keyof S['types'] : keyof V)
  ? FarRow<S, Label, V extends true ? true : V[Label & keyof V]>[]
  : NonNullable<AsNested>;

/** A type that the include does not name stays as the server nests it. */
type OfType<S extends SchemaShape, Label, V, AsNested> = Label extends (V extends true ? keyof S['types'] : keyof V)
  ? FarRow<S, Label, V extends true ? true : V[Label & keyof V]> | Extract<AsNested, null>
  : AsNested;

type FarRow<S extends SchemaShape, Far, V> = V extends true
  ? PartOf<S, Far, 'object'>
  : Including<
      S,
      Far,
      Selectable<S, Far>,
      V extends { fields: readonly (infer K)[] } ? K : never,
      V extends { include: infer I } ? I : unknown
    >;
