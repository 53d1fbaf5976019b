import type { Remedy } from '@netbox-ts/catalog';
import type { NetBoxError } from '../../base/netbox-error.js';
import type { Including } from './include.js';
import type { ValueAt } from './path-end.js';
import type { AnyRow, FarEndsOf, IsLive, KeysOf, PartOf, SchemaShape, Selectable } from './schema.js';

/** One page of a list. */
export interface Page<Item> {
  /** How many rows match in all, of those that the token may see. */
  count: number;
  results: Item[];
  /** The `offset` of the next page; null on the last. */
  nextOffset: number | null;
  /** Meanings of this read that are true but may surprise. */
  warnings: string[];
  /** The methods that `warnings` advise, if any. */
  remedies?: Remedy[];
}

/** A type that a partial search could not ask. */
export interface SearchFailure {
  objectType: string;
  error: NetBoxError;
}

/** A row of type `T`: the fields and paths `K`, or else the brief or the whole row; with what `I` includes, and without `O`. */
export type RowOf<S extends SchemaShape, T, K, Brief, I = never, O = never> = [I | O] extends [never]
  ? OwnRow<S, T, K, Brief>
  : Including<
      S,
      T,
      Selectable<S, T>,
      [O] extends [never] ? K : Exclude<keyof PartOf<S, T, 'object'>, O>,
      [I] extends [never] ? unknown : I
    >;

/** The same row. In a function that is generic in the object type, this tells the checker that it has the keys `K`. */
type WithKeys<S extends SchemaShape, Row, K extends PropertyKey> =
  IsLive<S> extends true ? Row : [Row] extends [infer Known extends Asked<S, K>] ? Known : never;

type Asked<S extends SchemaShape, K extends PropertyKey> = {
  [P in K]: P extends keyof AnyRow<S> ? AnyRow<S>[P] : unknown;
};

type OwnRow<S extends SchemaShape, T, K, Brief> = [K] extends [never]
  ? Brief extends true
    ? PartOf<S, T, 'brief'>
    : PartOf<S, T, 'object'>
  : WithKeys<S, Chosen<S, T, K>, K & PropertyKey>;

type Chosen<S extends SchemaShape, T, K> = [K] extends [KeysOf<Selectable<S, T>>]
  ? OwnFields<S, T, K>
  : Merged<OwnFields<S, T, K> & { [P in Exclude<K, KeysOf<Selectable<S, T>>> & string]: ValueAt<S, T, P> }>;

// The `& {}` makes an editor show the row's fields instead of this alias.
type Merged<Row> = { [P in keyof Row]: Row[P] } & {};

type OwnFields<S extends SchemaShape, T, K> = T extends unknown
  ? [Extract<K, `${FarList}_type`>] extends [never]
    ? Selected<Selectable<S, T>, K>
    : WithEnds<
        Selectable<S, T>,
        K,
        Narrowed<FarEndsOf<S, T>, 'link_peers', K> & Narrowed<FarEndsOf<S, T>, 'connected_endpoints', K>
      >
  : never;

type FarList = 'link_peers' | 'connected_endpoints';

/** These narrow only where they are selected, since both together would make every port a union of a hundred forms. */
type Narrowed<Ends, List extends FarList, K> = [List | `${List}_type`, List] extends [K, keyof Ends]
  ? Ends[List & keyof Ends]
  : unknown;

/** `Extract` lets a generic helper return the row as a whole one. */
type WithEnds<Whole, K, Ends> = Ends extends unknown
  ? { [P in K & keyof Whole]-?: P extends keyof Ends ? Extract<Ends[P], Whole[P]> : Whole[P] }
  : never;

/** A row with a generic relation is a union, which is worth keeping only where a field that names a type is selected. */
type Selected<Whole, K> = [Extract<K, `${string}_type`>] extends [never]
  ? { [P in K & keyof Whole]-?: Whole[P] }
  : EachSelected<Whole, K>;

type EachSelected<Whole, K> = Whole extends unknown ? { [P in K & keyof Whole]-?: Whole[P] } : never;

/** What a NetBox says about itself. */
export interface NetBoxStatus {
  /** Such as `4.3.3`. */
  version: string;
  /** With the build's own suffix, such as `4.3.3-Docker-3.3.0`. */
  fullVersion: string;
  /** Reported from NetBox 4.4. */
  hostname: string | null;
  /** Plugin versions by name. */
  plugins: Record<string, string>;
  /** Django application versions by name. */
  installedApps: Record<string, string>;
  djangoVersion: string;
  pythonVersion: string;
  /** The workers that run background jobs. */
  workersRunning: number;
}

/** How a read would be answered. */
export interface Explanation {
  /** Sentences for people, in order; they may be reworded. "Step 2" in one of them is the second. */
  steps: string[];
}
