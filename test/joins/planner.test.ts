import fc from 'fast-check';
import { createClient } from 'netbox-ts';
import { describe, expect, test } from 'vitest';
import { rowsMatching, sortedBy, tableServer } from './table-server.js';
import { conditions, meaning } from './trees.js';

const numbers = (length, step = 1) => Array.from({ length }, (_, at) => (at + 1) * step);
const named = (id) => `${'abcde'[(id * 7) % 5]}${'xyz'[id % 3]}`;
const tags = numbers(4).map((id) => ({ id, name: named(id) }));
const tenants = numbers(3).map((id) => ({ id, name: named(id) }));
const sites = numbers(24, 3).map((id) => ({ id, name: named(id), tenant: id % 4 ? { id: id % 4 } : null }));
const devices = numbers(90, 2).map((id) => ({
  id,
  name: named(id),
  serial: String(id % 4),
  position: id % 5 ? (id % 5) / 10 : null,
  site: { id: sites[(id * id) % 19].id },
  tenant: id % 7 < 3 ? { id: (id % 7) + 1 } : null,
  tags: tags.filter((tag) => id % (tag.id + 2) === 0).map((tag) => ({ id: tag.id })),
}));
const TABLES = { 'extras.tag': tags, 'tenancy.tenant': tenants, 'dcim.site': sites, 'dcim.device': devices };
const BY_PATH = { 'extras/tags': tags, 'tenancy/tenants': tenants, 'dcim/sites': sites, 'dcim/devices': devices };

const forward = (rows, field) => (id) => [rows.find((row) => row.id === id)[field] ?? []].flat().map((far) => far.id);
const backward = (rows, field) => (id) =>
  rows.filter((row) => forward(rows, field)(row.id).includes(id)).map((row) => row.id);
const common = [
  { name__ic: 'a' },
  { name__ic: 'x' },
  { name__ic: ['b', 'z'] },
  { name__nic: 'y' },
  { id: numbers(40, 3) },
  { id__n: numbers(45, 4) },
  { id__gt: 30 },
  { id__lte: 60 },
  { id: [] },
];
const siteOf = (device) => sites.find(({ id }) => id === device.site.id);
/** Each `WHERE` among the leaves, with what it means. */
const MEANINGS = new Map();
const where = (tests, means) => {
  MEANINGS.set(tests, means);
  return { WHERE: tests };
};
const world = {
  shapes: {
    'extras.tag': {
      leaves: [{ id: [1, 2] }, { name__ic: 'x' }],
      relations: { devices: { far: 'dcim.device', toMany: true, linked: backward(devices, 'tags') } },
    },
    'tenancy.tenant': {
      leaves: [{ id: 1 }, { id: [2, 3] }],
      relations: { sites: { far: 'dcim.site', toMany: true, linked: backward(sites, 'tenant') } },
    },
    'dcim.site': {
      leaves: [
        ...common,
        { tenant_id: 'null' },
        { tenant_id: 2 },
        where({ tenant: { not: 1 } }, (site) => site.tenant?.id !== 1),
        where({ 'devices.serial': '2' }, (site) =>
          devices.some((each) => siteOf(each) === site && each.serial === '2'),
        ),
      ],
      relations: {
        tenant: { far: 'tenancy.tenant', linked: forward(sites, 'tenant') },
        devices: { far: 'dcim.device', toMany: true, linked: backward(devices, 'site') },
      },
    },
    'dcim.device': {
      leaves: [
        ...common,
        { site_id: numbers(14, 3) },
        { site_id__n: numbers(12, 6) },
        { tenant_id: ['null', 1] },
        { tag_id: [1, 2] },
        where({ position: { gt: 0.2 } }, ({ position }) => position > 0.2),
        where(
          { position: { isNull: false }, name: { endsWith: 'x' } },
          (row) => row.position !== null && row.name[1] === 'x',
        ),
        where({ tenant: { not: { path: 'site.tenant' } } }, (row) => row.tenant?.id !== siteOf(row).tenant?.id),
        where({ 'tags.id': { notIn: [1, 3] } }, (row) => row.tags.every(({ id }) => id % 2 === 0)),
      ],
      relations: {
        site: { far: 'dcim.site', linked: forward(devices, 'site') },
        tenant: { far: 'tenancy.tenant', linked: forward(devices, 'tenant') },
        tags: { far: 'extras.tag', toMany: true, linked: forward(devices, 'tags') },
      },
    },
  },
  async read(type, filters) {
    if (filters.WHERE) return TABLES[type].filter(MEANINGS.get(filters.WHERE)).map(({ id }) => id);
    const pairs = Object.entries(filters).flatMap(([key, value]) => [value].flat().map((each) => [key, String(each)]));
    const isEmptyList = pairs.length === 0 && Object.keys(filters).length > 0;
    return isEmptyList ? [] : rowsMatching(TABLES[type], new URLSearchParams(pairs)).map(({ id }) => id);
  },
};

