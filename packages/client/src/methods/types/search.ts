import type { Page, RowOf, SearchFailure } from './results.js';
import type { LabelOf, PartOf, SchemaShape, TypeName } from './schema.js';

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

/** A search without `objectTypes` also asks these, and leaves out any that the token may not view. */
export const FURTHER_SEARCH_TYPES = [
  'ipam.prefix',
  'ipam.iprange',
  'ipam.aggregate',
  'ipam.vrf',
  'ipam.asn',
  'dcim.region',
  'dcim.sitegroup',
  'dcim.location',
  'dcim.devicetype',
  'dcim.macaddress',
  'virtualization.cluster',
  'tenancy.contact',
] as const;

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
