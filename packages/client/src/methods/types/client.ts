import type { StepOption, WholeReadOptions } from '../../engine/backend.js';
import type { CablingOptions, Impact, ImpactType, Topology, TopologyOptions } from './cabling.js';
import type { Checked, Defer } from './checked.js';
import type { TypeDescription } from './description.js';
import type { GraphqlMethods } from './graphql.js';
import type { GroupOf, GroupOptions, GroupPageOptions, Groups } from './groups.js';
import type { IncludeOption } from './include.js';
import type {
  BriefOption,
  ConditionOptions,
  LimitsOption,
  OmitOption,
  OrderOption,
  PageOptions,
  ShapeOptions,
  SignalOption,
  TypeQuery,
  WarningOption,
} from './options.js';
import type { RelatedMethod } from './related.js';
import type { Explanation, NetBoxStatus, Page, RowOf } from './results.js';
import type { IdOf, KeysOf, PartOf, SchemaShape, Selectable, TypeName } from './schema.js';
import type { DefaultSearchType, FieldOfAny, FurtherSearchType, SearchResult } from './search.js';
import type { Trait } from './traits.js';
import type { AddedFields, AmountOf, UtilizationList, UtilizationOptions, UtilizationType } from './utilization.js';
import type { Changes, ChangesOptions, Watch, WatchOptions } from './watch.js';

type Filters<S extends SchemaShape, T> = PartOf<S, T, 'filters'>;
type Field<S extends SchemaShape, T> = KeysOf<Selectable<S, T>>;
type Change<S> = Trait<S, 'change'>;
type Briefness<S> = false | (Trait<S, 'brief'> & boolean);

interface OneOptions<S extends SchemaShape, T, F, K, Brief, I, O>
  extends ConditionOptions<S, T, F>,
    ShapeOptions<S, T, K, Brief>,
    IncludeOption<S, T, I>,
    OmitOption<S, T, O>,
    WarningOption {}
interface ListOptions<S extends SchemaShape, T, F, K, Brief, I, O, Order extends string>
  extends ConditionOptions<S, T, F>,
    ShapeOptions<S, T, K, Brief>,
    IncludeOption<S, T, I>,
    OmitOption<S, T, O>,
    OrderOption<S, T, Order>,
    PageOptions {}
interface WholeOptions<S extends SchemaShape, T, F, K, Brief, I, O, Order extends string>
  extends OneOptions<S, T, F, K, Brief, I, O>,
    OrderOption<S, T, Order>,
    StepOption,
    WholeReadOptions {
  /** Stops after this many rows. Default: every row. */
  limit?: number | undefined;
}

interface WatchedOptions<S extends SchemaShape, T, F, K, Brief, I, O, Order extends string>
  extends WholeOptions<S, T, F, K, Brief, I, O, Order>,
    WatchOptions {}

/** Whose changes to read. An id means nothing without its type. */
type Subject<S extends SchemaShape> =
  | { objectType: TypeName<S>; objectId?: Trait<S, 'id'> | readonly Trait<S, 'id'>[] }
  | { objectType?: never; objectId?: never };

/** A read-only client. A read that the server would answer wrongly throws a `NetBoxError` with the working form. */
export interface Client<S extends SchemaShape> extends GraphqlMethods {
  /**
   * One page of the objects that match.
   *
   * @example
   * const page = await netbox.getObjects('dcim.device', { filters: { site: 'ams1' }, limit: 20 });
   */
  getObjects<
    T extends TypeName<S>,
    const F extends Filters<S, T> | object = Filters<S, T>,
    K extends PropertyKey = never,
    Brief extends Briefness<S> = false,
    const I extends object = never,
    O extends PropertyKey = never,
    Order extends string = never,
  >(
    type: T,
    options?: ListOptions<S, T, F, K, Brief, I, O, Order>,
  ): Promise<Page<RowOf<S, T, K, Brief, Defer<I>, Defer<O>>>>;

