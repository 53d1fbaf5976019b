// What every entry point, generated ones included, exports beside its own types.
export type { Remedy } from '@netbox-ts/catalog';
export { diffChange, type FieldChange } from './backends/common/change-diff.js';
export { NetBoxError, type NetBoxErrorCode, type ReportedIssue as Issue } from './base/netbox-error.js';
export type { Progress } from './engine/backend.js';
export type {
  AffectedDevice,
  AffectedMachine,
  Impact,
  Link,
  LinkEnd,
  Topology,
  TopologyNode,
} from './methods/types/cabling.js';
export type { Client } from './methods/types/client.js';
export type {
  FieldDescription,
  FilterDescription,
  RelationDescription,
  TypeDescription,
} from './methods/types/description.js';
export type { GraphqlLimits, GraphqlOptions, GraphqlResult, IterateGraphqlOptions } from './methods/types/graphql.js';
export type { Groups } from './methods/types/groups.js';
export type { ClientOptions, RouteReport } from './methods/types/options.js';
export type {
  CablePath,
  NestedObject,
  PathNode,
  RackUnit,
  RelatedList,
  Trace,
  TracedCable,
  TraceHop,
} from './methods/types/related.js';
export type { Explanation, NetBoxStatus, Page, SearchFailure } from './methods/types/results.js';
export type { SearchResult } from './methods/types/search.js';
export type { AddressCount, Utilization, UtilizationList } from './methods/types/utilization.js';
export type { Changes, Delta, Watch, WatchState } from './methods/types/watch.js';
export type { ReadLimits } from './query/limits.js';
