import { diffChange } from 'netbox-ts/live';
import { afterAll, expect, test } from 'vitest';
import { TOKENS } from '../nautobot/known.js';
import { client } from './client.js';
import { live, raw } from './nautobot.js';
import { Scratch } from './scratch.js';

const nautobot = await client();
const scratch = new Scratch();
afterAll(() => scratch.remove());

const { name } = scratch;
const status = { name: 'Active' };
const rowsAt = async (path) => (await raw(path)).body.results;
const idsOf = (rows) => rows.map(({ id }) => id).sort();

test('status', async () => {
  expect(await nautobot.status()).toMatchObject({ version: live.version, plugins: {}, workersRunning: 0 });
});

test("an object's changes come newest first, and diffChange says what is known of each", async () => {
  const { id } = await scratch.add('tenancy/tenants', { name });
  await scratch.patch('tenancy/tenants', id, { description: 'edited' });
  await scratch.delete('tenancy/tenants', id);
  const { results, warnings } = await nautobot.changelogs({ objectType: 'tenancy.tenant', objectId: id });
  expect([results.map(({ action }) => action.value), warnings]).toEqual([['delete', 'update', 'create'], []]);
  expect(results.map((change) => diffChange(change).find(({ field }) => field === 'description'))).toEqual([
    { field: 'description', before: 'edited', after: null },
    { field: 'description', before: undefined, after: 'edited', unknown: 'before' },
    { field: 'description', before: null, after: '' },
  ]);
  expect((await nautobot.changelogs({ objectId: id, filters: { action: 'update' } })).count).toBe(1);
  await expect(nautobot.changelogs({ objectId: undefined })).rejects.toMatchObject({ code: 'refused' });
});

test('a search finds a name and an address, and nothing for a word that no row has', async () => {
  const found = async (text) => {
    const { results } = await nautobot.search(text, { fields: ['id'], limit: 1 });
    return Object.keys(results).filter((label) => results[label].count > 0);
  };
  expect(await found('Ashvale')).toContain('dcim.location');
  expect(await found('10.0.0.254')).toEqual(expect.arrayContaining(['ipam.ipaddress', 'ipam.prefix']));
  expect(await found('no-such-word')).toEqual([]);
});

test('a path and a trace through a patch panel name the same ports, with their devices', async () => {
  // The panel is named, because ports are sorted by their device's random id and one panel's path ends there.
  const [port] = await rowsAt('dcim/front-ports/?name=front&device=ash-panel3');
  const { results } = await nautobot.getRelated('dcim.frontport', port.id, 'paths');
  const { path, is_active } = results.find(({ is_complete }) => is_complete);
  const [[origin]] = path;
  const trace = await nautobot.getRelated(origin.objectType, origin.id, 'trace');
  const named = (node) => [node.id, node.display, node.device?.name];
  const nodes = trace.results.flatMap(({ near, cable, far }) => [...near, cable, ...far]);
  expect(nodes.map(named)).toEqual(path.flat().map(named));
  expect([nodes.length, origin.device.name, nodes[1].status.name]).toEqual([6, expect.any(String), expect.any(String)]);
  expect(trace).toMatchObject({ reachable: is_active, truncated: false, warnings: [] });
});

test('a trace without a cable is empty, and one of a breakout cable is marked as cut', async () => {
  const [{ location, role }] = await rowsAt('dcim/devices/?limit=1');
  const maker = await scratch.add('dcim/manufacturers', { name });
  const type = await scratch.add('dcim/device-types', { manufacturer: maker.id, model: name });
  const device = await scratch.add('dcim/devices', {
    name,
    device_type: type.id,
    location: location.id,
    role: role.id,
    status,
  });
  const ports = await scratch.addAll(
    'dcim/interfaces',
    ['trunk', 'one', 'two'].map((port) => ({ name: port, device: device.id, type: '100gbase-x-qsfp28', status })),
  );
  const traceOf = ({ id }) => nautobot.getRelated('dcim.interface', id, 'trace');
  expect(await traceOf(ports[0])).toEqual({ results: [], reachable: false, truncated: false, warnings: [] });

  const cableType = await scratch.add('dcim/cable-types', { name, a_connectors: 1, b_connectors: 2, total_lanes: 2 });
  const [a1, b1, b2] = ports.map(({ id }) => ({ object_type: 'dcim.interface', id }));
  const cable = await scratch.add('dcim/cables', { cable_type: cableType.id, status: { name: 'Connected' } });
  // Nautobot ignores the terminations of cables that are made in bulk.
  await scratch.patch('dcim/cables', cable.id, { terminations: { a1, b1, b2 } });
  expect(await traceOf(ports[0])).toMatchObject({ truncated: true, warnings: [expect.stringContaining('2 ports')] });
  expect(await traceOf(ports[2])).toMatchObject({
    results: [{ far: [{ name: 'trunk' }] }],
    reachable: true,
    truncated: false,
  });
});

test('free VLAN ids go past the largest page', async () => {
  const { id } = await scratch.add('ipam/vlan-groups', { name, range: '1-1500' });
  await scratch.add('ipam/vlans', { name, vid: 1, vlan_group: id, status });
  const free = (limit) => nautobot.getRelated('ipam.vlangroup', id, 'available-vlans', { limit });
  const { results, truncated } = await free(1499);
  expect([results.length, results[0], truncated]).toEqual([1499, { vid: 2 }, false]);
  expect((await free()).truncated).toBe(true);
});

test("members, notes and logs are those of Nautobot's own lists", async () => {
  const sizes = [];
  for (const { id } of await rowsAt('extras/dynamic-groups/')) {
    const members = await rowsAt(`extras/dynamic-groups/${id}/members/?limit=1000`);
    expect(idsOf((await nautobot.getRelated('extras.dynamicgroup', id, 'members')).results)).toEqual(idsOf(members));
    sizes.push(members.length);
  }
  expect(Math.max(...sizes)).toBeGreaterThan(0);
  const [note] = await rowsAt('extras/notes/?limit=1');
  const notes = await nautobot.getRelated(note.assigned_object_type, note.assigned_object_id, 'notes');
  expect([idsOf(notes.results), notes.warnings]).toEqual([expect.arrayContaining([note.id]), []]);
  const [entry] = await rowsAt('extras/job-logs/?limit=1');
  const logs = await nautobot.getRelated('extras.jobresult', entry.job_result.id, 'logs');
  expect([idsOf(logs.results), logs.warnings]).toEqual([expect.arrayContaining([entry.id]), []]);
});

test("a location's counts say null for a type that the token may not view", async () => {
  const { id } = await scratch.add('dcim/locations', {
    name,
    status,
    location_type: (await rowsAt('dcim/locations/?name=Norland'))[0].location_type.id,
  });
  const barred = await client({
    fetch: (url, init) =>
      fetch(
        url,
        String(url).includes('/dcim/racks/') ? { headers: { Authorization: `Token ${TOKENS.devicesOnly}` } } : init,
      ),
  });
  const { results } = await barred.getRelated('dcim.location', id, 'stats');
  expect(results.slice(0, 2)).toMatchObject([
    { title: 'Racks', count: null },
    { title: 'Devices', count: 0 },
  ]);
});

test.each([
  ['dcim.device', 'napalm'],
  ['extras.secret', 'check'],
  ['extras.jobresult', 'cancel'],
  ['extras.fileproxy', 'download'],
])('%s does not offer %s', (type, read) =>
  expect(nautobot.getRelated(type, crypto.randomUUID(), read)).rejects.toMatchObject({ code: 'refused' }),
);