  /**
   * Every object that matches, each once.
   *
   * @example
   * const devices = await netbox.getAll('dcim.device', { filters: { site: { name: 'Oslo' } }, fields: ['name'] });
   */
  getAll<
    T extends TypeName<S>,
    const F extends Filters<S, T> | object = Filters<S, T>,
    K extends PropertyKey = never,
    Brief extends Briefness<S> = false,
    const I extends object = never,
    O extends PropertyKey = never,
    Order extends string = never,
  >(
    type: T,
    options?: WholeOptions<S, T, F, K, Brief, I, O, Order>,
  ): Promise<RowOf<S, T, K, Brief, Defer<I>, Defer<O>>[]>;

  /**
   * Yields every object that matches, each once, holding only a few pages. Leaving the loop stops the requests.
   *
   * @example
   * for await (const { address } of netbox.iterate('ipam.ipaddress', { fields: ['address'] })) console.log(address);
   */
  iterate<
    T extends TypeName<S>,
    const F extends Filters<S, T> | object = Filters<S, T>,
    K extends PropertyKey = never,
    Brief extends Briefness<S> = false,
    const I extends object = never,
    O extends PropertyKey = never,
    Order extends string = never,
  >(
    type: T,
    options?: WholeOptions<S, T, F, K, Brief, I, O, Order>,
  ): AsyncGenerator<RowOf<S, T, K, Brief, Defer<I>, Defer<O>>, void, undefined>;

  /**
   * The one object that matches; `not_found` for none, and `multiple_results` for more.
   *
   * @example
   * const site = await netbox.getOne('dcim.site', { filters: { slug: 'ams1' } });
   */
  getOne<
    T extends TypeName<S>,
    const F extends Filters<S, T> | object = Filters<S, T>,
    K extends PropertyKey = never,
    Brief extends Briefness<S> = false,
    const I extends object = never,
    O extends PropertyKey = never,
  >(type: T, options?: OneOptions<S, T, F, K, Brief, I, O>): Promise<RowOf<S, T, K, Brief, Defer<I>, Defer<O>>>;

  /**
   * The one object that matches, or `undefined` for none; `multiple_results` for more.
   *
   * @example
   * const device = await netbox.findOne('dcim.device', { filters: { serial: 'FOC1234' }, omit: ['config_context'] });
   */
  findOne<
    T extends TypeName<S>,
    const F extends Filters<S, T> | object = Filters<S, T>,
    K extends PropertyKey = never,
    Brief extends Briefness<S> = false,
    const I extends object = never,
    O extends PropertyKey = never,
  >(
    type: T,
    options?: OneOptions<S, T, F, K, Brief, I, O>,
  ): Promise<RowOf<S, T, K, Brief, Defer<I>, Defer<O>> | undefined>;

  /**
   * How many objects match.
   *
   * @example
   * const unowned = await netbox.count('dcim.device', { filters: { tenant_id: 'null' } });
   */
  count<T extends TypeName<S>, const F extends Filters<S, T> | object = Filters<S, T>>(
    type: T,
    options?: ConditionOptions<S, T, F> & WarningOption,
  ): Promise<number>;

  /**
   * The steps that `getAll` or `groupBy` would take for these options, in words. It makes the same checks, and reads no
   * answer. In place of `fields` it takes dotted `columns`.
   *
   * @example
   * const { steps } = await netbox.explain('dcim.interface', { filters: { device: { role: 'router' } } });
   */
  explain<
    T extends TypeName<S>,
    const F extends Filters<S, T> | object = Filters<S, T>,
    const I extends object = never,
    K extends PropertyKey = never,
    Order extends string = never,
    By extends string = never,
    Sum extends string = never,
    Min extends string = never,
    Max extends string = never,
    Avg extends string = never,
    Distinct extends string = never,
    List extends string = never,
    const Counts extends object = never,
  >(
    type: T,
    options?: ConditionOptions<S, T, F> &
      ShapeOptions<S, T, K, Briefness<S>> &
      IncludeOption<S, T, I> &
      OmitOption<S, T, Field<S, T>> &
      OrderOption<S, T, Order> &
      GroupOptions<S, T, By, Sum, Min, Max, Avg, Distinct, List, Counts> & { columns?: readonly string[] | undefined },
  ): Promise<Explanation>;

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
    Avg extends string = never,
    Distinct extends string = never,
    List extends string = never,
    const Counts extends object = never,
  >(
    type: T,
    options?: ConditionOptions<S, T, F> &
      GroupOptions<S, T, By, Sum, Min, Max, Avg, Distinct, List, Counts> &
      GroupPageOptions<S, GroupOf<S, T, By, Sum, Min, Max, Avg, Distinct, List, Counts>> &
      Pick<WholeReadOptions, 'onProgress'> &
      StepOption,
  ): Promise<Groups<GroupOf<S, T, By, Sum, Min, Max, Avg, Distinct, List, Counts>>>;