function clientOf({ tables = BY_PATH, mostRows = 1000, ...options } = {}) {
  const fetch = tableServer(tables, mostRows);
  return {
    urls: fetch.urls,
    netbox: createClient({ url: 'http://netbox.test', token: 't', schema: 'bundled', fetch, ...options }),
  };
}

const idsOf = (rows) => rows.map(({ id }) => id);

test.each([
  ['dcim.device', 4094, 1000],
  ['dcim.device', 400, 1000],
  ['dcim.site', 400, 7],
])(
  'random conditions on %s mean their set arithmetic, with URLs of %i bytes and pages of %i',
  (type, maxUrlBytes, mostRows) =>
    fc.assert(
      fc.asyncProperty(
        conditions(world, type, 3),
        fc.constantFrom('id', '-id', 'name', '-name'),
        fc.nat(12),
        async (filters, ordering, offset) => {
          const { netbox } = clientOf({ maxUrlBytes, mostRows });
          const ids = await meaning(world, type, filters);
          const truth = idsOf(
            sortedBy(
              TABLES[type].filter(({ id }) => ids.includes(id)),
              [ordering, 'id'],
            ),
          );
          const read = { filters, ordering, fields: ['id', 'name'] };
          const streamed = [];
          for await (const { id } of netbox.iterate(type, read)) streamed.push(id);
          const page = await netbox.getObjects(type, { ...read, limit: 3, offset });
          expect({
            all: idsOf(await netbox.getAll(type, read)),
            streamed,
            page: idsOf(page.results),
            counts: [page.count, await netbox.count(type, { filters })],
          }).toEqual({
            all: truth,
            streamed: truth,
            page: truth.slice(offset, offset + 3),
            counts: [truth.length, truth.length],
          });
        },
      ),
      { seed: 13, numRuns: 100 },
    ),
);

describe('the cost of a read', () => {
  test("is one request where NetBox's own list or negation means the same", async () => {
    const { netbox, urls } = clientOf();
    await netbox.getAll('dcim.device', {
      filters: { OR: [{ site_id: 3 }, { site_id: 6 }], NOT: { name__ic: 'a' } },
      fields: ['id'],
    });
    expect(urls).toEqual([expect.stringContaining('?site_id=3&site_id=6&name__nic=a&')]);
  });

  test('is one request for each relation that it includes, however many rows there are', async () => {
    const { netbox, urls } = clientOf();
    const include = {
      site: { fields: ['name'], include: { devices: { fields: ['id'] } } },
      tags: { fields: ['name'] },
    };
    const rows = await netbox.getAll('dcim.device', { fields: ['id'], include });
    expect(rows).toEqual(
      devices.map(({ id, site, tags }) => ({
        id,
        site: { name: named(site.id), devices: backward(devices, 'site')(site.id).map((each) => ({ id: each })) },
        tags: tags.map((tag) => ({ name: named(tag.id) })),
      })),
    );
    expect(urls).toHaveLength(4);
  });

  test('is one small request for each part of a long list whose counts add up', async () => {
    const { netbox, urls } = clientOf();
    expect(await netbox.count('dcim.device', { filters: { site_id: numbers(400) } })).toBe(devices.length);
    expect(urls.map((url) => new URL(url).searchParams.get('limit'))).toEqual(['1', '1']);
  });

  test('does not grow with the far rows, where the filter takes one id at a time', async () => {
    const { netbox, urls } = clientOf();
    const tagged = await netbox.getAll('dcim.device', { filters: { tags: { some: {} } }, fields: ['id'] });
    expect([idsOf(tagged), urls.length]).toEqual([idsOf(devices.filter((device) => device.tags.length > 0)), 4]);
  });

  test('is one read of a narrow near side and of its own far rows, for none over a large type', async () => {
    const interfaces = numbers(1200).map((id) => ({ id, device: { id: 4 * (1 + (id % 40)) } }));
    const { netbox, urls } = clientOf({ tables: { ...BY_PATH, 'dcim/interfaces': interfaces } });
    const read = { filters: { id__lte: 12, interfaces: { none: {} } }, fields: ['id', 'name'] };
    expect(idsOf(await netbox.getAll('dcim.device', read))).toEqual([2, 6, 10]);
    const wholeReads = urls.filter((url) => !url.endsWith('limit=1'));
    expect(wholeReads).toEqual([
      expect.stringContaining('devices/?id__lte=12'),
      expect.stringContaining('interfaces/?device_id=2&'),
    ]);
    expect(idsOf((await netbox.getObjects('dcim.device', read)).results)).toEqual([2, 6, 10]);
  });

  test('does not grow with the pages of iterate, for far rows that it has already', async () => {
    const { netbox, urls } = clientOf();
    for await (const row of netbox.iterate('dcim.device', {
      fields: ['id'],
      pageSize: 15,
      include: { tenant: { fields: ['id'] } },
    })) {
      expect(row.tenant).toEqual(devices.find(({ id }) => id === row.id).tenant);
    }
    expect(urls.filter((url) => url.includes('/tenants/'))).toHaveLength(1);
  });
});

