import { createClient } from 'netbox-ts';
import { describe, expect, test, vi } from 'vitest';
import { tableServer } from './table-server.js';

const ref = (id) => (id ? { id } : null);
const choice = (value) => value && { value, label: value.toUpperCase() };
const regions = [
  [1, 'World', null],
  [2, 'Europe', 1],
  [3, 'Norway', 2],
  [4, 'Moon', null],
].map(([id, name, parent]) => ({ id, name, parent: ref(parent) }));
const sites = [
  [1, 'oslo10', 3],
  [2, 'Oslo2', 2],
  [3, 'Base', 4],
  [4, 'Nowhere', null],
].map(([id, name, region]) => ({ id, name, region: region && { id: region, name: regions[region - 1].name } }));
const tags = [
  { id: 1, slug: 'z-core', name: 'Z' },
  { id: 2, slug: 'edge', name: 'Edge' },
];
const devices = [
  [1, 'a', 1, 'S1', [2, 1], 0.5],
  [2, 'b', 1, 's1', [2], 2],
  [3, null, 2, 'S2', [], null],
  [4, 'd', 4, '', [1], 2],
  [5, 'e', 3, 'S3', [], 7],
].map(([id, name, site, serial, own, position]) => ({
  id,
  name,
  serial,
  position,
  site: ref(site),
  tags: own.map(ref),
  status: choice(id % 2 ? 'active' : 'planned'),
  local_context_data: id < 3 ? { mtu: id * 1000 } : null,
}));
const interfaces = [
  [1, 1, 'eth10', 1500],
  [2, 1, 'eth2', 9000],
  [3, 1, 'eth1', null],
  [4, 2, 'eth2', 1500],
].map(([id, device, name, mtu]) => ({ id, device: ref(device), name, mtu }));
const cables = [
  [1, 2, 'km'],
  [2, 50, 'cm'],
  [3, null, null],
  [4, 12, 'in'],
  [5, 1, 'ft'],
].map(([id, length, unit]) => ({ id, length, length_unit: choice(unit) }));
const prefixes = [
  [1, '10.0.0.0/16'],
  [2, '10.0.1.0/24'],
  [3, '10.0.1.0/24'],
  [4, '10.0.1.0/24', 9],
  [5, '10.0.1.5/32'],
  [6, '2001:db8::/32'],
].map(([id, prefix, vrf]) => ({ id, prefix, vrf: ref(vrf), children: 0 }));
const addresses = [
  [1, '10.0.1.9/8'],
  [2, '10.0.1.5/24'],
  [3, '10.0.1.10/32', 9],
  [4, '10.0.2.1/24', 9],
  [5, '2001:db8::1/64'],
  [6, '9.0.0.1/24'],
].map(([id, address, vrf]) => ({ id, address, vrf: ref(vrf) }));
const ranges = [
  [1, '10.0.1.1/24', '10.0.1.9/24'],
  [2, '10.0.1.200/16', '10.0.2.9/16'],
  [3, '10.0.1.5/24', '10.0.1.5/24'],
].map(([id, start_address, end_address]) => ({ id, start_address, end_address, vrf: null }));

const TABLES = {
  'dcim/regions': regions,
  'dcim/sites': sites,
  'extras/tags': tags,
  'dcim/devices': devices,
  'dcim/interfaces': interfaces,
  'dcim/cables': cables,
  'ipam/prefixes': prefixes,
  'ipam/ip-addresses': addresses,
  'ipam/ip-ranges': ranges,
};

/** `parent` and `within` only narrow a read here, so the tables may ignore them. */
function clientOf(tables = TABLES) {
  const server = tableServer(tables);
  const fetch = (url) => server(String(url).replace(/\b(parent|within|contains)=[^&]*&/g, ''));
  const netbox = createClient({ url: 'http://netbox.test', token: 't', schema: 'bundled', fetch, onWarning() {} });
  return Object.assign(netbox, { urls: server.urls });
}
const netbox = clientOf();
const idsOf = (rows) => rows.map(({ id }) => id);

