import type { Scene } from '../../cabling/scene.js';
import { atLeast } from '../netbox.js';
import { Scratch } from '../scratch.js';

const LISTS = {
  powerport: 'power-ports',
  poweroutlet: 'power-outlets',
  rearport: 'rear-ports',
  frontport: 'front-ports',
  interface: 'interfaces',
};
const TYPES = { rearport: '8p8c', frontport: '8p8c', interface: '1000base-t' };

/** A site of a test's own, in which things are made and found by their names. */
export class Yard extends Scratch {
  readonly made = new Map();
  #base;

  id(name: string): number {
    return this.made.get(name).id;
  }

  get devices(): object {
    return { site_id: this.#base.site };
  }

  async open(): Promise<void> {
    const one = async (list: string, more = {}) =>
      (await this.add(list, { name: this.name, slug: this.name, ...more })).id;
    const manufacturer = await one('dcim/manufacturers');
    const typeOf = (role: string) =>
      one('dcim/device-types', {
        manufacturer,
        model: role,
        slug: `${this.name}-${role}`,
        subdevice_role: role,
        u_height: 0,
      });
    this.#base = {
      site: await one('dcim/sites'),
      role: await one('dcim/device-roles', { color: '2196f3' }),
      parent: await typeOf('parent'),
      child: await typeOf('child'),
      provider: await one('circuits/providers'),
      type: await one('circuits/circuit-types'),
    };
  }

  async make(
    list: string,
    objectType: string,
    names: readonly string[],
    rowOf: (name: string, at: number) => object,
  ): Promise<void> {
    if (names.length === 0) return;
    const rows = await this.addAll(
      list,
      names.map((name, at) => ({ name, ...rowOf(name, at) })),
    );
    for (const [at, name] of names.entries()) this.made.set(name, { ...rows[at], objectType });
  }

  /** Each cable has the names of the ports on its sides. */
  cables(cables: Record<string, [string[], string[], object?]>): Promise<void> {
    const side = (names: string[]) =>
      names.map((name) => ({ object_type: this.made.get(name).objectType, object_id: this.id(name) }));
    return this.make('dcim/cables', 'dcim.cable', Object.keys(cables), (name) => {
      const [a, b, more] = cables[name];
      return { a_terminations: side(a), b_terminations: side(b), ...more };
    });
  }

  async build({
    devices = [],
    ports = [],
    panels = [],
    feeds = [],
    circuits = [],
    cables = [],
    bays = [],
  }: Partial<Scene>): Promise<void> {
    const { site, role, parent, child, provider, type } = this.#base;
    const isChild = (name: string): boolean => bays.some((bay) => bay[1] === name);
    await this.make('dcim/devices', 'dcim.device', devices, (name) => ({
      site,
      role,
      device_type: isChild(name) ? child : parent,
    }));
    await this.make(
      'dcim/device-bays',
      '',
      bays.map(([one]) => `${one}-bay`),
      (_, at) => ({ device: this.id(bays[at][0]), installed_device: this.id(bays[at][1]) }),
    );
    for (const [model, list] of Object.entries(LISTS)) {
      const own = ports.filter((port) => port.type === model);
      await this.make(
        `dcim/${list}`,
        `dcim.${model}`,
        own.map(({ name }) => name),
        (_, at) => {
          const { device, inlet, rear, position, positions } = own[at];
          const wire = rear && { rear_port: this.id(rear), rear_port_position: position };
          const wiring = wire && atLeast('4.5') ? { rear_ports: [{ position: 1, ...wire }] } : wire;
          return {
            device: this.id(device),
            type: TYPES[model],
            power_port: inlet && this.id(inlet),
            positions,
            ...wiring,
          };
        },
      );
    }
    await this.make('dcim/power-panels', 'dcim.powerpanel', panels, () => ({ site }));
    await this.make(
      'dcim/power-feeds',
      'dcim.powerfeed',
      feeds.map(({ name }) => name),
      (_, at) => ({ power_panel: this.id(feeds[at].panel), status: feeds[at].isOn ? 'active' : 'offline' }),
    );
    await this.make('circuits/circuits', 'circuits.circuit', circuits, (cid) => ({ cid, provider, type }));
    await this.make(
      'circuits/circuit-terminations',
      'circuits.circuittermination',
      circuits.flatMap((name) => [`${name}-A`, `${name}-Z`]),
      (name) => ({
        circuit: this.id(name.slice(0, -2)),
        term_side: name.at(-1),
        termination_type: 'dcim.site',
        termination_id: site,
      }),
    );
    await this.cables(
      Object.fromEntries(
        cables.map(({ name, a, b, isPlanned }) => [name, [[a], [b], { status: isPlanned ? 'planned' : 'connected' }]]),
      ),
    );
  }
}
