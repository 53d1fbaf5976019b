import type { TransportOptions } from '../../http/types.js';
import type { ReadLimits } from '../../query/limits.js';
import type { Checked } from './checked.js';
import type { GraphqlLimits } from './graphql.js';
import type { KeysOf, SchemaShape, Selectable } from './schema.js';
import type { CheckedField, CheckedSort, Descending, OneOrMore, Sort } from './shape.js';

/** The options of `createClient`. */
export interface ClientOptions extends TransportOptions, RouteOptions {
  /**
   * `auto`, the default, also checks reads against the server's own schema when it runs another release than the types
   * came from. `bundled` trusts the types and never asks.
   */
  schema?: 'auto' | 'bundled' | undefined;
  /** What one GraphQL call may cost. */
  graphql?: GraphqlLimits | undefined;
  /** What one read may cost, joins and all. */
  limits?: ReadLimits | undefined;
  /** Masks token keys, pre-shared keys, webhook secrets and data source credentials in every answer. */
  redactSecrets?: boolean | undefined;
  /**
   * Told the warnings of every call that has no `onWarning` of its own. Default: each distinct warning is printed once
   * with `console.warn`.
   */
  onWarning?: ((warning: string) => void) | undefined;
}

export interface SignalOption {
  /** Cancels the call, which then throws the signal's reason. */
  signal?: AbortSignal | undefined;
}

export interface WarningOption {
  /** Told of each meaning of the read that is true but may surprise. Default: the client's `onWarning`. */
  onWarning?: ((warning: string) => void) | undefined;
}

type Raw = string | number | boolean;

export interface LimitsOption {
  /** Overrides the client's limits, key by key. */
  limits?: ReadLimits | undefined;
}

export interface ConditionOptions<S extends SchemaShape, T, F> extends SignalOption, LimitsOption {
  /** The conditions, all of which must be met: the server's filters, conditions on relations, `WHERE`, `OR`, `AND` and `NOT`. */
  filters?: Checked<S, T, F>;
  /** Query parameters that are sent as they are. NetBox ignores those that it does not know, and Nautobot rejects them. */
  unchecked?: Readonly<Record<string, Raw | readonly Raw[]>> | undefined;
}

// Here, in `omit` and in `ordering`, the first branch is where the names are inferred, and the second is where they are checked. Under
// `[K] extends [never]`, a generic caller's names would have to be `never`.
/** Which fields a read gives. */
export interface ShapeOptions<S extends SchemaShape, T, K, Brief> extends BriefOption<Brief> {
  /** Only these fields, which narrows the result type. A path such as `'site.region.name'` is one key of the row. */
  fields?: ([K, K] extends [never, never] ? readonly K[] : readonly CheckedField<S, T, K>[]) | undefined;
}

export interface BriefOption<Brief> {
  /** NetBox's short form of each row. Nautobot has none. */
  brief?: Brief | undefined;
}

export interface OmitOption<S extends SchemaShape, T, O> {
  /** Whole rows without these fields, such as the costly `config_context`. */
  omit?: ([O, O] extends [never, never] ? readonly O[] : readonly KeysOf<Selectable<S, T>>[]) | undefined;
}

/** `Order` is the names without their signs, so that a generic caller can choose between the directions. */
export interface OrderOption<S extends SchemaShape, T, Order extends string> {
  /** Fields or paths to sort by, with `-` for descending. Ties, and a read without a sort, go by id. */
  ordering?:
    | Descending<S, T, Order>
    | readonly Descending<S, T, Order>[]
    | ([Order, Order] extends [never, never]
        ? Sort<Order> | readonly Sort<Order>[]
        : OneOrMore<CheckedSort<S, T, Sort<Order>>>)
    | undefined;
}

export interface PageOptions {
  /** The most rows. Default: the server's page size, usually 50. */
  limit?: number | undefined;
  /** The rows to skip, such as the last page's `nextOffset`. */
  offset?: number | undefined;
}

export interface TypeQuery {
  /** Only types whose rows have this field. */
  withField?: string;
  /** Only types that take this filter. */
  withFilter?: string;
}

/** Which of NetBox's APIs answers a whole read, and why. */
export interface RouteReport {
  objectType: string;
  route: 'rest' | 'graphql';
  /** A sentence for people; it may be reworded. */
  reason: string;
}

export interface RouteOptions {
  /**
   * `auto` sends a large whole read by GraphQL where that is cheaper and gives the same rows. `rest` never does.
   * Default: `NETBOX_ROUTE`, or else `auto`.
   */
  route?: 'auto' | 'rest' | undefined;
  /** Told the route of each whole read, the steps of a join included, and told again if REST takes over. */
  onRoute?: ((report: RouteReport) => void) | undefined;
}