describe('a path in fields', () => {
  test.each([
    ['dcim.device', 'site.region.name', ['Norway', 'Norway', 'Europe', null, 'Moon']],
    ['dcim.device', 'site.region', [3, 3, 2, null, 4]],
    ['dcim.device', 'status.label', ['ACTIVE', 'PLANNED', 'ACTIVE', 'PLANNED', 'ACTIVE']],
    ['dcim.device', 'tags.slug', [['z-core', 'edge'], ['edge'], [], ['z-core'], []]],
    ['dcim.device', 'tags.id', [[1, 2], [2], [], [1], []]],
    ['dcim.device', 'tags.$count', [2, 1, 0, 1, 0]],
    ['dcim.device', 'interfaces', [[1, 2, 3], [4], [], [], []]],
    ['dcim.device', 'serial.$lower', ['s1', 's1', 's2', '', 's3']],
    ['dcim.device', 'local_context_data.mtu', [1000, 2000, null, null, null]],
    ['dcim.site', 'devices.interfaces.mtu', [[1500, 9000, null, 1500], [], [], []]],
    ['dcim.site', 'devices.interfaces.$count', [4, 0, 0, 0]],
    ['dcim.site', 'region.$root.name', ['World', 'World', 'Moon', null]],
    ['dcim.site', 'region.$path', [['World', 'Europe', 'Norway'], ['World', 'Europe'], ['Moon'], null]],
    ['dcim.region', '$root', [1, 1, 1, 4]],
    [
      'ipam.ipaddress',
      'address.$network24',
      ['10.0.1.0/24', '10.0.1.0/24', '10.0.1.0/24', '10.0.2.0/24', '2001:d00::/24', '9.0.0.0/24'],
    ],
    ['ipam.ipaddress', 'address.$network48', [null, null, null, null, '2001:db8::/48', null]],
    ['ipam.ipaddress', 'parent_prefix', [2, 5, 4, null, 6, null]],
    ['ipam.iprange', 'parent_prefix', [2, 1, 5]],
    ['ipam.prefix', 'parent_prefix', [null, 1, 1, null, 2, null]],
    ['ipam.prefix', 'child_addresses', [[], [1], [], [3], [2], [5]]],
    ['ipam.prefix', 'child_prefixes.$count', [2, 1, 0, 0, 0, 0]],
    ['ipam.prefix', 'child_ranges', [[2], [1], [], [], [3], []]],
  ])('%s: %s', async (type, path, values) => {
    expect(await netbox.getAll(type, { fields: [path] })).toEqual(values.map((value) => ({ [path]: value })));
    const { results } = await netbox.getObjects(type, { fields: [path], offset: 1, limit: 1 });
    expect(results).toEqual([{ [path]: values[1] }]);
  });

  test("stands beside the server's own shape, in the order that was asked, and inside an include", async () => {
    const include = { interfaces: { fields: ['device.name'], limit: 1 } };
    const [row] = await netbox.getAll('dcim.device', { fields: ['site.name', 'site', 'status'], include });
    expect(Object.entries(row)).toEqual([
      ['site.name', 'oslo10'],
      ['site', { id: 1 }],
      ['status', choice('active')],
      ['interfaces', [{ 'device.name': 'a' }]],
    ]);
  });

  test('is null where JSON has no such place, and warns only if no row has it', async () => {
    const rows = [{ doors: 2 }, ['gate'], [{ doors: 3 }, {}]].map((data, at) => ({
      id: at + 1,
      local_context_data: data,
    }));
    const { results, warnings } = await clientOf({ 'dcim/devices': rows }).getObjects('dcim.device', {
      fields: ['local_context_data.doors', 'local_context_data.0'],
    });
    expect([results.map(Object.values), warnings]).toEqual([
      [
        [2, null],
        [null, 'gate'],
        [[3, null], { doors: 3 }],
      ],
      [],
    ]);
  });

  test('costs a read for each relation', async () => {
    const counted = clientOf();
    await counted.getAll('dcim.interface', { fields: ['device.site.name', 'device.site.region.name', 'device.name'] });
    expect(counted.urls.map((url) => /dcim\/(\w+)/.exec(url)[1])).toEqual([
      'interfaces',
      'devices',
      'sites',
      'regions',
    ]);
  });

  test('fails where the top of a tree is hidden', async () => {
    const read = clientOf({ ...TABLES, 'dcim/regions': regions.slice(1) }).getAll('dcim.site', {
      fields: ['region.$root'],
    });
    await expect(read).rejects.toMatchObject({ code: 'forbidden' });
  });
});

