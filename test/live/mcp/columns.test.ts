// The command line and the tools share their columns, so each case is put to both.
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { runCli } from '../../cli/run.js';
import { scratchFolders } from '../../codegen/scratch.js';
import { CABLE_PATHS, CUSTOM_FIELDS, DEVICES, SITES } from '../../netbox/seed/known.js';
import { live, raw } from '../netbox.js';
import { Scratch } from '../scratch.js';
import { idOf, serveAdministrator } from './serve.js';

const folder = scratchFolders();
const scratch = new Scratch();
const mcp = await serveAdministrator({ codeMode: true, codeTimeoutSeconds: 600, maxRestLimit: 2 });
const onConsole = vi.spyOn(console, 'warn');

const OWN = [
  { object_type: 'dcim.site', object: 'mine', more: 1 },
  { value: 1, label: 'one' },
  { id: 1, url: 'https://n.example/api/dcim/sites/1/', display: 'mine', more: '' },
  [{ value: 1, label: 'one' }, 'a, b', null],
];
const JSON_FIELD = `cf_${CUSTOM_FIELDS.json}`;
const ids = {};

beforeAll(async () => {
  vi.stubEnv('NETBOX_URL', live.url);
  vi.stubEnv('NETBOX_TOKEN', live.token);
  vi.stubEnv('XDG_CACHE_HOME', folder());
  const { name } = scratch;
  const region = await scratch.add('dcim/regions', { name, slug: name });
  const tenant = await scratch.add('tenancy/tenants', { name, slug: name });
  const sites = await scratch.addAll(
    'dcim/sites',
    OWN.map((own, at) => ({
      name: `${name}-${at}`,
      slug: `${name}-${at}`,
      region: region.id,
      custom_fields: { [CUSTOM_FIELDS.json]: own, [CUSTOM_FIELDS.object]: tenant.id },
    })),
  );
  const context = await scratch.add('extras/config-contexts', { name, is_active: false, data: OWN[2] });
  const prefix = await scratch.add('ipam/prefixes', {
    prefix: '198.18.77.0/24',
    scope_type: 'dcim.site',
    scope_id: sites[0].id,
  });
  const portOf = (port) => idOf(`dcim/interfaces/?device=${DEVICES.router}&name=${port}`);
  const ports = [await portOf(CABLE_PATHS.complete), await portOf(CABLE_PATHS.providerNetwork)];
  Object.assign(ids, {
    'dcim.site': sites.map(({ id }) => id),
    'extras.configcontext': [context.id],
    'ipam.prefix': [prefix.id],
    'dcim.interface': ports,
    'dcim.cable': [(await raw(`dcim/interfaces/${ports[0]}/`)).body.cable.id],
  });
});

afterAll(async () => {
  vi.unstubAllEnvs();
  await mcp.close();
  await scratch.remove();
});

const shell = (type, ...more) => runCli(['get', type, ...ids[type].map((id) => `id=${id}`), ...more]);
const asked = (type, fields) => ({ object_type: type, filters: { id: ids[type] }, fields, ordering: 'id' });

describe('a path into a nested object', () => {
  it.each([
    ['ipam.prefix', 'scope.dcim.site.region.name', () => [scratch.name]],
    ['ipam.prefix', 'scope.slug', () => [`${scratch.name}-0`]],
    // A provider network has no device.
    ['dcim.interface', 'connected_endpoints.device.name', () => [[DEVICES.host], [null]]],
    ['dcim.cable', 'a_terminations.object.device.name', () => [[expect.any(String)]]],
    ['dcim.cable', 'a_terminations.object_type', () => [[expect.stringMatching(/^dcim\./)]]],
    // The key is on the first of two pages only.
    ['dcim.site', `${JSON_FIELD}.object`, () => ['mine', null, null, null]],
  ])('of %s gives %s, without a warning', async (type, path, values) => {
    const rows = values().map((value) => ({ [path]: value }));
    const { stdout, ...rest } = await shell(type, '--fields', path, '--format', 'json');
    expect([rest, JSON.parse(stdout)]).toEqual([{ code: 0, stderr: '' }, rows]);
    expect(await mcp.call('netbox_get_objects', asked(type, [path]))).toEqual({
      count: rows.length,
      next: null,
      results: rows,
    });
  });

  it.each([
    ['ipam.prefix', 'scope.region.name', 'Write scope.dcim.site.region.name.'],
    ['ipam.prefix', 'scope.nmae', 'The nearest fields: name'],
    ['dcim.interface', 'connected_endpoints.mtu', 'such as connected_endpoints.display'],
    ['dcim.interface', 'link_peers.device.site.name', 'a part of each dcim.frontport'],
    ['dcim.interface', 'link_peers.device.nmae', 'The nearest fields: name'],
    ['dcim.cable', 'a_terminations.object.device.serial', 'such as a_terminations.object.display'],
    ['dcim.cable', 'b_terminations.name', 'object_type, object_id, object'],
    ['dcim.site', `cf_${CUSTOM_FIELDS.textLoose}.name`, 'has no such part'],
  ])('of %s refuses %s', async (type, path, fix) => {
    expect(await shell(type, '--fields', path)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(fix) });
    expect(await mcp.refusal('netbox_get_objects', asked(type, [path]))).toContain(fix);
  });

  it('is warned of if only other types than those in the rows have it', async () => {
    expect((await shell('ipam.prefix', '--fields', 'scope.site.name')).stderr).toBe(
      "warning: scope.site.name: It is null because these rows lead to 'dcim.sites', with no such field.\n",
    );
  });

  it('can lead to an object of any type', async () => {
    const given = { object_type: 'dcim.site', object_id: ids['dcim.site'][0], fields: ['changed_object.name'] };
    expect((await mcp.call('netbox_get_changelogs', given)).results).toEqual([
      { 'changed_object.name': `${scratch.name}-0` },
    ]);
  });
});

