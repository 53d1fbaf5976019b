import type { NAUTOBOT_SEARCH_TYPES } from '@netbox-ts/catalog/nautobot';
import type { ClientOptions as AnyClientOptions } from '../../methods/types/options.js';
import type { RelatedList } from '../../methods/types/related.js';
import type { Suffixes } from '../../methods/types/traits.js';
import type { NautobotRelatedRows, NautobotStatus, NautobotTraceHop } from './methods/types.js';

/** A cable trace. */
export interface NautobotTrace extends RelatedList<NautobotTraceHop> {
  /** The path reaches an endpoint, and all its cables are connected. The hops of a dead end look like any others. */
  reachable: boolean;
}

/** How the client's types differ on Nautobot. A generated `Schema` has these as its `traits`. */
export interface Traits {
  name: 'Nautobot';
  onUnknown: 'reject';
  id: string;
  numbered: 'contenttypes.contenttype' | 'auth.group';
  brief: false;
  selectable: 'selectable';
  change: 'extras.objectchange';
  searched: (typeof NAUTOBOT_SEARCH_TYPES.types)[number];
  searchedFurther: (typeof NAUTOBOT_SEARCH_TYPES.further)[number];
  measured: 'ipam.prefix' | 'dcim.rack';
  rackMeasure: 'space';
  customRelation: `rel_${string}`;
  suffixes: Suffixes & { regex: '__re'; iregex: '__ire'; empty: '__isnull' };
  unsetLookup: 'isnull';
  unsetAdvice: 'the __isnull lookup, where the filter has one';
  namedBy: 'a name';
  related: {
    [A in keyof NautobotRelatedRows]: A extends 'trace' ? NautobotTrace : RelatedList<NautobotRelatedRows[A]>;
  };
  status: NautobotStatus;
}

/** The options of `createClient`. They default to `NAUTOBOT_URL` and `NAUTOBOT_TOKEN`. */
export interface ClientOptions extends AnyClientOptions {
  /** Branches are NetBox's. */
  branch?: never;
}
