import type { IdOf, PartOf, SchemaShape, TypeName } from './schema.js';
import type { Trait } from './traits.js';

/** An object inside a related read, with the other fields of its brief form. */
export interface NestedObject {
  id: number;
  url: string;
  display: string;
  [field: string]: unknown;
}

/** A port, an interface, a circuit termination, a cable or whatever else lies on a cable path. */
export interface PathNode extends NestedObject {
  /** Its label, such as `dcim.frontport`; null for a type that the schema does not list. */
  objectType: string | null;
  name?: string;
  device?: NestedObject & { name: string | null };
}

/** The cable of a {@link TraceHop}, or its wireless link. */
export interface TracedCable {
  id: number;
  url: string;
  status: string;
  description: string;
  type?: string | null;
  label?: string;
  color?: string;
  length?: number | null;
  length_unit?: string | null;
}

/** One segment of a cable trace. */
export interface TraceHop {
  near: PathNode[];
  /** Null where no cable is attached, and on the way into a site or a provider network. */
  cable: TracedCable | null;
  /** Empty at a dead end. */
  far: PathNode[];
}

/** A cable path that passes through a port. */
export interface CablePath {
  id: number;
  /** Each step holds the objects that lie side by side there. */
  path: PathNode[][];
  is_active: boolean;
  is_complete: boolean;
  is_split: boolean;
}

/** Half a unit on one face of a rack. */
export interface RackUnit {
  /** The position, such as 10.5. */
  id: number;
  name: string;
  display: string;
  face: { value: 'front' | 'rear'; label: string };
  /** Null too for a device that the token may not see; `occupied` still tells. */
  device: (NestedObject & { name: string | null }) | null;
  occupied: boolean;
  /** A reservation holds this unit, with or without a device in it. Null if the token may not view reservations. */
  reserved: boolean | null;
}

/** What each related read lists. */
export interface RelatedRows {
  trace: TraceHop;
  paths: CablePath;
  elevation: RackUnit;
  choices: { id: string; display: string };
  'available-ips': { family: 4 | 6; address: string; vrf: NestedObject | null };
  'available-prefixes': { family: 4 | 6; prefix: string; vrf: NestedObject | null };
  'available-vlans': { vid: number; group: NestedObject };
  'available-asns': { asn: number; rir: NestedObject };
}

/** A cable trace. */
export interface Trace extends RelatedList<TraceHop> {
  /** The path reaches an endpoint, and all its cables are connected. The hops of a dead end look like any others. */
  reachable: boolean;
}

/** The answer to the related read `A`; a plugin's own reads list `unknown`. */
export type Related<A> = A extends 'trace'
  ? Trace
  : RelatedList<A extends keyof RelatedRows ? RelatedRows[A] : unknown>;

/** The same on the product that `S` is for, whose trait `related` has the answer to each read. */
type RelatedOn<S, A, Answers = Trait<S, 'related', never>> = [Answers] extends [never]
  ? Related<A>
  : A extends keyof Answers
    ? Answers[A]
    : RelatedList;

/** Options of `getRelated`. */
export interface RelatedOptions {
  /** The most results of an `available-*` read; the others are always whole. Default: 1,000. */
  limit?: number | undefined;
  /** For `available-prefixes`: the free blocks of this length, such as 28, in the order of their addresses. */
  prefixLength?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** Reads what the server works out below one object: a cable trace, a rack's elevation, free addresses. */
export type RelatedMethod<S extends SchemaShape> = <T extends TypeName<S>, A extends PartOf<S, T, 'actions'>>(
  type: T,
  id: IdOf<S, T>,
  related: A,
  options?: RelatedOptions,
) => Promise<RelatedOn<S, A>>;

/** The answer to a related read. */
export interface RelatedList<Item = unknown> {
  results: Item[];
  /** There are more, or the server's own limit was reached so that there may be. Only `available-*` is ever cut. */
  truncated: boolean;
  warnings: string[];
}
