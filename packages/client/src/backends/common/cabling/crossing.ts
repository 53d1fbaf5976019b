import type { Id } from '../../../base/records.js';
import {
  type Cable,
  distinct,
  FRONT,
  flatAll,
  INTERFACE,
  idIn,
  otherSide,
  type Plug,
  type Port,
  plugOf,
  positionsOf,
  REAR,
  TERMINATION,
  wiresOf,
} from './parts.js';
import type { Plant } from './plant.js';

/*
 * The single steps of a path: along a cable, and through a patch panel. They keep to the rules of the server's own trace.
 * Where several paths share a rear port or a cable, a path remembers the positions by which it came in, and leaves by the
 * same ones. Such places can lie within each other, so the positions are a stack.
 */

export type Stack = readonly (readonly number[])[];

/** Where a path has got to. It can be at several ports, as a pair of fibres is. */
export interface Place {
  readonly ports: readonly Port[];
  readonly stack: Stack;
}

export interface Plugged {
  readonly port: Port;
  readonly cable: Cable;
}

/** The places at the far ends of these ports' cables. `isStart` says that the path begins at the ports. */
export async function alongCables(
  plant: Plant,
  near: readonly Plugged[],
  stack: Stack,
  isStart: boolean,
): Promise<Place[] | 'split'> {
  const ports = (plugs: readonly Plug[]): Promise<Port[]> =>
    Promise.all(distinct(plugs).map((plug) => plant.port(plug)));
  const [first] = near as [Plugged];
  if (!first.cable.lanes) return [{ ports: await ports(near.flatMap((each) => opposite(each))), stack }];
  if (plant.rules.carriesPositions) return [await byPositions(plant, near, stack, isStart)];
  const connectors = [...new Set(lanesAt(first).map(({ far }) => far[0]))];
  if (connectors.length > 1 && !isStart) return 'split';
  const lanes = connectors.map((connector) => opposite(first).filter((plug) => plug.connector === connector));
  const used = lanes.filter(({ length }) => length > 0);
  return Promise.all((used.length > 0 ? used : [[]]).map(async (plugs) => ({ ports: await ports(plugs), stack })));
}

function opposite({ port, cable }: Plugged): Plug[] {
  const own = plugOf(cable, port);
  return cable.plugs.filter(({ side }) => own && side !== own.side);
}

/** The lanes of a port's connector, as seen from it. */
function lanesAt({ port, cable }: Plugged): { position: number; far: readonly [number, number] }[] {
  const own = plugOf(cable, port);
  const lanes = own ? (cable.lanes ?? []).filter((lane) => lane[own.side][0] === own.connector) : [];
  const all = lanes.map((lane) => ({
    position: lane[(own as Plug).side][1],
    far: lane[otherSide((own as Plug).side)],
  }));
  return port.row.channel_id ? all.filter(({ position }) => position === port.row.channel_id) : all;
}

async function byPositions(plant: Plant, near: readonly Plugged[], stack: Stack, isStart: boolean): Promise<Place> {
  const lanes = near.flatMap((each) => lanesAt(each).map((lane) => ({ ...lane, from: each })));
  const wanted = isStart || stack.length === 0 ? lanes.map(({ position }) => position) : [...(stack.at(-1) ?? [])];
  const taken = lanes.filter(({ position }) => wanted.includes(position) && wanted.splice(wanted.indexOf(position), 1));
  const ports = await flatAll(taken, async ({ from, far: [connector, position] }) => {
    const plug = opposite(from).find((each) => each.connector === connector);
    const port = plug && (await plant.port(plug));
    return port?.row.channels
      ? (await channelsOf(plant, port)).filter(({ row }) => row.channel_id === position)
      : port
        ? [port]
        : [];
  });
  return { ports: distinct(ports), stack: [...stack.slice(0, -1), taken.map(({ far }) => far[1])] };
}

/** An interface that has channels is no end of a path. Each of them is. */
export async function channelsOf(plant: Plant, port: Port): Promise<Port[]> {
  return (await plant.portsOf(port.owner, INTERFACE)).filter(
    ({ row }) => row.channel_id && idIn(row.parent) === port.id,
  );
}

/** The place on the other side of a patch panel. */
export async function throughPanel(plant: Plant, { ports, stack }: Place): Promise<Place | 'split'> {
  const { pairsRearPorts } = plant.rules;
  const [first] = ports as [Port];
  const isFront = first.type === FRONT;
  const arePaired = !isFront && pairsRearPorts && ports.length > 1;
  if (positionsOf(first) > 1 && stack.length === 0) return 'split';
  const positions = positionsOf(first) > 1 || arePaired ? stack.at(-1) : undefined;
  const rest = positions ? stack.slice(0, -1) : stack;
  // Rear ports side by side take the positions in reverse.
  const takes = (at: number, position: number): boolean =>
    !positions || (arePaired ? positions.at(-1 - at) === position : positions.includes(position));

  const crossings = await flatAll(ports.entries(), async ([at, port]) => {
    if (isFront) {
      const wires = wiresOf(port).filter(({ position }) => takes(at, position));
      return Promise.all(
        wires.map(async ({ rear, rearPosition }) => ({
          port: await plant.port({ type: REAR, id: rear }),
          position: rearPosition,
        })),
      );
    }
    return (await plant.portsOf(port.owner, FRONT)).flatMap((front) =>
      wiresOf(front).flatMap(({ rear, rearPosition, position }) =>
        rear === port.id && takes(at, rearPosition) ? { port: front, position } : [],
      ),
    );
  });
  const next = distinct(crossings.map(({ port }) => port));
  const remembers = next.some((port) => positionsOf(port) > 1) || (isFront && pairsRearPorts && next.length > 1);
  return { ports: next, stack: remembers ? [...rest, crossings.map(({ position }) => position)] : rest };
}

/** The terminations at the other side of these ones' circuits. */
export function throughCircuit(plant: Plant, ports: readonly Port[]): Promise<Port[]> {
  return flatAll(ports, async ({ owner, id }) =>
    (await plant.portsOf(owner, TERMINATION)).filter((other) => other.id !== id),
  );
}

/** Every port that one which passes paths on is joined to, by its cable or inside its panel or circuit. */
export async function aroundPort(plant: Plant, port: Port): Promise<Port[]> {
  const wiredTo = (front: Port): Id[] => wiresOf(front).map(({ rear }) => rear);
  const inside = async (): Promise<Port[]> => {
    if (port.type === TERMINATION) return throughCircuit(plant, [port]);
    if (port.type === FRONT) return Promise.all(wiredTo(port).map((id) => plant.port({ type: REAR, id })));
    return (await plant.portsOf(port.owner, FRONT)).filter((front) => wiredTo(front).includes(port.id));
  };
  const [wired, cable] = await Promise.all([inside(), plant.cableAt(port)]);
  return [...wired, ...(await Promise.all((cable?.plugs ?? []).map((plug) => plant.port(plug))))];
}
