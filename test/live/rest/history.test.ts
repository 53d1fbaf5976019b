import { createClient, diffChange } from 'netbox-ts';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { runCli } from '../../cli/run.js';
import { scratchFolders } from '../../codegen/scratch.js';
import { call } from '../../netbox/api.js';
import { serveAdministrator } from '../mcp/serve.js';
import { atLeast, live, raw } from '../netbox.js';
import { idAt } from '../scenes.js';
import { Scratch } from '../scratch.js';

const netbox = createClient({ url: live.url, token: live.token });
const mcp = await serveAdministrator();
const scratch = new Scratch();
const folder = scratchFolders();
const { name } = scratch;
const make = (list, row) => call(live, 'POST', `api/${list}/`, row);
const drop = (list, { id }) => call(live, 'DELETE', `api/${list}/${id}/`);
const summary = (rows) => rows.map((row) => `${row.action.value ?? row.action} ${row.changed_object_type}`);
const cli = async (...words) =>
  (await runCli(['changes', ...words.map(String)])).stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
let device = { id: 0 };

beforeAll(async () => {
  vi.stubEnv('NETBOX_URL', live.url);
  vi.stubEnv('NETBOX_TOKEN', live.token);
  vi.stubEnv('XDG_CACHE_HOME', folder());
  const site = await scratch.add('dcim/sites', { name, slug: name });
  const manufacturer = await idAt('dcim/manufacturers');
  const type = await scratch.add('dcim/device-types', { model: name, slug: name, manufacturer });
  const role = await idAt('dcim/device-roles');
  device = await scratch.add('dcim/devices', { name, site: site.id, device_type: type.id, role });
});

afterAll(async () => {
  vi.unstubAllEnvs();
  await mcp.close();
  await scratch.remove();
});

describe('an update that NetBox logs without the earlier state', () => {
  let update = 0;
  const joined = [
    { field: 'vc_position', before: null, after: 1 },
    { field: 'virtual_chassis', before: null, after: expect.any(Number) },
  ];

  beforeAll(async () => {
    // This moves the device's counter, with no entry of its own.
    await make('dcim/interfaces', { device: device.id, name: 'counted', type: 'virtual' });
    const chassis = await make('dcim/virtual-chassis', { name, master: device.id });
    update = await idAt(
      `core/object-changes?changed_object_type=dcim.device&changed_object_id=${device.id}&ordering=-id`,
    );
    await drop('dcim/virtual-chassis', chassis);
  });

  test.each([{}, { fields: ['prechange_data', 'postchange_data'] }, { omit: ['action'] }])(
    'shows only what it changed: %j',
    async (shape) => {
      const { results, warnings } = await netbox.changelogs({ filters: { id: update }, ...shape });
      expect([results.map(diffChange), warnings]).toEqual([[joined], []]);
      expect('action' in results[0]).toBe(Object.keys(shape).length === 0);
    },
  );

  test('is marked as unknown in a plain read, or warned of where the action is not read', async () => {
    const read = (fields) => netbox.getObjects('core.objectchange', { filters: { id: update }, fields });
    const whole = await read(undefined);
    expect(diffChange(whole.results[0])).toContainEqual({ field: 'name', after: name, unknown: 'before' });
    expect(whole.warnings).toEqual([]);
    const { results, warnings } = await read(['prechange_data', 'postchange_data']);
    expect(Object.keys(results[0])).toEqual(['prechange_data', 'postchange_data']);
    expect(warnings).toEqual([expect.stringContaining(`not known: core.objectchange ${update}.`)]);
  });

  test('does so in the shell and over MCP', async () => {
    expect((await cli(`id=${update}`))[0].changes).toEqual(joined);
    const fields = ['prechange_data.name'];
    expect((await mcp.call('netbox_get_changelogs', { filters: { id: update }, fields })).results).toEqual([
      { 'prechange_data.name': name },
    ]);
  });

  test('is not known where the entry before has been pruned', async () => {
    const pruned = (url, init) => fetch(String(url).replace(/id__lt=\d+/, 'id__lt=0'), init);
    const client = createClient({ url: live.url, token: live.token, fetch: pruned, onWarning() {} });
    const page = await client.changelogs({ filters: { id: update }, fields: ['prechange_data', 'postchange_data'] });
    expect(diffChange(page.results[0])).toContainEqual({ field: 'name', after: name, unknown: 'before' });
    expect(page.warnings).toEqual([expect.stringContaining(`not known: ${update}`)]);
  });

  // Early releases ignore a permission's constraints on the change log.
  test.runIf(atLeast('4.7'))('the shell says so where the entry before is hidden', async () => {
    const token = await scratch.tokenFor(['core.objectchange'], { 'core.objectchange': { id: update } });
    vi.stubEnv('NETBOX_TOKEN', token);
    const { stdout } = await runCli(['changes'], { columns: 300 });
    vi.stubEnv('NETBOX_TOKEN', live.token);
    expect(stdout).toContain('not known');
  });
});

