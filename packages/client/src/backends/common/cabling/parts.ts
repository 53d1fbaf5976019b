import { type Id, isRecord, type Row } from '../../../base/records.js';
import type { LinkKind, Reference } from '../../../methods/types/cabling.js';

/* The parts of a cable plant, in one form for both products. */

export const DEVICE = 'dcim.device';
export const CABLE = 'dcim.cable';
export const INTERFACE = 'dcim.interface';
export const FRONT = 'dcim.frontport';
export const REAR = 'dcim.rearport';
export const INLET = 'dcim.powerport';
export const OUTLET = 'dcim.poweroutlet';
export const FEED = 'dcim.powerfeed';
export const PANEL = 'dcim.powerpanel';
export const CIRCUIT = 'circuits.circuit';
export const TERMINATION = 'circuits.circuittermination';
export const MACHINE = 'virtualization.virtualmachine';
export const CLUSTER = 'virtualization.cluster';

/** The ports of a device at which paths of each kind begin. */
export const ENDPOINTS: Readonly<Record<LinkKind, readonly string[]>> = {
  data: [INTERFACE],
  console: ['dcim.consoleport', 'dcim.consoleserverport'],
  power: [INLET, OUTLET],
};

export type Ref = Reference<Id>;

/** Whatever a cable can be plugged into. */
export interface Port extends Ref {
  readonly owner: Ref;
  readonly row: Row;
}

export type Side = 'a' | 'b';

export interface Plug extends Ref {
  readonly side: Side;
  /** Which of the side's connectors it has. All plugs of a side share one, unless the cable has lanes. */
  readonly connector: number;
}

/** One way through a cable: a connector and a position in it, on each side. */
export type Lane = Readonly<Record<Side, readonly [connector: number, position: number]>>;

export interface Cable {
  readonly id: Id;
  /** In lower case. */
  readonly status: string;
  readonly plugs: readonly Plug[];
  readonly lanes: readonly Lane[] | undefined;
}

/** A position of a front port, and the rear port's that it is wired to. */
export interface Wire {
  readonly position: number;
  readonly rear: Id;
  readonly rearPosition: number;
}

export function keyOf({ type, id }: Ref): string {
  return `${type} ${id}`;
}

export function distinct<T extends Ref>(all: readonly T[]): T[] {
  return [...new Map(all.map((each) => [keyOf(each), each])).values()];
}

/** The id in a field that holds a nested object, a bare id or null. */
export function idIn(value: unknown): Id | undefined {
  return ((isRecord(value) ? value.id : value) ?? undefined) as Id | undefined;
}

export function otherSide(side: Side): Side {
  return side === 'a' ? 'b' : 'a';
}

export function kindOf({ type }: Ref): LinkKind {
  return type.startsWith('dcim.power') ? 'power' : type.startsWith('dcim.console') ? 'console' : 'data';
}

export function passesOn({ type }: Ref): boolean {
  return type === FRONT || type === REAR || type === TERMINATION;
}

export function positionsOf({ row }: Port): number {
  return Number(row.positions ?? 1);
}

export function wiresOf({ row }: Port): Wire[] {
  return ((row.rear_ports as Row[] | undefined) ?? [row]).map(({ position = 1, rear_port, rear_port_position }) => ({
    position: Number(position),
    rear: idIn(rear_port) as Id,
    rearPosition: Number(rear_port_position),
  }));
}

/** The plug that a port has in its cable. A channel of an interface goes through its parent's. */
export function plugOf({ plugs }: Cable, { type, id, row }: Port): Plug | undefined {
  const own = row.channel_id ? idIn(row.parent) : id;
  return plugs.find((plug) => plug.type === type && plug.id === own);
}

export async function flatAll<T, U>(items: Iterable<T>, work: (item: T) => Promise<readonly U[]>): Promise<U[]> {
  return (await Promise.all([...items].map(work))).flat();
}
