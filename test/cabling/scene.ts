// Random cabling and power trees as plain data, and what a failure does to them, worked out by brute force.
import type { Impact, LiveClient } from 'netbox-ts/live';
import { expect } from 'vitest';
import { random } from '../watch/random.js';
import type { Traced } from './traces.js';

/** Everything has a name of its own. A port's starts with its device's. */
export interface Scene {
  devices: string[];
  ports: {
    name: string;
    type: string;
    device: string;
    inlet?: string;
    rear?: string;
    position?: number;
    positions?: number;
  }[];
  panels: string[];
  feeds: { name: string; panel: string; isOn: boolean }[];
  circuits: string[];
  cables: { name: string; a: string; b: string; isPlanned: boolean }[];
  /** A child device for each parent. */
  bays: [parent: string, child: string][];
}

const times = (count: number, prefix: string): string[] => Array.from({ length: count }, (_, at) => `${prefix}${at}`);

export function sceneOf(seed: number): Scene {
  const { chance, pick, shuffled } = random(seed);
  const [pdus, hosts, patches] = [times(5, 'pdu'), times(9, 'host'), times(4, 'patch')];
  const panels = times(2, 'panel');
  const feeds = times(4, 'feed').map((name, at) => ({ name, panel: panels[at % 2], isOn: at < 3 }));
  const ports: Scene['ports'] = [];
  const add = (device: string, type: string, count: number, more = (_at: number) => ({})): string[] => {
    const names = times(count, `${device}-${type}`);
    ports.push(...names.map((name, at) => ({ name, type, device, ...more(at) })));
    return names;
  };
  const cables: Scene['cables'] = [];
  const join = (a?: string, b?: string): unknown =>
    a && b && cables.push({ name: `cable${cables.length}`, a, b, isPlanned: chance(0.1) });

  const [upstream, inlets, outlets] = [feeds.map(({ name }) => name), [], []];
  for (const pdu of pdus) {
    const own = add(pdu, 'powerport', pick([1, 2]));
    const made = add(pdu, 'poweroutlet', 5, () => ({ inlet: chance(0.6) ? pick(own) : undefined }));
    // The last PDU hangs on nothing.
    for (const inlet of pdu === pdus.at(-1) ? [] : own) join(upstream.splice(chance(0.7) ? 0 : -1, 1)[0], inlet);
    upstream.push(made[0]);
    outlets.push(...made.slice(1));
  }
  for (const host of hosts.slice(0, 8)) inlets.push(...add(host, 'powerport', pick([1, 2, 2])));
  const free = shuffled(outlets);
  for (const inlet of inlets) if (chance(0.9)) join(free.pop(), inlet);

  const rears = patches.flatMap((patch) => add(patch, 'rearport', 1, () => ({ positions: 3 })));
  const fronts = patches.flatMap((patch, at) =>
    add(patch, 'frontport', 3, (position) => ({ rear: rears[at], position: position + 1 })),
  );
  join(rears[0], rears[1]);
  const circuits = times(2, 'circuit');
  join(rears[2], `${circuits[0]}-A`);
  join(`${circuits[0]}-Z`, rears[3]);
  const interfaces = shuffled(hosts.flatMap((host) => add(host, 'interface', 3)));
  join(fronts.splice(3, 1)[0], fronts.splice(5, 1)[0]);
  for (const end of [...fronts.filter(() => chance(0.85)), `${circuits[1]}-A`, `${circuits[1]}-Z`])
    join(interfaces.pop(), end);
  while (interfaces.length > 3) join(interfaces.pop(), interfaces.pop());
  return {
    devices: [...pdus, ...hosts, ...patches],
    ports,
    panels,
    feeds,
    circuits,
    cables,
    bays: [['host0', 'host8']],
  };
}

