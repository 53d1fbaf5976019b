import type { Progress, StepOption } from '../../engine/backend.js';
import type { Defer } from './checked.js';
import type { IncludeOption } from './include.js';
import type { ConditionOptions, ShapeOptions } from './options.js';
import type { RowOf } from './results.js';
import type { LabelOf, SchemaShape, TypeName } from './schema.js';
import type { OneOrMore, Sort } from './shape.js';
import type { Trait, Traits } from './traits.js';

/** Only these can be too large for a number: an IP range holds at most 2³² addresses. */
type Network = 'ipam.prefix' | 'ipam.aggregate';
type Measured = Traits['measured'];

/** The types that have a utilization, by label or endpoint spelling. A loosely typed client takes any name. */
export type UtilizationType<S extends SchemaShape> =
  string extends TypeName<S>
    ? string
    :
        | (Trait<S, 'measured'> & string)
        | ({ [A in keyof S['aliases']]: S['aliases'][A] extends Trait<S, 'measured'> ? A : never }[keyof S['aliases']] &
            string);

/** The answer of `utilization`. */
export interface UtilizationList<Amount = AddressCount, Id = number, Fields = unknown> {
  /** In the order of `ordering`, then fullest first, then by id. */
  results: (Utilization<Amount, Id> & Fields)[];
  /** How many objects match and reach `minPercent`, whatever the `limit`. */
  count: number;
  /** The `offset` of the next page; null on the last. */
  nextOffset: number | null;
  warnings: string[];
}

export interface UtilizationSettings<Name> extends StepOption {
  /** What to measure. A rack has `power` too. Default: `space`. */
  measure?: Name | undefined;
  /** Only objects that are at least this full, such as 80. */
  minPercent?: number | undefined;
  /** Figures to sort by, such as `'-free'`. Default: fullest first. */
  ordering?: OneOrMore<Sort<keyof Figure>> | undefined;
  /** The most results. Every match is measured all the same. Default: all. */
  limit?: number | undefined;
  /** The results to skip, such as the last page's `nextOffset`. */
  offset?: number | undefined;
  /** Called after each page, with the rows of all the call's reads together. */
  onProgress?: ((progress: Progress) => void) | undefined;
}

type MeasureName<S, Label> = Label extends Exclude<Measured, 'dcim.rack'> ? 'space' : Trait<S, 'rackMeasure'>;

export interface UtilizationOptions<S extends SchemaShape, T, F, K, I>
  extends ConditionOptions<S, T, F>,
    Pick<ShapeOptions<S, T, K, never>, 'fields'>,
    IncludeOption<S, T, I>,
    UtilizationSettings<MeasureName<S, LabelOf<S, T>>> {}

/** What `fields` and `include` add to each result. */
export type AddedFields<S extends SchemaShape, T, K, I> = [K | I] extends [never]
  ? unknown
  : Omit<RowOf<S, T, K | 'id', false, Defer<I>>, keyof Utilization>;

/** What `used`, `size` and `free` are for a type. */
export type AmountOf<S extends SchemaShape, T> =
  LabelOf<S, T> extends Exclude<Measured, Network> ? number : AddressCount;

/**
 * An exact count of addresses: a number, or its decimal digits where a number would lose some, as in an IPv6 /64.
 * `BigInt(count)` takes both forms, and both survive `JSON.stringify`.
 */
export type AddressCount = number | `${bigint}`;

/** How full one object is. */
export interface Figure<Amount = AddressCount> {
  /** By the server's own rules. Only a rack's power and a VLAN group can pass 100. */
  percent: number;
  /** In addresses, VLAN ids, rack units or volt-amperes. */
  used: Amount;
  size: Amount;
  /** `size` less `used`, and never below 0. */
  free: Amount;
}

/** One object, and how full it is. */
export interface Utilization<Amount = AddressCount, Id = number> extends Figure<Amount> {
  id: Id;
  display: string;
}