test('a list keeps its rows when they include the relation that leads back', async () => {
  const include = { devices: { include: { site: { fields: ['name'] } } } };
  const site = await clientOf().netbox.getOne('dcim.site', { filters: { id: devices[0].site.id }, include });
  expect(site.devices[0]).toEqual({ ...devices[0], site: { name: site.name } });
});

describe('a read is refused', () => {
  const nest = (levels) => (levels === 0 ? { name: 'a' } : { NOT: nest(levels - 1) });
  const circular = {};
  circular.NOT = circular;

  test.each([
    [{ filters: nest(12) }, 'maxDepth', 'raise limits.maxDepth'],
    [{ filters: circular }, 'maxDepth', 'nested too deeply'],
    [{ filters: { OR: numbers(100_000).map((id) => ({ id })) } }, 'maxBranches', 'raise limits.maxBranches'],
    [{ filters: { site: { id__in: [1] } } }, 'site.id__in', 'bare key'],
    [{ filters: { OR: [{}, { site: { tenant_id: null } }] } }, 'OR.1.site.tenant_id', "tenant_id: 'null'"],
    [{ filters: { site__name: 'a' } }, 'site__name', 'site: { name: ... }'],
    [{ filters: { tenant__name__n: 'a' } }, 'tenant__name__n', 'Use NOT: { tenant: { name: ... } }.'],
    [{ filters: { tag__nic: 'a' } }, 'tag__nic', 'NOT: { tags: { some: { slug__ic: ... } } }'],
    [{ filters: { region__name: 'a' } }, 'region__name', 'site: { region: { name: ... } }'],
    [{ filters: { manufacturer: { name: 'a' } } }, 'manufacturer', 'device_type: { manufacturer: { ... } }'],
    [{ filters: { tag: { name: 'a' } } }, 'tag', 'tags: { some: { ... } }'],
    [{ filters: { contacts: { some: {} } } }, 'contacts', 'contact_assignments'],
    [{ filters: { site_name: 'a' } }, 'site_name', 'site: { name: ... }'],
    [
      { filters: { interfaces__ip_addresses__status: 'a' } },
      'interfaces__ip_addresses__status',
      'interfaces: { some: { ip_addresses: { some: { status: ... } } } }',
    ],
    [
      { filters: { interfaces: { some: { ip_addresses: { none: { prefix: '10.0.0.0/8' } } } } } },
      'interfaces.some.ip_addresses.none.prefix',
      'Use parent',
    ],
    [{ filters: { interfaces: { name: 'a' } } }, 'interfaces', '{ some: { ... } }'],
    [{ filters: { interfaces: { some: undefined } } }, 'interfaces.some', 'not a plain object'],
    [{ filters: { services: null } }, 'services', '{ none: { ... } }'],
    [{ filters: { site: { some: {} } } }, 'site.some', 'without it'],
    [{ filters: { site: new Map([['name', 'a']]) } }, 'site', 'is not text'],
    [{ filters: { NOT: [{ name: 'a' }] } }, 'NOT', 'NOT: { OR: [a, b] }'],
    [{ filters: { OR: [undefined] } }, 'OR.0', 'not a plain object'],
    [{ include: { stie: true } }, 'include.stie', 'site'],
    [{ include: { site: { filters: {} } } }, 'include.site.filters', 'Only a list'],
    [{ include: { interfaces: { fields: ['nmae'] } } }, 'include.interfaces.fields', 'name'],
    [{ include: { interfaces: { filters: { id__in: [1] } } } }, 'include.interfaces.filters.id__in', 'bare key'],
    [{ include: { site: true }, brief: true }, 'brief', 'fields'],
  ])('before any request: %#', async (options, key, words) => {
    const { netbox, urls } = clientOf();
    const error = await netbox.getAll('dcim.device', options).catch((failure) => failure);
    expect([error.code, error.issues[0].key, error.message, urls]).toEqual([
      'refused',
      key,
      expect.stringContaining(words),
      [],
    ]);
  });

  test('with no more than twenty problems', async () => {
    const filters = Object.fromEntries(numbers(400).map((at) => [`key${at}`, 1]));
    expect(
      (
        await clientOf()
          .netbox.count('dcim.site', { filters })
          .catch((error) => error)
      ).issues,
    ).toHaveLength(20);
  });

  test.each([
    ['maxJoinRows', { site: {} }],
    ['maxRows', {}],
  ])('at its first page, if it would pass %s', async (name, filters) => {
    const { netbox, urls } = clientOf({ mostRows: 5, limits: { [name]: 20 } });
    const error = await netbox.getAll('dcim.device', { filters }).catch((failure) => failure);
    expect([error.issues[0].key, urls.length]).toEqual([name, 1]);
    expect(await netbox.getAll('dcim.device', { filters, limits: { [name]: Infinity } })).toHaveLength(devices.length);
  });
});

