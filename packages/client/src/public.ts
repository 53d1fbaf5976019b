// What every entry point, generated ones included, exports beside its own types.
export { type Issue, NetBoxError, type NetBoxErrorCode } from './errors/netbox-error.js';
export type { GraphqlLimits, GraphqlOptions, GraphqlResult, IterateGraphqlOptions } from './graphql/types.js';
export { diffChange, type FieldChange } from './rest/change-diff.js';
export type {
  CablePath,
  NestedObject,
  PathNode,
  RackUnit,
  RelatedList,
  Trace,
  TracedCable,
  TraceHop,
} from './rest/related/types.js';
export type { NetBoxStatus } from './rest/status.js';
export type { Progress } from './rest/whole/iterate.js';
export type { Client } from './types/client.js';
export type { FieldDescription, FilterDescription, TypeDescription } from './types/description.js';
export type { ClientOptions } from './types/options.js';
export type { Page, SearchFailure } from './types/results.js';
export type { SearchResult } from './types/search.js';