/** Lets power flow until nothing changes, and gives the sources that reach each port. */
function flow({ ports, feeds, cables }: Scene, out: Set<string>): Map<string, Set<string>> {
  const live = new Map([...ports, ...feeds].map(({ name }) => [name, new Set<string>()]));
  for (const { name, panel, isOn } of feeds) if (isOn && !out.has(name) && !out.has(panel)) live.get(name).add(name);
  const cabled = (name: string): boolean => cables.some(({ b }) => b === name);
  for (let round = 0; round < ports.length; round++) {
    for (const { name, a, b, isPlanned } of cables)
      if (!isPlanned && !out.has(name)) for (const source of live.get(a) ?? []) live.get(b).add(source);
    for (const { name, type, device, inlet } of ports) {
      if (type !== 'poweroutlet' || out.has(device)) continue;
      const from = ports.filter(
        (port) =>
          port.device === device &&
          port.type === 'powerport' &&
          (inlet ?? port.name) === port.name &&
          cabled(port.name),
      );
      for (const source of from.length > 0 ? from.flatMap((port) => [...live.get(port.name)]) : [name])
        live.get(name).add(source);
    }
  }
  return live;
}

/** The devices that lose power or redundancy, and all that is then out. */
function bruteForce(scene: Scene, subject: string): { power: Record<string, string>; out: Set<string> } {
  const before = flow(scene, new Set());
  const out = new Set([subject]);
  const power: Record<string, string> = {};
  for (let round = 0; round < 5; round++) {
    const after = flow(scene, out);
    for (const device of scene.devices.filter((name) => name !== subject)) {
      const inlets = scene.ports.filter((port) => port.device === device && port.type === 'powerport');
      const [had, has] = [before, after].map((live) =>
        inlets.map(({ name }) => live.get(name)).filter(({ size }) => size > 0),
      );
      const sources = (sets: Set<string>[]): number => new Set(sets.flatMap((set) => [...set])).size;
      if (had.length > 0 && has.length === 0) power[device] = 'lost';
      else if (has.length < had.length || sources(has) < sources(had)) power[device] = 'degraded';
    }
    for (const [parent, child] of scene.bays)
      if (out.has(parent) || power[parent]) power[child] = power[parent] ?? 'lost';
    for (const [device, fate] of Object.entries(power)) if (fate === 'lost') out.add(device);
  }
  return { power, out };
}

/** Fails each thing of the scene in turn, or some of them. `made` has the row for each name. */
export async function expectImpacts(
  netbox: LiveClient,
  scene: Scene,
  made: Map<string, { id: unknown; url: string }>,
  traces: Traced[],
): Promise<Impact[]> {
  const subjects = [
    ...scene.devices.filter((name) => !/host[1-7]|patch[13]|pdu3/.test(name)).map((name) => ['dcim.device', name]),
    ...scene.panels.slice(0, 1).map((name) => ['dcim.powerpanel', name]),
    ...scene.feeds.slice(1).map(({ name }) => ['dcim.powerfeed', name]),
    ...scene.circuits.map((name) => ['circuits.circuit', name]),
    ...scene.cables.filter((_, at) => at % 12 === 0).map(({ name }) => ['dcim.cable', name]),
  ];
  const nameOf = (id: unknown): string => scene.devices.find((name) => made.get(name).id === id);
  const impacts: Impact[] = [];
  for (const [type, subject] of subjects) {
    const impact = await netbox.impact(type, [made.get(subject).id]);
    const { power, out } = bruteForce(scene, subject);
    const harmed = impact.devices.filter((device) => /lost|degraded/.test(device.power));
    expect(Object.fromEntries(harmed.map((device) => [nameOf(device.id), device.power])), subject).toEqual(power);
    const urls = [...out].map((name) => made.get(name).url);
    const broken = traces.filter(
      (trace) =>
        trace.type === 'dcim.interface' &&
        trace.far.length > 0 &&
        (trace.owners.some((url) => urls.includes(url)) ||
          (type === 'dcim.cable' && trace.cables.includes(made.get(subject).id))),
    );
    const ends = impact.links
      .filter(({ kind, end }) => kind === 'data' && end === 'complete')
      .flatMap(({ a, b }) => [...a, ...b]);
    expect(ends.map(({ id }) => id).sort(), subject).toEqual(broken.map(({ id }) => id).sort());
    for (const { id, power: said } of impact.devices) {
      const [fed = nameOf(id)] = scene.bays.find(([, child]) => child === nameOf(id)) ?? [];
      const isCabled = scene.cables.some(({ b }) => b.startsWith(`${fed}-powerport`));
      if (!isCabled) expect(said, `${nameOf(id)} without a cabled power port`).not.toBe('kept');
    }
    impacts.push(impact);
  }
  expect(new Set(impacts.flatMap(({ devices }) => devices.map(({ power }) => power))).size).toBe(4);
  return impacts;
}
