import type { WholeReadOptions } from '../../execute/executor.js';
import type { NetBoxStatus } from '../../instance/status.js';
import type { GraphqlMethods } from '../../sources/graphql/types.js';
import type { TypeDescription } from './description.js';
import type { GroupOf, GroupOptions, Groups } from './groups.js';
import type { IncludeOption } from './include.js';
import type {
  ConditionOptions,
  LimitsOption,
  OrderOption,
  PageOptions,
  ShapeOptions,
  SignalOption,
  TypeQuery,
  WarningOption,
} from './options.js';
import type { RelatedMethod } from './related.js';
import type { Page, RowOf } from './results.js';
import type { PartOf, SchemaShape, TypeName } from './schema.js';
import type { DefaultSearchType, FieldOfAny, FurtherSearchType, SearchResult } from './search.js';
import type { AmountOf, UtilizationList, UtilizationOptions, UtilizationType } from './utilization.js';

type Filters<S extends SchemaShape, T> = PartOf<S, T, 'filters'>;
type Field<S extends SchemaShape, T> = keyof PartOf<S, T, 'object'>;
type Change = 'core.objectchange';

interface OneOptions<S extends SchemaShape, T, F, K, Brief, I>
  extends ConditionOptions<S, T, F>,
    ShapeOptions<K, Brief>,
    IncludeOption<S, T, I>,
    WarningOption {}
interface ListOptions<S extends SchemaShape, T, F, K, Brief, I>
  extends ConditionOptions<S, T, F>,
    ShapeOptions<K, Brief>,
    IncludeOption<S, T, I>,
    OrderOption<S, T>,
    PageOptions {}
interface WholeOptions<S extends SchemaShape, T, F, K, Brief, I>
  extends OneOptions<S, T, F, K, Brief, I>,
    OrderOption<S, T>,
    WholeReadOptions {}

/** Whose changes to read. An id means nothing without its type. */
type Subject<S extends SchemaShape> =
  { objectType: TypeName<S>; objectId?: number | readonly number[] } | { objectType?: never; objectId?: never };

/** A read-only NetBox client. A read that NetBox would answer wrongly throws a `NetBoxError` with the working form. */
export interface Client<S extends SchemaShape> extends GraphqlMethods {
  /** One page of the objects that match. */
  getObjects<
    T extends TypeName<S>,
    const F extends Filters<S, T> | object = Filters<S, T>,
    K extends Field<S, T> = never,
    Brief extends boolean = false,
    const I extends object = never,
  >(type: T, options?: ListOptions<S, T, F, K, Brief, I>): Promise<Page<RowOf<S, T, K, Brief, I>>>;

  /** Every object that matches, each once. */
  getAll<
    T extends TypeName<S>,
    const F extends Filters<S, T> | object = Filters<S, T>,
    K extends Field<S, T> = never,
    Brief extends boolean = false,
    const I extends object = never,
  >(type: T, options?: WholeOptions<S, T, F, K, Brief, I>): Promise<RowOf<S, T, K, Brief, I>[]>;

  /** Yields every object that matches, each once, holding only a few pages. Leaving the loop stops the requests. */
  iterate<
    T extends TypeName<S>,
    const F extends Filters<S, T> | object = Filters<S, T>,
    K extends Field<S, T> = never,
    Brief extends boolean = false,
    const I extends object = never,
  >(type: T, options?: WholeOptions<S, T, F, K, Brief, I>): AsyncGenerator<RowOf<S, T, K, Brief, I>, void, undefined>;

  /** The one object that matches; `not_found` for none, and `multiple_results` for more. */
  getOne<
    T extends TypeName<S>,
    const F extends Filters<S, T> | object = Filters<S, T>,
    K extends Field<S, T> = never,
    Brief extends boolean = false,
    const I extends object = never,
  >(type: T, options?: OneOptions<S, T, F, K, Brief, I>): Promise<RowOf<S, T, K, Brief, I>>;

  /** How many objects match. */
  count<T extends TypeName<S>, const F extends Filters<S, T> | object = Filters<S, T>>(
    type: T,
    options?: ConditionOptions<S, T, F> & WarningOption,
  ): Promise<number>;

