import type { DEFAULT_SEARCH_TYPES, FURTHER_SEARCH_TYPES } from '@netbox-ts/catalog';
import type { Page, RowOf, SearchFailure } from './results.js';
import type { LabelOf, PartOf, SchemaShape, TypeName } from './schema.js';

export type FurtherSearchType = (typeof FURTHER_SEARCH_TYPES)[number];

export type DefaultSearchType = (typeof DEFAULT_SEARCH_TYPES)[number];

/** A field of at least one of the types. */
export type FieldOfAny<S extends SchemaShape, T> = T extends unknown ? keyof PartOf<S, T, 'object'> & string : never;

type Pages<S extends SchemaShape, T extends string, K, Brief> = {
  [L in T as LabelOf<S, L> & string]: Page<RowOf<S, L, K, Brief>>;
};

type WithFurther<S extends SchemaShape, T, K, Brief, Results> = [DefaultSearchType] extends [T]
  ? Results & Partial<Pages<S, Exclude<FurtherSearchType & TypeName<S>, T>, K, Brief>>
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