  /**
   * The object with this id; `not_found` if it is missing, or hidden from the token.
   *
   * @example
   * const device = await netbox.getById('dcim.device', 1, { include: { interfaces: { fields: ['name'] } } });
   */
  getById<
    T extends TypeName<S>,
    K extends PropertyKey = never,
    Brief extends Briefness<S> = false,
    const I extends object = never,
    O extends PropertyKey = never,
  >(
    type: T,
    id: IdOf<S, T>,
    options?: ShapeOptions<S, T, K, Brief> &
      IncludeOption<S, T, I> &
      OmitOption<S, T, O> &
      LimitsOption &
      SignalOption &
      WarningOption,
  ): Promise<RowOf<S, T, K, Brief, Defer<I>, Defer<O>>>;

  /**
   * One page of the change log, newest first: of one object or type, by filters, or both.
   *
   * @example
   * const { results } = await netbox.changelogs({ objectType: 'dcim.device', objectId: 1 });
   */
  changelogs<
    const F extends Filters<S, Change<S>> | object = Filters<S, Change<S>>,
    K extends PropertyKey = never,
    Brief extends Briefness<S> = false,
    const I extends object = never,
    O extends PropertyKey = never,
    Order extends string = never,
  >(
    options?: ListOptions<S, Change<S>, F, K, Brief, I, O, Order> & Subject<S>,
  ): Promise<Page<RowOf<S, Change<S>, K, Brief, Defer<I>, Defer<O>>>>;

  /**
   * Every logged change since a cursor, each once, with the next cursor. `cursor_expired` says to start again. It needs
   * NetBox.
   *
   * @example
   * const { cursor } = await netbox.changes();
   * const { changes } = await netbox.changes({ cursor, objectType: 'dcim.device' });
   */
  changes<K extends PropertyKey = never, Brief extends Briefness<S> = false, const I extends object = never>(
    options?: ChangesOptions<TypeName<S>> & ShapeOptions<S, Change<S>, K, Brief> & IncludeOption<S, Change<S>, I>,
  ): Promise<Changes<RowOf<S, Change<S>, K, Brief, Defer<I>>>>;

  /**
   * Reads as `getAll` does, and keeps the answer current. A refresh reads only what the change log shows to be needed.
   *
   * @example
   * const watch = await netbox.watch('ipam.ipaddress', { fields: ['address', 'dns_name'] });
   * const { added, changed, removed } = await watch.refresh();
   */
  watch<
    T extends TypeName<S>,
    const F extends Filters<S, T> | object = Filters<S, T>,
    K extends PropertyKey = never,
    Brief extends Briefness<S> = false,
    const I extends object = never,
    O extends PropertyKey = never,
    Order extends string = never,
  >(
    type: T,
    options?: WatchedOptions<S, T, F, K, Brief, I, O, Order>,
  ): Promise<Watch<RowOf<S, T, K, Brief, Defer<I>, Defer<O>>>>;

  /**
   * The links of the devices that match, and whatever those lead to.
   *
   * @example
   * const { nodes, links } = await netbox.topology({ devices: { site: 'ams1' }, kind: 'power' });
   */
  topology<const F extends Filters<S, 'dcim.device'> | object = Filters<S, 'dcim.device'>>(
    options?: TopologyOptions & {
      /** Conditions, as in `filters`. Default: every device. */
      devices?: Checked<S, 'dcim.device', F>;
    },
  ): Promise<Topology<Trait<S, 'id'>>>;

