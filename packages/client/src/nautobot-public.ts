// What every module of Nautobot's types exports beside its own.
import type * as Cabling from './methods/types/cabling.js';
import type * as Measured from './methods/types/utilization.js';

export type { Remedy } from '@netbox-ts/catalog';
export type {
  NautobotCablePath as CablePath,
  NautobotObject as NestedObject,
  NautobotPathNode as PathNode,
  NautobotRackUnit as RackUnit,
  NautobotStatus,
  NautobotTraceHop as TraceHop,
} from './backends/nautobot/methods/types.js';
export type { ClientOptions, NautobotTrace as Trace } from './backends/nautobot/traits.js';
export { NetBoxError, type NetBoxErrorCode, type ReportedIssue as Issue } from './base/netbox-error.js';
export type { Progress } from './engine/backend.js';
export type { Client } from './methods/types/client.js';
export type {
  FieldDescription,
  FilterDescription,
  RelationDescription,
  TypeDescription,
} from './methods/types/description.js';
export type { GraphqlLimits, GraphqlOptions, GraphqlResult, IterateGraphqlOptions } from './methods/types/graphql.js';
export type { Groups } from './methods/types/groups.js';
export type { RouteReport } from './methods/types/options.js';
export type { RelatedList } from './methods/types/related.js';
export type { Explanation, Page, SearchFailure } from './methods/types/results.js';
export type { SearchResult } from './methods/types/search.js';
export type { AddressCount } from './methods/types/utilization.js';
export type { Changes, Delta, Watch, WatchState } from './methods/types/watch.js';
export type { ReadLimits } from './query/limits.js';

/** One object, and how full it is. */
export type Utilization<Amount = Measured.AddressCount> = Measured.Utilization<Amount, string>;

/** The answer of `utilization`. */
export type UtilizationList<Amount = Measured.AddressCount> = Measured.UtilizationList<Amount, string>;

/** The answer of `topology`. */
export type Topology = Cabling.Topology<string>;

/** Something that links end at or pass through. */
export type TopologyNode = Cabling.TopologyNode<string>;

/** A connection between ports. */
export type Link = Cabling.Link<string>;

/** A port, a power feed or a provider network. */
export type LinkEnd = Cabling.LinkEnd<string>;

/** The answer of `impact`. */
export type Impact = Cabling.Impact<string>;

/** A device that a failure reaches. */
export type AffectedDevice = Cabling.AffectedDevice<string>;

/** A virtual machine that a failure reaches. */
export type AffectedMachine = Cabling.AffectedMachine<string>;