test.each([
  { filters: { site: {} } },
  { filters: { NOT: { site: {} } } },
  { filters: { id: [], site: {} } },
  { filters: { interfaces: { none: {} } } },
  { include: { interfaces: true } },
  { filters: { id: 1 }, include: { site: true } },
])('a type that the token may not view fails %j', async (options) => {
  const { netbox } = clientOf({ tables: { 'dcim/devices': devices } });
  await expect(netbox.getAll('dcim.device', options)).rejects.toMatchObject({ code: 'forbidden' });
});

test('a call stops at maxRequests', async () => {
  const { netbox, urls } = clientOf();
  const filters = { OR: numbers(9).map((id) => ({ id__gt: id, name__ic: 'a' })) };
  await expect(netbox.getAll('dcim.device', { filters, limits: { maxRequests: 3 } })).rejects.toThrow(
    'raise limits.maxRequests',
  );
  expect(urls.length).toBeLessThanOrEqual(3);
});

test('a signal ends a join between its steps', async () => {
  const stop = new AbortController();
  const inner = tableServer(BY_PATH);
  const fetch = (url) => inner(url).finally(() => stop.abort('stopped'));
  const reading = clientOf({ fetch }).netbox.getAll('dcim.device', {
    filters: { site: { tenant: {} } },
    signal: stop.signal,
  });
  await expect(reading).rejects.toBe('stopped');
  expect(inner.urls).toHaveLength(1);
});

test('a wildcard that matches nothing inside a join is pointed out, though the answer has rows', async () => {
  const page = await clientOf().netbox.getObjects('dcim.site', { filters: { devices: { none: { name: 'a*' } } } });
  expect([page.count, page.warnings]).toEqual([sites.length, [expect.stringContaining('no wildcards')]]);
});

