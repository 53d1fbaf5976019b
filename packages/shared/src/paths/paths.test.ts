import { expect, test } from 'vitest';
import { selectPaths } from './select.js';
import { ColumnValues } from './values.js';

const plain = { id: 'number', url: 'text', display: 'text', name: 'text' };
const one = (name, target) => ({ name, toMany: false, targets: [target] });
const TYPES = {
  'dcim.device': [
    { ...plain, status: 'choice', site: 'object', custom_fields: 'json', config_context: 'json' },
    [one('site', 'dcim.site'), { name: 'interfaces', toMany: true, targets: ['dcim.interface'] }],
  ],
  'dcim.site': [{ ...plain, region: 'object' }, [one('region', 'dcim.region')]],
  'dcim.region': [plain, []],
  'dcim.interface': [{ ...plain, type: 'choice', device: 'object' }, [one('device', 'dcim.device')]],
  'ipam.ipaddress': [
    { id: 'number', assigned_object: 'json', assigned_object_type: 'text' },
    [{ ...one('assigned_object', 'dcim.interface'), typeField: 'assigned_object_type' }],
  ],
};

async function describe(objectType) {
  const [fields, relations] = TYPES[objectType];
  return {
    objectType,
    endpoint: `${objectType.replace('.', '/')}s`,
    fields: Object.entries(fields).map(([name, kind]) => ({ name, kind })),
    relations,
    customFields: [],
  };
}

async function read(type, paths, ...rows) {
  const { options, columns } = await selectPaths(describe, type, paths);
  const values = new ColumnValues(columns);
  return { options, columns, rows: rows.map((row) => values.of(row)), warnings: values.warnings() };
}

test('a path through to-one relations gives its value, or null where one is unset', async () => {
  const { options, rows } = await read(
    'dcim.device',
    ['status', 'status.label', 'site.region.name'],
    { status: { value: 'active', label: 'Active' }, site: { id: 1, region: { name: 'EU' } } },
    { status: null, site: { id: 2, region: null } },
  );
  expect(options).toEqual({
    fields: ['status'],
    include: { site: { fields: ['id'], include: { region: { fields: ['name'] } } } },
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
  expect(options.include).toEqual({ assigned_object: { 'dcim.interface': { fields: ['name'] } } });
  expect(rows).toEqual([{ [path]: 'eth0' }, { [path]: null }]);
});

test('an id needs no include, and a relation that is also followed keeps what names it', async () => {
  expect((await read('dcim.device', ['site.id'])).options).toEqual({ fields: ['site'] });
  const { options } = await read('dcim.device', ['site', 'site.region.id']);
  expect(options.include.site.fields).toEqual(['region', 'id', 'url', 'display', 'name']);
});

test('custom fields and JSON are looked into, with a warning for a key that no row has', async () => {
  const { options, rows, warnings } = await read(
    'dcim.device',
    ['cf_owner', 'config_context.ntp.host', 'config_context.dns'],
    { custom_fields: { owner: null }, config_context: { ntp: {} } },
    { custom_fields: { owner: 'noc' }, config_context: { ntp: { host: 'tick' } } },
  );
  expect(options).toEqual({ fields: ['custom_fields', 'config_context'] });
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
  await expect(at('assigned_object.type')).rejects.toThrow('Write assigned_object.dcim.interface.type.');
  await expect(at('assigned_object.nmae')).rejects.toThrow('The nearest fields: name.');
});