  /**
   * What goes with some devices, power panels or feeds, circuits or cables: links, power, child devices and VMs.
   *
   * @example
   * const { devices } = await netbox.impact('dcim.powerfeed', [1]);
   * const dark = devices.filter(({ power }) => power === 'lost');
   */
  impact(
    type: ImpactType<S>,
    ids: Trait<S, 'id'> | readonly Trait<S, 'id'>[],
    options?: CablingOptions,
  ): Promise<Impact<Trait<S, 'id'>>>;

  /**
   * Looks for a piece of text in several types at once. It fails if any type does, unless `partial` is set.
   *
   * @example
   * const { results } = await netbox.search('Dunder', { fields: ['id', 'display'] });
   */
  search<
    T extends TypeName<S> = DefaultSearchType<S> & TypeName<S>,
    K extends FieldOfAny<S, [DefaultSearchType<S>] extends [T] ? T | (FurtherSearchType<S> & TypeName<S>) : T> = never,
    Brief extends Briefness<S> = false,
    MayFail extends boolean = false,
  >(
    query: string,
    options?: BriefOption<Brief> &
      SignalOption & {
        /** Only these fields, which narrows the result type. */
        fields?: readonly K[] | undefined;
        /** Default: devices, sites (on Nautobot, locations), addresses, interfaces, racks, VLANs, circuits, VMs, tenants, providers and manufacturers; and, where the token may view them, prefixes, regions, locations and more. */
        objectTypes?: readonly T[] | undefined;
        /** The most rows of each type. Default: 10. */
        limit?: number | undefined;
        /** Lists the types that fail in `failures` instead of throwing. */
        partial?: MayFail | undefined;
      },
  ): Promise<SearchResult<S, T, K, Brief, MayFail>>;

  /**
   * How full each matching prefix, aggregate, IP range, VLAN group or rack is, by the server's rules, fullest first.
   * On Nautobot, prefixes and racks.
   *
   * @example
   * const { results } = await netbox.utilization('ipam.prefix', { filters: { status: 'active' }, limit: 5 });
   * for (const { display, percent, free } of results) console.log(display, percent, free);
   *
   * await netbox.utilization('dcim.rack', { filters: { site: 'ams1' }, measure: 'power' });
   */
  utilization<
    T extends UtilizationType<S>,
    const F extends Filters<S, T> | object = Filters<S, T>,
    K extends PropertyKey = never,
    const I extends object = never,
  >(
    type: T,
    options?: UtilizationOptions<S, T, F, K, I>,
  ): Promise<UtilizationList<AmountOf<S, T>, Trait<S, 'id'>, AddedFields<S, T, K, I>>>;

  /**
   * Reads what the server works out below one object: a cable trace, a rack's elevation, free addresses.
   *
   * @example
   * const free = await netbox.getRelated('ipam.prefix', 1, 'available-ips', { limit: 5 });
   */
  getRelated: RelatedMethod<S>;

  /**
   * A type's fields, filters, choices, custom fields and notes, as the server has them.
   *
   * @example
   * const { filters, relations } = await netbox.describe('dcim.device');
   */
  describe(type: TypeName<S>, options?: SignalOption & { brief?: boolean | undefined }): Promise<TypeDescription>;

  /**
   * The labels of the types that this client can read, or of those with some field or filter.
   *
   * @example
   * const owned = netbox.objectTypes({ withField: 'tenant' });
   */
  objectTypes(query?: TypeQuery): (keyof S['types'] & string)[];

  /**
   * The server's version, plugins and workers.
   *
   * @example
   * const { version } = await netbox.status();
   */
  status(options?: SignalOption): Promise<Trait<S, 'status', NetBoxStatus>>;

  /**
   * A client for another token. It shares schemas and connections, and nothing that a token's rights decide.
   *
   * @example
   * const theirs = await netbox.withToken('0123abcd').count('dcim.device');
   */
  withToken(token: string): Client<S>;

  /**
   * Closes the connections that this client opened.
   *
   * @example
   * await netbox.close();
   */
  close(): Promise<void>;
}
