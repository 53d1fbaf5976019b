import { buildNautobotCatalog } from '@netbox-ts/catalog/nautobot/build';
import { connect } from 'netbox-ts/live';
import { expect, test } from 'vitest';

const API = 'http://127.0.0.1:1/api/';
const uuid = (n) => `00000000-0000-4000-8000-${String(n).padStart(12, '0')}`;
const link = (object_type, endpoint, n) => ({ id: uuid(n), object_type, url: `${API}${endpoint}/${uuid(n)}/` });

const TEXT = { type: 'string' };
const LINK = { type: 'object', nullable: true, properties: { id: TEXT, object_type: TEXT, url: TEXT } };
const TEXTS = { type: 'array', items: TEXT };
const IDS = { type: 'array', items: { ...TEXT, format: 'uuid' } };

/** By endpoint: the component, its further fields, and its further filters, as 2.4 declares them. */
const TYPES = {
  'dcim/cables': ['Cable', {}, { device: TEXTS }],
  'dcim/devices': ['Device', { custom_fields: { type: 'object' } }],
  'dcim/device-types': ['DeviceType'],
  'dcim/interfaces': ['Interface', { cable: LINK, lag: LINK }, { kind: TEXT }],
  'dcim/interface-templates': ['InterfaceTemplate', { device_type: LINK }],
  'plugins/shop/items': ['Item', { device_type: LINK }],
};

function catalogOf(netboxVersion) {
  const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
  const answer = (name) => ({ 200: { content: { 'application/json': { schema: ref(name) } } } });
  const [paths, schemas] = [{}, {}];
  for (const [endpoint, [name, fields, filters]] of Object.entries(TYPES)) {
    const declared = { id: IDS, id__n: IDS, name: TEXTS, limit: { type: 'integer' }, ...filters };
    const parameters = Object.entries(declared).map(([key, schema]) => ({ name: key, in: 'query', schema }));
    paths[`/${endpoint}/`] = { get: { parameters, responses: answer(`Paginated${name}List`) } };
    paths[`/${endpoint}/{id}/`] = { get: { responses: answer(name) } };
    schemas[name] = { properties: { id: TEXT, name: TEXT, ...fields } };
    schemas[`Paginated${name}List`] = { properties: { results: { type: 'array', items: ref(name) } } };
  }
  const outline = { types: { InterfaceType: { cable: 'CableType', lag: 'InterfaceType' } }, lists: {} };
  return buildNautobotCatalog({ openapi: '3.0.3', paths, components: { schemas } }, outline, { netboxVersion });
}

const ROWS = {
  'dcim/devices': [
    { id: uuid(1), name: 'a', custom_fields: { carries: ['voice', 'data'] } },
    { id: uuid(2), name: 'b', custom_fields: { carries: ['voice'] } },
  ],
  'dcim/device-types': [{ id: uuid(3), name: 'X1' }],
  'dcim/interface-templates': [
    { id: uuid(4), name: 'eth0', device_type: link('dcim.devicetype', 'dcim/device-types', 3) },
  ],
  'dcim/interfaces': [
    { id: uuid(5), cable: link('dcim.interface', 'dcim/cables', 6), lag: link('dcim.interface', 'dcim/interfaces', 7) },
  ],
  'extras/custom-fields': [
    { id: uuid(8), key: 'carries', type: 'multi-select', content_types: ['dcim.device'], filter_logic: 'exact' },
  ],
  'extras/custom-field-choices': ['voice', 'data'].map((value, at) => ({
    id: uuid(10 + at),
    value,
    custom_field: { id: uuid(8) },
  })),
};

const TESTS = {
  id: (row, values) => values.includes(row.id),
  id__n: (row, values) => !values.includes(row.id),
  name: (row, values) => values.includes(row.name),
  cf_carries: (row, values) => values.some((value) => row.custom_fields.carries.includes(value)),
};

/** A Nautobot that ignores every other filter, as 2.4 does `cf_carries__n`. */
function serve(version = '2.4.44') {
  return connect({
    url: 'http://127.0.0.1:1',
    token: 'a'.repeat(40),
    catalogCache: { get: async () => JSON.stringify(catalogOf(version)), async set() {} },
    async fetch(url) {
      const { pathname, searchParams: asked } = new URL(url);
      if (pathname === '/api/status/') return Response.json({ 'nautobot-version': version });
      const results = (ROWS[pathname.slice('/api/'.length, -1)] ?? []).filter((row) =>
        Object.entries(TESTS).every(([key, meets]) => !asked.has(key) || meets(row, asked.getAll(key))),
      );
      return Response.json({ count: results.length, next: null, results });
    },
  });
}

test('a link has the type that its URL shows', async () => {
  expect(await (await serve()).getAll('dcim.interface', { fields: ['cable', 'lag'] })).toEqual([
    { cable: link('dcim.cable', 'dcim/cables', 6), lag: link('dcim.interface', 'dcim/interfaces', 7) },
  ]);
});

test('a template leads to its device type, though GraphQL lacks it', async () => {
  const rows = await (await serve()).getAll('dcim.interfacetemplate', { fields: ['device_type.name'] });
  expect(rows).toEqual([{ 'device_type.name': 'X1' }]);
});

test("an app's link is not guessed from a name that it may have for a type of its own", () => {
  expect(catalogOf('3.3.0').types['shop.item'].fields.device_type).toEqual({ kind: 'object', nullable: true });
});

test('a negated choice of a multiple selection leaves its rows out', async () => {
  const client = await serve();
  for (const filters of [{ cf_carries__n: 'data' }, { NOT: { cf_carries: 'data' } }])
    expect(await client.getAll('dcim.device', { filters, fields: ['name'] })).toEqual([{ name: 'b' }]);
});

test('a name that no device has is refused on cables, and a device without cables is not', async () => {
  const client = await serve();
  await expect(client.getAll('dcim.cable', { filters: { device: 'c' } })).rejects.toMatchObject({
    code: 'refused',
    issues: [{ key: 'device' }],
  });
  expect(await client.getAll('dcim.cable', { filters: { device: 'a' } })).toEqual([]);
});

test('an unknown kind of interface is refused', async () => {
  const client = await serve();
  await expect(client.count('dcim.interface', { filters: { kind: 'fysical' } })).rejects.toMatchObject({
    code: 'refused',
    issues: [{ key: 'kind' }],
  });
  expect(await client.count('dcim.interface', { filters: { kind: 'physical' } })).toBe(1);
});