test.each([
  ['dcim.device', 'site.name', [5, 4, 3, 1, 2]],
  ['dcim.device', 'site.region.name', [3, 5, 1, 2, 4]],
  ['dcim.device', '-site.region.name', [4, 1, 2, 5, 3]],
  ['dcim.device', ['-tags.$count', '-position'], [1, 2, 4, 3, 5]],
  ['dcim.device', '-local_context_data.mtu', [3, 4, 5, 2, 1]],
  ['dcim.site', 'region', [2, 3, 1, 4]],
  ['dcim.site', 'region.$path', [3, 2, 1, 4]],
  ['dcim.cable', 'length', [4, 5, 2, 1, 3]],
  ['ipam.ipaddress', 'address', [6, 2, 1, 3, 4, 5]],
])('%s sorted by %j', async (type, ordering, ids) => {
  const streamed = [];
  for await (const { id } of netbox.iterate(type, { ordering, fields: ['id'], pageSize: 2 })) streamed.push(id);
  const page = await netbox.getObjects(type, { ordering, offset: 1, limit: 2 });
  expect([
    await netbox.getAll(type, { ordering, fields: ['id'] }),
    idsOf(await netbox.getAll(type, { ordering })),
    streamed,
    [page.count, idsOf(page.results)],
  ]).toEqual([ids.map(ref), ids, ids, [ids.length, ids.slice(1, 3)]]);
});

test('an included list takes ordering and limit, whichever side holds the link', async () => {
  const include = {
    interfaces: { fields: ['name'], ordering: '-name', limit: 2 },
    tags: { fields: ['slug'], ordering: 'slug', limit: 1 },
  };
  expect(await netbox.getAll('dcim.device', { filters: { id: [1, 4] }, fields: ['id'], include })).toEqual([
    { id: 1, interfaces: [{ name: 'eth10' }, { name: 'eth2' }], tags: [{ slug: 'edge' }] },
    { id: 4, interfaces: [], tags: [{ slug: 'z-core' }] },
  ]);
});

test.each([
  ['ipam.ipaddress', { NOT: { parent_prefix: {} } }, [4, 6]],
  ['ipam.ipaddress', { parent_prefix: { vrf_id: 9 } }, [3]],
  ['ipam.prefix', { child_addresses: { none: {} } }, [1, 3]],
  ['ipam.prefix', { id: [1, 2], child_prefixes: { some: { id: 5 } } }, [2]],
  ['dcim.device', { WHERE: { 'interfaces.$count': { gt: 1 } } }, [1]],
  ['dcim.device', { WHERE: { 'site.region.$path': 'Europe', 'serial.$lower': 's1' } }, [1, 2]],
])('%s where %j', async (type, filters, ids) => {
  expect(idsOf(await netbox.getAll(type, { filters, fields: ['id'] }))).toEqual(ids);
});