test.each([
  [
    'dcim.interface',
    'dcim/interfaces',
    () => ({ device: device.id, name: 'interface 9', type: 'virtual' }),
    'interface 9',
  ],
  ['ipam.ipaddress', 'ipam/ip-addresses', () => ({ address: '198.18.77.1/24' }), '198.18.77.1/24'],
])('a deleted %s keeps its name', async (type, list, row, shown) => {
  const made = await make(list, row());
  await drop(list, made);
  const { results } = await netbox.changelogs({ objectType: type, objectId: made.id, fields: ['object_repr'] });
  expect(results).toEqual([{ object_repr: shown }, { object_repr: shown }]);
  expect(await cli(type, made.id, 'action=delete')).toMatchObject([{ display: shown }]);
  const asked = { object_type: type, object_id: made.id, filters: { action: 'delete' } };
  for (const shape of [{}, { fields: ['changed_object'] }]) {
    const answer = await mcp.call('netbox_get_changelogs', { ...asked, ...shape });
    expect(answer.results).toMatchObject([{ changed_object: { name: shown } }]);
  }
});

describe.each([
  ['dcim.interface', 'dcim/interfaces', { type: '1000base-t' }],
  ['dcim.rearport', 'dcim/rear-ports', { type: 'lc' }],
])('the history of a %s', (objectType, list, row) => {
  let objectId = 0;
  const history = [
    `update ${objectType}`,
    // Late releases log the port's own update as well.
    ...(atLeast('4.7.3') ? [`update ${objectType}`] : []),
    'delete dcim.cabletermination',
    `update ${objectType}`,
    `create ${objectType}`,
  ];

  beforeAll(async () => {
    const ends = await make(
      list,
      ['a', 'b'].map((port) => ({ device: device.id, name: port, ...row })),
    );
    const [a_terminations, b_terminations] = ends.map(({ id }) => [{ object_type: objectType, object_id: id }]);
    await drop('dcim/cables', await make('dcim/cables', { a_terminations, b_terminations }));
    objectId = ends[0].id;
    await call(live, 'PATCH', `api/${list}/${objectId}/`, { description: 'spare' });
  });

  test('holds the removal of its cable, on every page', async () => {
    const whole = await netbox.changelogs({ objectType, objectId });
    expect([summary(whole.results), whole.count, whole.warnings]).toEqual([history, history.length, []]);
    const page = await netbox.changelogs({ objectType, objectId, offset: 1, limit: 2 });
    expect(page).toMatchObject({ count: history.length, nextOffset: 3, results: whole.results.slice(1, 3) });
  });

  test('meets the filters too', async () => {
    const filters = { OR: [{ action: 'create' }, { action: 'delete' }] };
    const { results } = await netbox.changelogs({ objectType, objectId, filters, ordering: 'time' });
    expect(summary(results)).toEqual([`create ${objectType}`, 'delete dcim.cabletermination']);
  });

  test('is the same in the shell and over MCP', async () => {
    expect(summary(await cli(objectType, objectId))).toEqual(history);
    const { results } = await mcp.call('netbox_get_changelogs', { object_type: objectType, object_id: objectId });
    expect(summary(results)).toEqual(history);
  });
});

test("a device's history holds no entry of its ports", async () => {
  const { results } = await netbox.changelogs({ objectType: 'dcim.device', objectId: device.id });
  expect(new Set(results.map((change) => change.changed_object_type))).toEqual(new Set(['dcim.device']));
});

test.each([50, 51, 120])('the shell reads %i changes across pages, each once', async (limit) => {
  const truth = (await raw(`core/object-changes/?ordering=id&limit=${limit}`)).body.results.map(({ id }) => ({ id }));
  expect(await cli('--sort', 'id', '--limit', limit, '--fields', 'id')).toEqual(truth);
});
