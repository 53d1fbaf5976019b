import { expect, test } from 'vitest';
import { pathClient } from '../../../../../test/joins/path-client.js';

function clientOf() {
  const urls = [];
  const fetch = async (url) => {
    urls.push(String(url.url ?? url));
    return Response.json({ count: 0, next: null, results: [] });
  };
  return { urls, netbox: pathClient(fetch) };
}

async function read(type, paths, ...rows) {
  const { options, columns, valuesOf, warnings } = await clientOf().netbox.columns(type, paths);
  return { options, columns, rows: rows.map(valuesOf), warnings: warnings() };
}

test('a path through to-one relations gives its value, or null where one is unset', async () => {
  const { options, rows } = await read(
    'dcim.device',
    ['status', 'status.label', 'site.region.name'],
    { status: { value: 'active', label: 'Active' }, site: { id: 1, region: { name: 'EU' } } },
    { status: null, site: { id: 2, region: null } },
  );
  expect(options).toEqual({
    fields: ['id', 'status'],
    include: { site: { fields: ['id'], include: { region: { fields: ['id', 'name'] } } } },
  });
  expect(rows).toEqual([
    { status: 'active', 'status.label': 'Active', 'site.region.name': 'EU' },
    { status: null, 'status.label': null, 'site.region.name': null },
  ]);
});

test('paths through a list give lists in the same order', async () => {
  const interfaces = [
    { name: 'a', type: { value: 'lag', label: 'LAG' } },
    { name: 'b', type: null },
  ];
  const { columns, rows } = await read('dcim.device', ['interfaces.name', 'interfaces.type'], { interfaces });
  expect(columns.map(({ list }) => list)).toEqual(['interfaces', 'interfaces']);
  expect(rows).toEqual([{ 'interfaces.name': ['a', 'b'], 'interfaces.type': ['lag', null] }]);
});

test('a relation to several types is followed only to the type that the path names', async () => {
  const path = 'assigned_object.dcim.interface.name';
  const { options, rows } = await read(
    'ipam.ipaddress',
    [path],
    { assigned_object_type: 'dcim.interface', assigned_object: { name: 'eth0' } },
    { assigned_object_type: 'virtualization.vminterface', assigned_object: { name: 'eth1' } },
  );
  expect(options.include).toEqual({ assigned_object: { 'dcim.interface': { fields: ['id', 'name'] } } });
  expect(rows).toEqual([{ [path]: 'eth0' }, { [path]: null }]);
});

test('an id needs no include, and a relation that is also followed keeps what names it', async () => {
  expect((await read('dcim.device', ['site.id'])).options).toEqual({ fields: ['id', 'site'] });
  const { options } = await read('dcim.device', ['site', 'site.region.id']);
  expect(options.include.site.fields).toEqual(['id', 'region', 'url', 'display', 'name']);
});

test('custom fields and JSON are looked into, with a warning for a key that no row has', async () => {
  const { options, rows, warnings } = await read(
    'dcim.device',
    ['cf_owner', 'config_context.ntp.host', 'config_context.dns'],
    { custom_fields: { owner: null }, config_context: { ntp: {} } },
    { custom_fields: { owner: 'noc' }, config_context: { ntp: { host: 'tick' } } },
  );
  expect(options).toEqual({ fields: ['id', 'custom_fields', 'config_context'] });
  expect(rows).toEqual([
    { cf_owner: null, 'config_context.ntp.host': null, 'config_context.dns': null },
    { cf_owner: 'noc', 'config_context.ntp.host': 'tick', 'config_context.dns': null },
  ]);
  expect(warnings).toEqual([expect.stringMatching(/^config_context.dns: .* They have 'ntp'\.$/)]);
});

test('a custom field that the rows lack is refused', async () => {
  const row = { custom_fields: { owner: 'noc' } };
  await expect(read('dcim.device', ['cf_ownr'], row)).rejects.toThrow('The nearest keys: owner.');
});

test.each([
  ['site.regoin.name', 'The nearest fields: region.'],
  ['site__name', 'Write site.name.'],
  ['site_id', 'Write site.id.'],
  ['status.name', 'Use status or status.value or status.label.'],
  ['site.', 'Write it like site.region.name.'],
])('%s is refused with the form that works', async (path, fix) => {
  await expect(read('dcim.device', [path])).rejects.toMatchObject({
    code: 'refused',
    issues: [{ key: 'fields', fix }],
  });
});

test('a key that NetBox does not nest is refused, with the form that reads it', async () => {
  const row = { assigned_object: { id: 1, url: 'https://n.example/api/dcim/interfaces/1/', name: 'eth0' } };
  const at = (path) => read('ipam.ipaddress', [path], row);
  expect((await at('assigned_object.name')).rows).toEqual([{ 'assigned_object.name': 'eth0' }]);
  await expect(at('assigned_object.mtu')).rejects.toThrow('Write assigned_object.dcim.interface.mtu.');
  await expect(at('assigned_object.nmae')).rejects.toThrow('The nearest fields: name.');
});

test('a column takes the parts that a group takes', async () => {
  const row = { address: '10.1.2.3/24', created: '2024-05-06T07:08:09Z' };
  expect((await read('ipam.ipaddress', ['address.host', 'address.network', 'created.day'], row)).rows).toEqual([
    { 'address.host': '10.1.2.3', 'address.network': '10.1.2.0/24', 'created.day': '2024-05-06' },
  ]);
});

test('the words of a filter are no part of a column', async () => {
  await expect(read('dcim.device', ['interfaces.none.name'])).rejects.toThrow('none belongs in a filter');
});

test('definitions are read only for a path that names a custom field', async () => {
  const { netbox, urls } = clientOf();
  await netbox.columns('dcim.device', ['name', 'site.region.name', 'interfaces.name']);
  await netbox.conditions('dcim.device', { comparisons: [{ key: 'site.tenant', values: ['null'] }] });
  expect(urls).toEqual([]);
  await netbox.columns('dcim.device', ['site.cf_owner']);
  expect(urls).toEqual([expect.stringContaining('extras/custom-fields')]);
});

test('explain tells of columns, groups and figures', async () => {
  const { netbox } = clientOf();
  const stepsOf = async (options) => (await netbox.explain('dcim.rack', options)).steps;
  const reads = [
    expect.stringMatching(/^Read id, .*site of dcim.rack/),
    expect.stringMatching(/^Read id, name of dcim.site/),
  ];
  expect(await stepsOf({ columns: ['name', 'site.name'] })).toEqual([
    ...reads,
    'Give name, site.name of each row of step 1.',
  ]);
  expect(await stepsOf({ by: ['site.name'], sum: ['u_height'] })).toEqual([
    ...reads,
    'Count the rows of step 1 by site.name, and take the sum of u_height.',
  ]);
  await expect(stepsOf({ by: ['custom_fields'] })).rejects.toThrow('several values');
  await expect(stepsOf({ by: ['site'], fields: ['name'] })).rejects.toMatchObject({ issues: [{ key: 'fields' }] });
  await expect(stepsOf({ columns: ['name'], brief: true })).rejects.toMatchObject({ issues: [{ key: 'brief' }] });
});
