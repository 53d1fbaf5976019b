import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { expectImpacts, sceneOf } from '../cabling/scene.js';
import { expectAgreement, traces } from '../cabling/traces.js';
import { client } from './client.js';
import { live } from './nautobot.js';
import { Scratch } from './scratch.js';

const nautobot = await client();
const status = { name: 'Active' };
const LISTS = {
  powerport: 'power-ports',
  poweroutlet: 'power-outlets',
  rearport: 'rear-ports',
  frontport: 'front-ports',
  interface: 'interfaces',
};
const TYPES = { rearport: '8p8c', frontport: '8p8c', interface: '1000base-t' };

test("on the seed, every link agrees with Nautobot's trace", async () => {
  const links = await expectAgreement(nautobot, {}, await traces(live, nautobot, {}));
  expect(links.flatMap(({ end, status: each, via }) => [end, each, ...via.map(({ type }) => type)])).toEqual(
    expect.arrayContaining(['open', 'planned', 'dcim.device', 'circuits.circuit']),
  );
});

test("a port's far end is a relation", async () => {
  const filters = { connected_endpoint: { 'dcim.interface': { device: { role: 'switch' } } } };
  const include = { connected_endpoint: { 'dcim.interface': { fields: ['device.role.name'] } } };
  const rows = await nautobot.getAll('dcim.interface', { filters, fields: ['id'], include });
  const all = await nautobot.getAll('dcim.interface', {
    fields: ['id', 'connected_endpoint.dcim.interface.device.role.name'],
    filters: { has_cable: true },
  });
  expect(rows.map(({ id }) => id)).toEqual(all.filter((row) => Object.values(row)[1] === 'switch').map(({ id }) => id));
  expect(new Set(rows.map((row) => row.connected_endpoint['device.role.name']))).toEqual(new Set(['switch']));
});

