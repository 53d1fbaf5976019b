import type { DEFAULT_SEARCH_TYPES, FURTHER_SEARCH_TYPES } from '@netbox-ts/catalog';

/** What the client's types know of a product, beside its object types. These are NetBox's. */
export interface Traits {
  name: 'NetBox';
  /** What it does with a filter that it does not know. */
  onUnknown: 'ignore';
  id: number;
  /** The types whose ids are numbers, where those of the others are not. */
  numbered: never;
  /** What the option `brief` can be. */
  brief: boolean;
  /** The part of a type's shape that has every field that `fields` can name. */
  selectable: 'object';
  /** The type of the change log's rows. */
  change: 'core.objectchange';
  searched: (typeof DEFAULT_SEARCH_TYPES)[number];
  searchedFurther: (typeof FURTHER_SEARCH_TYPES)[number];
  /** The types that have a utilization. */
  measured: 'ipam.prefix' | 'ipam.aggregate' | 'ipam.iprange' | 'ipam.vlangroup' | 'dcim.rack';
  rackMeasure: 'space' | 'power';
  /** The names of the relations that an instance can define for itself. */
  customRelation: `cf_${string}` | `${string}_by_cf_${string}`;
  /** Its own spelling of each lookup that callers know from elsewhere. */
  suffixes: Suffixes;
  unsetLookup: 'empty';
  /** The ways to ask for an unset value, in words. */
  unsetAdvice: "the __empty lookup, or 'null' on the id filter";
  /** What a filter on a relation takes, in words. */
  namedBy: 'a slug or name';
}

export interface Suffixes {
  contains: '__ic';
  icontains: '__ic';
  startswith: '__isw';
  istartswith: '__isw';
  endswith: '__iew';
  iendswith: '__iew';
  iexact: '__ie';
  exact: '';
  ne: '__n';
  not: '__n';
}

/** A trait of the product that the types `S` are for. NetBox's modules give none, and get `Default`. */
export type Trait<S, Name, Default = Traits[Name & keyof Traits]> = S extends { traits: infer Own }
  ? Name extends keyof Own
    ? Own[Name]
    : Default
  : Default;