describe("users' own JSON", () => {
  const cellsOf = ({ stdout }) => stdout.trim().split('\n').slice(1);
  const unquoted = (cell) => JSON.parse(cell.slice(1, -1).replaceAll('""', '"'));

  it('is whole in a table and in CSV', async () => {
    const print = (format) => shell('dcim.site', '--fields', JSON_FIELD, '--format', format).then(cellsOf);
    expect((await print('table')).map((cell) => JSON.parse(cell))).toEqual(OWN);
    expect((await print('csv')).map(unquoted)).toEqual(OWN);
    const [row] = cellsOf(await shell('extras.configcontext', '--format', 'csv'));
    expect(unquoted(/"\{.*\}"/.exec(row)[0])).toEqual(OWN[2]);
    const query = `{ config_context(id: ${ids['extras.configcontext']}) { data } }`;
    expect(cellsOf(await runCli(['graphql', query, '--format', 'csv'])).map(unquoted)).toEqual([OWN[2]]);
  });

  it('is whole in the tools', async () => {
    const read = async (type, fields) => (await mcp.call('netbox_get_objects', asked(type, fields))).results;
    expect((await read('dcim.site', [JSON_FIELD])).map((row) => row[JSON_FIELD])).toEqual(OWN);
    expect((await read('dcim.site')).map((row) => row.custom_fields[CUSTOM_FIELDS.json])).toEqual(OWN);
    expect((await read('extras.configcontext'))[0].data).toEqual(OWN[2]);
  });

  it('is told from an object in a custom field, which stays short', async () => {
    const printed = await shell('dcim.site', '--fields', `cf_${CUSTOM_FIELDS.object}`, '--format', 'csv');
    expect(cellsOf(printed)[0]).toBe(scratch.name);
    const { results } = await mcp.call('netbox_get_objects', asked('dcim.site'));
    expect(Object.keys(results[0].custom_fields[CUSTOM_FIELDS.object])).toEqual(['object_type', 'id', 'name']);
  });
});

it.each([
  ['netbox_get_objects', () => asked('dcim.site')],
  ['netbox_get_object_by_id', () => ({ object_type: 'dcim.site', object_id: ids['dcim.site'][0] })],
  ['netbox_get_changelogs', () => ({ limit: 1 })],
  ['netbox_search_objects', () => ({ query: SITES.alpha.name, object_types: ['dcim.site'] })],
])('%s has its text as structuredContent too', async (tool, given) => {
  const { content, structuredContent } = await mcp.callTool(tool, given());
  expect(structuredContent).toEqual(JSON.parse(content[0].text));
});

describe('a warning', () => {
  const filters = "{ filters: { name: 'none*' } }";
  const reads = `await netbox.count('dcim.site', ${filters}); await netbox.getObjects('dcim.site', ${filters});
    await netbox.getAll('dcim.site', { ...${filters}, fields: ['id'] });`;

  it.each(['return 1;', 'throw new Error();'])('of a script that ends in %j reaches the model once', async (end) => {
    const { content } = await mcp.callTool('netbox_run', { code: reads + end });
    expect(JSON.parse(content[1].text)).toEqual({ warnings: [expect.stringContaining('no wildcards')] });
    expect(onConsole).not.toHaveBeenCalled();
  });

  it('is printed once by a command', async () => {
    const { stderr } = await runCli(['count', 'dcim.site', 'name=none*', '--by', 'status']);
    expect(stderr).toMatch(/^warning: name: .*\n$/);
    expect(onConsole).not.toHaveBeenCalled();
  });
});
