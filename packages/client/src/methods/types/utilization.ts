import type { Progress, StepOption } from '../../engine/backend.js';
import type { ConditionOptions } from './options.js';
import type { LabelOf, SchemaShape, TypeName } from './schema.js';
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
export interface UtilizationList<Amount = AddressCount, Id = number> {
  /** Fullest first, and by id where they are equally full. */
  results: Utilization<Amount, Id>[];
  /** How many objects match and were measured, whatever the `limit`. */
  count: number;
  warnings: string[];
}

export interface UtilizationSettings<Name> extends StepOption {
  /** What to measure. A rack has `power` too. Default: `space`. */
  measure?: Name | undefined;
  /** Only the fullest so many. Default: all. */
  limit?: number | undefined;
  /** Called after each page, with the rows of all the call's reads together. */
  onProgress?: ((progress: Progress) => void) | undefined;
}

type MeasureName<S, Label> = Label extends Exclude<Measured, 'dcim.rack'> ? 'space' : Trait<S, 'rackMeasure'>;

export interface UtilizationOptions<S extends SchemaShape, T, F>
  extends ConditionOptions<S, T, F>,
    UtilizationSettings<MeasureName<S, LabelOf<S, T>>> {}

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