describe('groups', () => {
  const linesOf = async (type, options) =>
    (await netbox.groupBy(type, options)).groups.map(({ key, count }) => [...Object.values(key), count]);

  test('have a row once for each item of a list, and under null if it is empty', async () => {
    expect(await linesOf('dcim.device', { by: ['tags.slug'] })).toEqual([
      ['edge', 2],
      ['z-core', 2],
      [null, 2],
    ]);
    expect(await linesOf('dcim.site', { by: ['devices.interfaces.mtu'] })).toEqual([
      [null, 4],
      [1500, 1],
      [9000, 1],
    ]);
  });

  test('go through one list item by item, so that each key is that of a real item', async () => {
    const by = ['interfaces.name', 'interfaces.mtu'];
    expect(await linesOf('dcim.device', { filters: { id: 1 }, by })).toEqual([
      ['eth1', null, 1],
      ['eth2', 9000, 1],
      ['eth10', 1500, 1],
    ]);
  });

  test('take every figure', async () => {
    const { groups } = await netbox.groupBy('dcim.device', {
      by: ['serial.$lower'],
      minCount: 2,
      avg: ['position', 'interfaces.mtu'],
      sum: ['interfaces.$count', 'local_context_data.mtu'],
      countDistinct: ['site', 'interfaces.name'],
      list: ['name', 'tags.id'],
      counts: { core: { tags: { some: { id: 1 } } }, high: { WHERE: { position: { gt: 0 } } }, none: { id: [] } },
    });
    expect(groups).toEqual([
      {
        key: { 'serial.$lower': 's1' },
        count: 2,
        counts: { core: 1, high: 2, none: 0 },
        avg: { position: 1.25, 'interfaces.mtu': 4000 },
        sum: { 'interfaces.$count': 4, 'local_context_data.mtu': 3000 },
        countDistinct: { site: 1, 'interfaces.name': 3 },
        list: { name: ['a', 'b'], 'tags.id': [[1, 2], [2]] },
      },
    ]);
  });

  test('pair a list of related rows with its own paths, in id order', async () => {
    const nested = devices.map((row) => ({ ...row, tags: row.tags.map(({ id }) => ({ id, display: `#${id}` })) }));
    const client = clientOf({ ...TABLES, 'dcim/devices': nested });
    const { groups } = await client.groupBy('dcim.device', { by: ['tags', 'tags.display'] });
    expect(groups.map(({ key }) => Object.values(key))).toEqual([
      [1, '#1'],
      [2, '#2'],
      [null, null],
    ]);
    expect(await client.getAll('dcim.device', { filters: { id: 1 }, fields: ['tags.display'] })).toEqual([
      { 'tags.display': ['#1', '#2'] },
    ]);
  });

  test('sort by a related row as by its name, and by a length with its unit', async () => {
    const keys = async (type, by) =>
      (await netbox.groupBy(type, { by, ordering: by[0] })).groups.map(({ key }) => key[by[0]]);
    expect(await keys('dcim.device', ['site'])).toEqual([3, 4, 2, 1]);
    expect(await keys('dcim.device', ['site.id'])).toEqual([1, 2, 3, 4]);
    expect(await keys('dcim.device', ['tags'])).toEqual([2, 1, null]);
    expect(await keys('dcim.cable', ['length', 'length_unit'])).toEqual([1, 12, 50, 2, null]);
  });

  test('take a figure of lengths only in one unit', async () => {
    const sums = async (options) =>
      (await netbox.groupBy('dcim.cable', { sum: ['length'], ...options })).groups.map(({ sum }) => sum.length);
    await expect(sums({})).rejects.toMatchObject({ code: 'refused', issues: [{ fix: 'Put length_unit in by.' }] });
    expect(await sums({ filters: { id: [2, 3] } })).toEqual([50]);
    expect(await sums({ by: ['length_unit'] })).toEqual([50, 1, 12, 2, null]);
  });

  test('sort by any key or figure, page, and say when the cut falls inside a tie', async () => {
    const page = async (more) => {
      const { groups, tied } = await netbox.groupBy('dcim.device', { by: ['site.name'], max: ['position'], ...more });
      return [groups.map(({ key }) => key['site.name']), tied];
    };
    expect(await page({ limit: 2 })).toEqual([['oslo10', 'Base'], 2]);
    expect(await page({ limit: 1 })).toEqual([['oslo10'], 0]);
    expect(await page({ ordering: '-site.name', offset: 1 })).toEqual([['Oslo2', 'Nowhere', 'Base'], 0]);
    expect(await page({ ordering: 'max.position', limit: 1 })).toEqual([['Nowhere'], 1]);
    expect(await page({ ordering: '-max.position' })).toEqual([['Base', 'Nowhere', 'oslo10', 'Oslo2'], 0]);
    expect(await page({ offset: 9 })).toEqual([[], 0]);
  });
});

test.each([
  ['getAll', { fields: ['site.nmae'] }, 'name'],
  ['getAll', { fields: ['name.$count'] }, 'Leave $count out'],
  ['getAll', { fields: ['position.$lower'] }, 'Leave $lower out'],
  ['getAll', { fields: ['name.$upper'] }, '$lower'],
  ['getAll', { fields: ['site.$root.name'] }, 'has a parent'],
  ['getAll', { ordering: 'tags.slug' }, 'Sort by tags.$count'],
  ['getAll', { ordering: 'config_context' }, 'Name one'],
  ['getAll', { include: { site: { limit: 1 } } }, 'fields, include'],
  ['getAll', { include: { interfaces: { limit: 0 } } }, 'Give one'],
  ['groupBy', { avg: ['name'] }, 'put it in by'],
  ['groupBy', { by: ['status'], ordering: 'stauts' }, 'status'],
  ['groupBy', { counts: { x: { id__in: [1] } } }, 'id: [1, 2]'],
])('%s with %j is refused before any request', async (method, options, fix) => {
  const fetch = vi.fn();
  const read = createClient({ url: 'http://netbox.test', token: 't', fetch })[method]('dcim.device', options);
  await expect(read).rejects.toMatchObject({ code: 'refused', issues: [{ fix: expect.stringContaining(fix) }] });
  expect(fetch).not.toHaveBeenCalled();
});
