import type { End, EndOf, FaultsOf, Unless } from './path-end.js';
import type { Refused } from './refused.js';
import type { Hidden, KeysOf, PartOf, SchemaShape, Selectable } from './schema.js';

/**
 * What a list of `fields` may hold, given that it holds `K`. The first member needs no path to be worked out, so it lets
 * through a function that is generic in the object type. The condition makes an error spell out its sentence instead of
 * this alias.
 */
export type CheckedField<S extends SchemaShape, T, K, Own = KeysOf<Selectable<S, T>>> = [K] extends [unknown]
  ? (K & (Own | 'id')) | Hidden<FieldPath<S, T, Exclude<K, Own>>>
  : never;

type FieldPath<S extends SchemaShape, T, P> = P extends unknown
  ? string extends P
    ? Refused<'these names are not known until run time: write them in the call, or add as const'>
    : Unless<FaultsOf<EndOf<S, T, P>>, P>
  : never;

export type Sort<Name extends string> = Name | `-${Name}`;

export type OneOrMore<Item> = [Item] extends [unknown] ? Item | readonly Item[] : never;

/** Where this is expected, a generic caller's `-${name}` keeps its type instead of becoming any string. */
export type Descending<
  S extends SchemaShape,
  T,
  Name,
> = NoInfer<`-${Name & (PartOf<S, T, 'ordering'> | 'id') & string}`>;

/** The same for the terms of `ordering`. */
export type CheckedSort<S extends SchemaShape, T, Term, Own = Sort<PartOf<S, T, 'ordering'> | 'id'>> = [Term] extends [
  unknown,
]
  ? (Term & NoInfer<Own>) | Hidden<SortTerm<S, T, Exclude<Term, Own>>>
  : never;

type SortTerm<S extends SchemaShape, T, Term> = Term extends `-${infer P}`
  ? Unless<SortFaults<EndOf<S, T, P>, P>, P, '-'>
  : string extends Term
    ? Refused<'this order is not known until run time: give it the type OrderingOf<T>'>
    : Unless<SortFaults<EndOf<S, T, Term>, Term & string>, Term>;

type SortFaults<E, P extends string> = E extends End
  ? P extends `${string}$path`
    ? never
    : E['isList'] extends true
      ? Refused<`${P} is a list, so a row has no one value: sort by ${P}.$count`>
      : E['scale'] extends 'json'
        ? Refused<`${P} holds several values: sort by a path to one of them`>
        : never
  : E;
