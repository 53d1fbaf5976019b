import type { Page, RowOf, SearchFailure } from './results.js';
import type { LabelOf, PartOf, SchemaShape } from './schema.js';

export const DEFAULT_SEARCH_TYPES = [
  'dcim.device',
  'dcim.site',
  'ipam.ipaddress',
  'dcim.interface',
  'dcim.rack',
  'ipam.vlan',
  'circuits.circuit',
  'virtualization.virtualmachine',
  'tenancy.tenant',
  'circuits.provider',
  'dcim.manufacturer',
] as const;

export type DefaultSearchType = (typeof DEFAULT_SEARCH_TYPES)[number];

/** A field of at least one of the types. */
export type FieldOfAny<S extends SchemaShape, T> = T extends unknown ? keyof PartOf<S, T, 'object'> & string : never;

type Pages<S extends SchemaShape, T extends string, K, Brief> = {
  [L in T as LabelOf<S, L> & string]: Page<RowOf<S, L, K, Brief>>;
};

/** The answer to a search: a page for each type, and under `partial` the types that failed instead. */
export interface SearchResult<S extends SchemaShape, T extends string, K, Brief, MayFail> {
  results: [MayFail] extends [false] ? Pages<S, T, K, Brief> : Partial<Pages<S, T, K, Brief>>;
  failures: SearchFailure[];
}