describe('groupBy', () => {
  test('without paths gives one group, also of no rows', async () => {
    const { groups } = await clientOf().netbox.groupBy('dcim.device', { filters: { id: 1 }, sum: ['position'] });
    expect(groups).toEqual([{ key: {}, count: 0, sum: { position: null } }]);
  });

  test('counts, adds up and finds extremes, largest group first', async () => {
    const { netbox, urls } = clientOf({ mostRows: 40 });
    const options = { by: ['site.tenant.name'], sum: ['position'], min: ['position'], max: ['id'] };
    const { groups, groupCount, count } = await netbox.groupBy('dcim.device', options);
    const nameOf = ({ site }) => sites.find(({ id }) => id === site.id).tenant?.id;
    expect([groupCount, count]).toEqual([new Set(devices.map(nameOf)).size, devices.length]);
    for (const { key, ...figures } of groups) {
      const own = devices.filter(
        (device) => (nameOf(device) ? named(nameOf(device)) : null) === key['site.tenant.name'],
      );
      const tenths = own.flatMap(({ position }) => (position === null ? [] : Math.round(position * 10)));
      expect(figures).toEqual({
        count: own.length,
        sum: { position: tenths.reduce((sum, each) => sum + each) / 10 },
        min: { position: Math.min(...tenths) / 10 },
        max: { id: own.at(-1).id },
      });
    }
    expect(groups.map((group) => group.count)).toEqual(groups.map((group) => group.count).toSorted((a, b) => b - a));
    expect(new Set(urls.map((url) => new URL(url).searchParams.get('fields')))).toEqual(
      new Set(['id,position,site', 'id,tenant', 'id,name']),
    );
  });

  test('gives null for a sum over no values, and cuts groups but not counts', async () => {
    const { netbox } = clientOf();
    const unplaced = await netbox.groupBy('dcim.device', {
      filters: { id: [10, 20] },
      by: ['position'],
      sum: ['position'],
    });
    expect(unplaced.groups).toEqual([{ key: { position: null }, count: 2, sum: { position: null } }]);
    const twice = await netbox.groupBy('dcim.device', {
      filters: { id: [2, 4, 6, 8, 10, 14] },
      by: ['serial'],
      minCount: 3,
      limit: 5,
    });
    expect(twice).toEqual({
      groups: [{ key: { serial: '2' }, count: 4 }],
      groupCount: 1,
      count: 6,
      tied: 0,
      warnings: [],
    });
    expect(await netbox.groupBy('dcim.device', { by: ['serial'], limit: 1 })).toMatchObject({
      groups: [{ count: 45 }],
      groupCount: 2,
      count: 90,
    });
    expect(await netbox.groupBy('dcim.device', { filters: { id: 1 }, by: ['name'] })).toEqual({
      groups: [],
      groupCount: 0,
      count: 0,
      tied: 0,
      warnings: [],
    });
  });

  test.each([
    [{ by: ['site.nmae'] }, 'name'],
    [{ by: ['name.day'] }, 'no such part'],
    [{ by: ['config_context'] }, 'several values'],
    [{ by: 'name' }, 'not a list'],
    [{ sum: ['name'] }, 'not a number'],
    [{ sum: ['site'] }, 'not a number'],
    [{ max: ['status'] }, 'not a number or date'],
    [{ minCount: 0 }, 'whole number'],
  ])('refuses %j', async (options, words) => {
    const { netbox, urls } = clientOf();
    await expect(netbox.groupBy('dcim.device', options)).rejects.toThrow(words);
    expect(urls).toEqual([]);
  });
});

test("onStep is told the rows of a join's steps, which onProgress leaves out", async () => {
  const { netbox } = clientOf();
  const told = [];
  const { count } = await netbox.groupBy('dcim.device', {
    filters: { site: { id__gt: 30 } },
    onStep: (rows) => told.push({ step: rows }),
    onProgress: ({ rows }) => told.push({ rows }),
  });
  expect(told.reduce((sum, { step = 0 }) => sum + step, 0)).toBe(sites.filter(({ id }) => id > 30).length);
  expect([Object.keys(told[0]), told.at(-1)]).toEqual([['step'], { rows: count }]);
});

test.each([
  ['most', 1800, false],
  ['few', 5000, true],
])('an include of %s rows of a type gives each row its own', async (_share, total, namesIds) => {
  const many = numbers(total).map((id) => ({ id, name: `site ${id}` }));
  const holders = numbers(1600).map((id) => ({ id, site: { id: 1701 - id } }));
  const { netbox, urls } = clientOf({ tables: { 'dcim/sites': many, 'dcim/devices': holders }, route: 'rest' });
  const rows = await netbox.getAll('dcim.device', { fields: ['id'], include: { site: { fields: ['name'] } } });
  expect(rows).toEqual(holders.map(({ id, site }) => ({ id, site: { name: `site ${site.id}` } })));
  expect(urls.some((url) => /sites\/\?id=/.test(url))).toBe(namesIds);
});