  /**
   * Counts the objects that match by the values at some paths, and adds up numbers. It reads every row, and only the
   * fields that it needs.
   *
   * @example
   * const { groups } = await netbox.groupBy('dcim.rack', { by: ['tenant.slug'], sum: ['u_height'] });
   */
  groupBy<
    T extends TypeName<S>,
    const F extends Filters<S, T> | object = Filters<S, T>,
    By extends string = never,
    Sum extends string = never,
    Min extends string = never,
    Max extends string = never,
  >(
    type: T,
    options?: ConditionOptions<S, T, F> & GroupOptions<S, T, By, Sum, Min, Max> & Pick<WholeReadOptions, 'onProgress'>,
  ): Promise<Groups<GroupOf<S, T, By, Sum, Min, Max>>>;

  /** The object with this id; `not_found` if it is missing, or hidden from the token. */
  getById<
    T extends TypeName<S>,
    K extends Field<S, T> = never,
    Brief extends boolean = false,
    const I extends object = never,
  >(
    type: T,
    id: number,
    options?: ShapeOptions<K, Brief> & IncludeOption<S, T, I> & LimitsOption & SignalOption,
  ): Promise<RowOf<S, T, K, Brief, I>>;

  /** One page of the change log, newest first: of one object or type, by filters, or both. */
  changelogs<
    const F extends Filters<S, Change> | object = Filters<S, Change>,
    K extends Field<S, Change> = never,
    Brief extends boolean = false,
    const I extends object = never,
  >(options?: ListOptions<S, Change, F, K, Brief, I> & Subject<S>): Promise<Page<RowOf<S, Change, K, Brief, I>>>;

  /** Looks for a piece of text in several types at once. It fails if any type does, unless `partial` is set. */
  search<
    T extends TypeName<S> = DefaultSearchType & TypeName<S>,
    K extends FieldOfAny<S, [DefaultSearchType] extends [T] ? T | (FurtherSearchType & TypeName<S>) : T> = never,
    Brief extends boolean = false,
    MayFail extends boolean = false,
  >(
    query: string,
    options?: ShapeOptions<K, Brief> &
      SignalOption & {
        /** Default: devices, sites, addresses, interfaces, racks, VLANs, circuits, VMs, tenants, providers and manufacturers; and, where the token may view them, prefixes, regions, locations and more. */
        objectTypes?: readonly T[] | undefined;
        /** The most rows of each type. Default: 10. */
        limit?: number | undefined;
        /** Lists the types that fail in `failures` instead of throwing. */
        partial?: MayFail | undefined;
      },
  ): Promise<SearchResult<S, T, K, Brief, MayFail>>;

  /**
   * How full each matching prefix, aggregate, IP range, VLAN group or rack is, as NetBox shows it, fullest first.
   *
   * @example
   * const { results } = await netbox.utilization('ipam.prefix', { filters: { status: 'active' }, limit: 5 });
   * for (const { display, percent, free } of results) console.log(display, percent, free);
   *
   * await netbox.utilization('dcim.rack', { filters: { site: 'ams1' }, measure: 'power' });
   */
  utilization<T extends UtilizationType<S>, const F extends Filters<S, T> | object = Filters<S, T>>(
    type: T,
    options?: UtilizationOptions<S, T, F>,
  ): Promise<UtilizationList<AmountOf<S, T>>>;

  /** Reads what NetBox works out below one object: a cable trace, a rack's elevation, free addresses. */
  getRelated: RelatedMethod<S>;

  /** A type's fields, filters, choices, custom fields and notes, as the server has them. */
  describe(type: TypeName<S>, options?: SignalOption): Promise<TypeDescription>;

  /** The labels of the types that this client can read, or of those with some field or filter. */
  objectTypes(query?: TypeQuery): (keyof S['types'] & string)[];

  /** The server's version, plugins and workers. */
  status(options?: SignalOption): Promise<NetBoxStatus>;

  /** A client for another token. It shares schemas and connections, and nothing that a token's rights decide. */
  withToken(token: string): Client<S>;

  /** Closes the connections that this client opened. */
  close(): Promise<void>;
}