describe('in a random scene', () => {
  const scene = sceneOf(Number(process.env.CABLING_SEED ?? 20_261_231));
  const scratch = new Scratch();
  const made = new Map();
  const id = (name) => name && made.get(name).id;
  const devices = { name__isw: scratch.name };
  async function make(list: string, rows: { name: string }[], rowOf: (row) => object): Promise<void> {
    const found = await scratch.addAll(list, rows.map(rowOf));
    for (const [at, { name }] of rows.entries()) made.set(name, found[at]);
  }
  const named = (names: string[]) => names.map((name) => ({ name }));
  const end = (side: string, name: string) => ({
    [`termination_${side}_type`]: made.get(name).object_type,
    [`termination_${side}_id`]: id(name),
  });

  beforeAll(async () => {
    const first = async (type: string) => (await nautobot.getObjects(type, { limit: 1 })).results[0];
    const [{ role }, { manufacturer }, { provider, circuit_type }] = await Promise.all(
      ['dcim.device', 'dcim.devicetype', 'circuits.circuit'].map(first),
    );
    const content_types = ['dcim.device', 'dcim.powerpanel', 'circuits.circuittermination'];
    const location_type = (await scratch.add('dcim/location-types', { name: scratch.name, content_types })).id;
    const location = (await scratch.add('dcim/locations', { name: scratch.name, location_type, status })).id;
    await make('dcim/device-types', named(['parent', 'child']), ({ name }) => ({
      manufacturer: manufacturer.id,
      model: scratch.name + name,
      subdevice_role: name,
      u_height: 0,
    }));
    const typeOf = (name: string) => id(scene.bays.some(([, child]) => child === name) ? 'child' : 'parent');
    await make('dcim/devices', named(scene.devices), ({ name }) => ({
      name: scratch.name + name,
      device_type: typeOf(name),
      role: role.id,
      location,
      status,
    }));
    await scratch.addAll(
      'dcim/device-bays',
      scene.bays.map(([parent, child]) => ({ name: 'bay', device: id(parent), installed_device: id(child) })),
    );
    for (const [model, list] of Object.entries(LISTS)) {
      await make(
        `dcim/${list}`,
        scene.ports.filter(({ type }) => type === model),
        ({ name, device, inlet, rear, position, positions }) => ({
          name,
          device: id(device),
          type: TYPES[model],
          power_port: id(inlet),
          rear_port: id(rear),
          rear_port_position: position,
          positions,
          ...(model === 'interface' && { status }),
        }),
      );
    }
    await make('dcim/power-panels', named(scene.panels), ({ name }) => ({ name, location }));
    await make('dcim/power-feeds', scene.feeds, ({ name, panel, isOn }) => ({
      name,
      power_panel: id(panel),
      status: isOn ? status : { name: 'Offline' },
    }));
    await make('circuits/circuits', named(scene.circuits), ({ name }) => ({
      cid: scratch.name + name,
      provider: provider.id,
      circuit_type: circuit_type.id,
      status,
    }));
    await make(
      'circuits/circuit-terminations',
      named(scene.circuits.flatMap((name) => [`${name}-A`, `${name}-Z`])),
      ({ name }) => ({ circuit: id(name.slice(0, -2)), term_side: name.at(-1), location }),
    );
    await make('dcim/cables', scene.cables, ({ a, b, isPlanned }) => ({
      ...end('a', a),
      ...end('b', b),
      status: { name: isPlanned ? 'Planned' : 'Connected' },
    }));
  });
  afterAll(() => scratch.remove());

  test('links agree with the traces, and impacts with brute force', async () => {
    const all = await traces(live, nautobot, devices);
    await expectAgreement(nautobot, devices, all);
    await expectImpacts(nautobot, scene, made, all);
  });

  test('a breakout has a link for each lane', async () => {
    await make('dcim/interfaces', named(['trunk', 'lane1', 'lane2']), ({ name }) => ({
      name,
      device: id(name === 'trunk' ? 'host7' : 'host8'),
      type: '1000base-t',
      status,
    }));
    const { id: cable_type } = await nautobot.getOne('dcim.cabletype', {
      filters: { name: '1x2 Breakout' },
      fields: ['id'],
    });
    const cable = await scratch.add('dcim/cables', {
      ...end('a', 'trunk'),
      ...end('b', 'lane1'),
      cable_type,
      status: { name: 'Connected' },
    });
    await scratch.add('dcim/cables-to-cable-terminations', {
      cable: cable.id,
      cable_end: 'B',
      connector: 2,
      interface: id('lane2'),
    });
    const { links } = await nautobot.topology({ devices: { id: id('host7') } });
    const lanes = links.filter(({ isBreakout }) => isBreakout).map(({ a, b }) => [...a, ...b].map(({ name }) => name));
    expect(lanes).toEqual([
      ['trunk', 'lane1'],
      ['trunk', 'lane2'],
    ]);
  });

  test('a feed that supplies a panel takes its feeds along, and the VMs of a cluster go with its hosts', async () => {
    const [{ location }, [{ id: cluster_type }]] = [
      made.get('panel0'),
      await nautobot.getAll('virtualization.clustertype', { fields: ['id'] }),
    ];
    await make('dcim/power-panels', named(['main']), ({ name }) => ({ name, location: location.id }));
    await scratch.add('dcim/power-feeds', {
      name: 'riser',
      power_panel: id('main'),
      destination_panel: id('panel0'),
      status,
    });
    const fates = async (name: string) =>
      (await nautobot.impact('dcim.powerpanel', id(name))).devices.map((device) => [device.name, device.power]);
    expect((await fates('main')).sort()).toEqual((await fates('panel0')).sort());
    const cluster = (await scratch.add('virtualization/clusters', { name: scratch.name, cluster_type })).id;
    await scratch.add('dcim/device-cluster-assignments', { device: id('host1'), cluster });
    await scratch.add('virtualization/virtual-machines', { name: 'guest', cluster, status });
    expect((await nautobot.impact('dcim.device', id('host1'))).virtualMachines).toMatchObject([
      { name: 'guest', power: 'lost' },
    ]);
  });

  test('a watch stays equal to getAll, also from its saved state, and changes is refused', async () => {
    const read = { filters: { device: { id: id('host2') } }, fields: ['name', 'device.name'] };
    const state = JSON.parse(JSON.stringify((await nautobot.watch('dcim.interface', read)).state()));
    await scratch.patch('dcim/devices', id('host2'), { name: `${scratch.name}-renamed` });
    const watch = await nautobot.watch('dcim.interface', { ...read, state });
    expect((await watch.refresh()).changed).toHaveLength(3);
    expect(watch.rows).toEqual(await nautobot.getAll('dcim.interface', read));
    await expect(nautobot.changes()).rejects.toMatchObject({
      code: 'refused',
      message: expect.stringContaining('watch'),
    });
  });
});
