import type { Progress, StepOption } from '../../engine/backend.js';
import type { LimitsOption, SignalOption } from './options.js';
import type { LabelOf, SchemaShape, TypeName } from './schema.js';

type Failing = 'dcim.device' | 'dcim.powerpanel' | 'dcim.powerfeed' | 'circuits.circuit' | 'dcim.cable';

/** The types that `impact` takes, by label or endpoint spelling. A loosely typed client takes any name. */
export type ImpactType<S extends SchemaShape, Name = TypeName<S>> = string extends Name
  ? string
  : Name extends unknown
    ? LabelOf<S, Name> extends Failing
      ? Name
      : never
    : never;

export interface CablingOptions extends SignalOption, LimitsOption, StepOption {
  /** Told the number of rows that have been read so far. */
  onProgress?: ((progress: Progress) => void) | undefined;
}

export type LinkKind = 'data' | 'power' | 'console';

export interface TopologyOptions extends CablingOptions {
  /** Default: `data`. */
  kind?: LinkKind | undefined;
  /** `paths`, the default, goes end to end through patch panels and circuits. `cables` has a link for each cable. */
  view?: 'paths' | 'cables' | undefined;
}

export interface Reference<Id = number> {
  /** A label, such as `dcim.device`. */
  type: string;
  id: Id;
}

export interface Named<Id = number> extends Reference<Id> {
  name: string;
}

/** A port, a power feed, a circuit's termination or a provider network. */
export interface LinkEnd<Id = number> extends Named<Id> {
  /** Its device, power panel or circuit. A provider network is its own node. */
  node: Named<Id>;
}

/** A connection between ports. */
export interface Link<Id = number> {
  kind: LinkKind;
  a: LinkEnd<Id>[];
  /** Empty unless `end` is `complete`. */
  b: LinkEnd<Id>[];
  /** An `open` path ends nowhere, a `split` one cannot tell which way to go, and a `loop` comes round to itself. */
  end: 'complete' | 'open' | 'split' | 'loop';
  /** Where a path that is not complete stops. */
  stopsAt: LinkEnd<Id>[];
  /** From `a` to `b`. */
  cables: Id[];
  wirelessLink: Id | null;
  /** The patch panels and circuits on the way. */
  via: Named<Id>[];
  /** `connected`, or else the status of the first cable that is not, in lower case, such as `planned`. */
  status: string;
  /** A cable on the way fans out to more connectors than it starts with. */
  isBreakout: boolean;
  /** A cable on the way can carry several paths: it has several positions or connectors at both ends. */
  isTrunk: boolean;
}

/** Something that links end at: a device, a power panel, a circuit or a provider network. */
export interface TopologyNode<Id = number> extends Named<Id> {
  /** It meets the conditions, and is not only a neighbour. */
  matches: boolean;
  /** On Nautobot, the location. */
  site: { id: Id; name: string } | null;
  rack: { id: Id; name: string } | null;
  /** The colour is six hexadecimal digits, or null if the token may not view the role. */
  role: { id: Id; name: string; color: string | null } | null;
}

/** The answer of `topology`. */
export interface Topology<Id = number> {
  nodes: TopologyNode<Id>[];
  links: Link<Id>[];
  warnings: string[];
}

/**
 * `lost`: no supply is left. `degraded`: it has fewer than before. `kept`: it has them all. `unknown`: no cabled power
 * port leads to a supply, so nothing tells.
 */
export type Power = 'lost' | 'degraded' | 'kept' | 'unknown';

/** A device that a failure reaches. */
export interface AffectedDevice<Id = number> {
  id: Id;
  name: string;
  power: Power;
  /** It has lost power, or lies in a bay of a device that is down. */
  isDown: boolean;
  /** How many of its data and console links break. */
  linksLost: number;
  /** What brings the failure to it: the object that it draws power from, lies in, shares a rack with or is linked to. */
  cause: Reference<Id> & { by: 'power' | 'bay' | 'rack' | 'link' };
}

/** A virtual machine that a failure reaches. */
export interface AffectedMachine<Id = number> {
  id: Id;
  name: string;
  /** `unknown` also where it is pinned to no host, and only some hosts of its cluster go down. */
  power: Exclude<Power, 'kept'>;
  /** The device that it is pinned to, or else those hosts of its cluster that the failure reaches. */
  hosts: Id[];
}

/** The answer of `impact`. */
export interface Impact<Id = number> {
  /** What fails. The other lists leave these out. */
  subjects: Named<Id>[];
  /** The links that break, of every kind. */
  links: Link<Id>[];
  devices: AffectedDevice<Id>[];
  virtualMachines: AffectedMachine<Id>[];
  /** What the answer assumes, as sentences for people. */
  restsOn: string[];
  warnings: string[];
}
