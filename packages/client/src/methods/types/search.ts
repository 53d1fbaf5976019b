import type { Page, RowOf, SearchFailure } from './results.js';
import type { LabelOf, SchemaShape, Selectable, TypeName } from './schema.js';
import type { Trait } from './traits.js';

export type FurtherSearchType<S> = Trait<S, 'searchedFurther'>;

export type DefaultSearchType<S> = Trait<S, 'searched'>;

/** A field of at least one of the types. */
export type FieldOfAny<S extends SchemaShape, T> = T extends unknown ? keyof Selectable<S, T> & string : never;

type Pages<S extends SchemaShape, T extends string, K, Brief> = {
  [L in T as LabelOf<S, L> & string]: Page<RowOf<S, L, K, Brief>>;
};

type WithFurther<S extends SchemaShape, T, K, Brief, Results> = [DefaultSearchType<S>] extends [T]
  ? Results & Partial<Pages<S, Exclude<FurtherSearchType<S> & TypeName<S>, T>, K, Brief>>
  : Results;

/** The answer to a search: a page for each type, and under `partial` the types that failed instead. */
export interface SearchResult<S extends SchemaShape, T extends string, K, Brief, MayFail> {
  results: WithFurther<
    S,
    T,
    K,
    Brief,
    [MayFail] extends [false] ? Pages<S, T, K, Brief> : Partial<Pages<S, T, K, Brief>>
  >;
  failures: SearchFailure[];
}
