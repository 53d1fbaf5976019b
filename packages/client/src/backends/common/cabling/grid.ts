import type { Id } from '../../../base/records.js';
import type { Power } from '../../../methods/types/cabling.js';
import { CABLE, FEED, flatAll, INLET, idIn, keyOf, OUTLET, PANEL, type Port, plugOf, type Ref } from './parts.js';
import type { Plant } from './plant.js';

/** A place that power passes. It is live if it is a source, or if any of those before it is. */
interface Junction {
  readonly port: Port;
  readonly from: readonly Port[];
  /** It carries nothing once one of these has failed. */
  readonly needs: readonly string[];
  readonly isSource: boolean;
}

/** The keys of what is out. */
type Failed = Pick<ReadonlySet<string>, 'has'>;

/** The statuses in which a feed or an outlet carries power. An outlet may have none. */
const WORKING = ['active', 'enabled', undefined];

/** Where some power ports get their power from. Once it is read, its answers need no I/O. */
export class Grid {
  readonly #junctions = new Map<string, Junction>();

  /** Reads everything upstream of these ports. */
  async add(plant: Plant, ports: readonly Port[]): Promise<void> {
    for (let level = ports; level.length > 0; ) {
      const fresh = new Map(
        level.filter((port) => !this.#junctions.has(keyOf(port))).map((port) => [keyOf(port), port]),
      );
      const junctions = await Promise.all([...fresh.values()].map((port) => junctionAt(plant, port)));
      for (const junction of junctions) this.#junctions.set(keyOf(junction.port), junction);
      level = junctions.flatMap(({ from }) => from);
    }
  }

  /** The sources that reach a port while these things are out. A ring of PDUs is no source. */
  sourcesOf(port: Ref, failed: Failed = new Set()): Port[] {
    const reached = new Set([keyOf(port)]);
    const sources: Port[] = [];
    for (const key of reached) {
      const junction = this.#junctions.get(key);
      if (!junction || junction.needs.some((need) => failed.has(need))) continue;
      if (junction.isSource) sources.push(junction.port);
      for (const before of junction.from) reached.add(keyOf(before));
    }
    return sources;
  }

  goesDead(port: Ref, failed: Failed): boolean {
    return this.sourcesOf(port).length > 0 && this.sourcesOf(port, failed).length === 0;
  }

  /** What becomes of a device with these power ports. It has less redundancy with fewer live ports, or fewer sources. */
  powerAt(inlets: readonly Port[], failed: Failed): Power {
    const [before = 0, after = 0] = [undefined, failed].map(
      (out) => new Set(inlets.flatMap((port) => this.sourcesOf(port, out))).size,
    );
    if (before === 0) return 'unknown';
    if (after === 0) return 'lost';
    return after < before || inlets.some((port) => this.goesDead(port, failed)) ? 'degraded' : 'kept';
  }

  /** The last supply before one of these ports that the failure weakens. */
  weakenedSupply(inlets: readonly Port[], failed: Failed): Port | undefined {
    const weakened = inlets.find((port) => this.sourcesOf(port, failed).length < this.sourcesOf(port).length);
    return weakened && this.#junctions.get(keyOf(weakened))?.from[0];
  }
}

async function junctionAt(plant: Plant, port: Port): Promise<Junction> {
  const own = { port, from: [], needs: [keyOf(port), keyOf(port.owner)], isSource: false };
  if (port.type === INLET) {
    const cable = await plant.cableAt(port);
    if (cable?.status !== 'connected') return own;
    return {
      ...own,
      from: await pluggedInto(plant, port),
      needs: [...own.needs, keyOf({ type: CABLE, id: cable.id })],
    };
  }
  if (!WORKING.includes(await plant.statusOf(port.row))) return own;
  const from = port.type === OUTLET ? await inletsOf(plant, port) : await feedersOf(plant, port.owner);
  return { ...own, from, isSource: from.length === 0 };
}

/** The ports at the other end of a power port's, an outlet's or a feed's cable. */
export async function pluggedInto(plant: Plant, port: Port): Promise<Port[]> {
  const cable = await plant.cableAt(port);
  const side = cable && plugOf(cable, port)?.side;
  return Promise.all((cable?.plugs ?? []).filter((plug) => side && plug.side !== side).map((plug) => plant.port(plug)));
}

/** An outlet that names no power port draws on any that its device has. */
async function inletsOf(plant: Plant, { owner, row }: Port): Promise<Port[]> {
  const own = idIn(row.power_port);
  return (await plant.portsOf(owner, INLET)).filter(
    (inlet) => inlet.row.cable && (own === undefined || inlet.id === own),
  );
}

/** On Nautobot, a feed can supply another panel. */
async function feedersOf(plant: Plant, panel: Ref): Promise<Port[]> {
  if (!plant.model.type(FEED)?.fields.has('destination_panel')) return [];
  const rows = await plant.below({ owner: PANEL, label: FEED, via: 'destination_panel' }, panel.id);
  return flatAll(rows, async ({ id }) => [await plant.port({ type: FEED, id: id as Id })]);
}
