import { createClient, filterSchema } from 'netbox-ts';
import { createClient as createClient44 } from 'netbox-ts/v4.4';
import { createClient as createClient46 } from 'netbox-ts/v4.6';
import { describe, expect, test, vi } from 'vitest';

/** The query that a read sends, or the error that it ends in without sending. */
async function outcome(type, options, create = createClient) {
  const fetch = vi.fn(async () => new Response('', { status: 418 }));
  const error = await create({ url: 'http://netbox.test', token: 't', schema: 'bundled', fetch })
    .getObjects(type, options)
    .catch((failure) => failure);
  if (fetch.mock.calls.length === 0) return error;
  return decodeURIComponent(new URL(fetch.mock.calls[0][0]).search.slice(1)).replace(/&?ordering=id$/, '');
}

describe('a refusal comes before any request, with the working form', () => {
  test.each(
    [
      ['dcim.device', { id__in: [1, 2] }, 'id: [1, 2]'],
      ['dcim.device', { NOT: { name__contains: 'a' } }, 'the negation around this key, so keep it'],
      ['dcim.device', { 'id[]': 1 }, 'id: [1, 2]'],
      ['dcim.site', { tag__in: ['a'] }, 'OR: [{ tag: a }, { tag: b }]'],
      ['ipam.ipaddress', { prefix: '10.0.0.0/24' }, 'Use parent'],
      ['ipam.prefix', { parent: '10.0.0.0/8' }, 'Use within'],
      ['dcim.device', { tenant_id: null }, "tenant_id: 'null'"],
      ['dcim.device', { tenant_id__n: null }, "tenant_id__n: 'null'"],
      ['dcim.device', { tenant_id__empty: true }, "tenant_id: 'null'"],
      ['dcim.device', { serial__isnull: true }, 'serial__empty: true'],
      ['dcim.device', { name__contains: 'a' }, 'name__ic'],
      ['dcim.device', { site__name: 'a' }, 'Use site with the slug'],
      ['dcim.device', { 'site.id': 1 }, 'Use site_id'],
      ['dcim.interface', { device__site__name: 'a' }, 'Use site with the slug'],
      [
        'ipam.ipaddress',
        { device__site__name: 'a' },
        "assigned_object: { 'dcim.interface': { device: { site: { name: ... } } } }",
      ],
      [
        'ipam.ipaddress',
        { virtual_machine: { name: 'a' } },
        "assigned_object: { 'virtualization.vminterface': { virtual_machine: { ... } } }",
      ],
      [
        'ipam.prefix',
        { site__name: 'a' },
        "scope: { 'dcim.site': { name: ... }, 'dcim.location': { site: { name: ... } } }",
      ],
      [
        'ipam.prefix',
        { scope: 'null' },
        "NOT: { scope: { 'dcim.region': {}, 'dcim.sitegroup': {}, 'dcim.site': {}, 'dcim.location': {} } }",
      ],
      ['ipam.prefix', { region__name: 'a' }, 'Use region with the slug'],
      ['dcim.device', { staus: 'a' }, 'status'],
      ['dcim.device', { limit: 5 }, 'beside filters'],
      ['dcim.device', { face__n: 'front' }, 'The forms of this filter: face.'],
      ['dcim.device', { filter: 'saved' }, 'extras.savedfilter'],
      ['dcim.moduletype', { attr_ports: { a: 1 } }, "WHERE: { 'attributes.ports.KEY': ... }"],
      ['dcim.device', { constructor: 'a' }, 'no such filter'],
      ['core.objectchange', { time__gte: '2024-01-01T00:00:00Z' }, 'time_after'],
      ['extras.notificationgroup', { name: 'a' }, 'has no filters'],
      ['dcim.cabletermination', { cf_a: 'a' }, 'no such filter'],
      ['dcim.device', { name: undefined }, 'leave the key out'],
      ['dcim.device', { name: ['a', undefined] }, 'leave the key out'],
      ['dcim.device', { name: '\u00a0 ' }, 'name__empty'],
      ['dcim.device', { name: {} }, 'Give a string'],
      ['dcim.device', { name: 'a\ud800' }, 'half a character'],
      ['dcim.device', { name__ic: ' rtr' }, 'Trim'],
      ['dcim.device', { name__ic: 'null' }, "name__ic: 'NULL'"],
      ['dcim.device', { serial: 'null' }, 'serial__empty: true'],
      ['dcim.interface', { device: 'null' }, "device_id: 'null'"],
      ['ipam.prefix', { vrf: 'null' }, "vrf_id: 'null'"],
      [
        'circuits.circuit',
        { site_id: 'null' },
        "NOT: { circuit_terminations: { some: { termination: { 'dcim.site': {}",
      ],
      ['dcim.interface', { mode: ['access', 'null'] }, 'mode__empty'],
      ['dcim.device', { id: Number.NaN }, 'NaN'],
      ['dcim.device', { id: '1,2' }, 'give a list'],
      ['dcim.device', { id: 2 ** 53 }, 'whole number'],
      ['dcim.device', { site_id: 'alpha' }, 'use site for a slug'],
      ['ipam.prefix', { vlan_vid: 100.9 }, 'whole number'],
      ['dcim.rackreservation', { unit: 0 }, '1 or more'],
      ['dcim.device', { has_primary_ip: 1 }, 'true or false'],
      ['dcim.device', { face: ['front', 'rear'] }, 'one value in each branch'],
      ['dcim.device', { id__gt: [10, 100] }, 'one value in each branch'],
      ['dcim.device', { q: [] }, 'would drop'],
      ['dcim.site', { tag: [] }, "tag: 'null'"],
      ['dcim.interface', { kind: 'lag' }, 'physical, virtual, wireless'],
      ['ipam.prefix', { family: 5 }, '4, 6'],
      ['dcim.site', { time_zone: 'Mars/Olympus' }, 'IANA'],
      ['dcim.device', { last_updated__lte: '2020-12-31' }, "last_updated__lt: '2021-01-01T00:00:00Z'"],
      ['core.objectchange', { time_before: '2020-12-20' }, "time_after: '2020-12-20T00:00:00Z'"],
      ['dcim.device', { created__gte: '2020-12-20T10:00:00' }, 'time zone'],
      ['dcim.device', { created__gte: new Date(Number.NaN) }, 'instant'],
      ['circuits.circuit', { install_date: '2023-02-30' }, 'YYYY-MM-DD'],
      ['ipam.prefix', { within: '10/8' }, "'10/8'"],
      ['ipam.prefix', { within: '10.0.0.0' }, 'CIDR'],
      ['ipam.prefix', { prefix: '10.112.0.1/15' }, "prefix: '10.112.0.0/15'"],
      ['ipam.prefix', { contains: '10.112.129.1/16' }, "contains: '10.112.129.1'"],
      ['ipam.ipaddress', { address: '172.016.0.1' }, 'not an IP address'],
      ['ipam.ipaddress', { address: 'fe80::1%eth0' }, 'not an IP address'],
      ['ipam.ipaddress', { address: ['10.0.0.1/24', '10.0.0.2'] }, 'every one without'],
      ['ipam.ipaddress', { parent: ['10.0.0.0/24', 'bad'] }, "'bad'"],
      ['dcim.device', { primary_ip4: '10.0.0.1' }, 'primary_ip4_id'],
      ['dcim.macaddress', { mac_address__n: 'zz' }, 'MAC address'],
      ['dcim.macaddress', { mac_address__ic: '0000.5e' }, 'colon form'],
      ['ipam.prefix', { scope_type: 'dcim.stie' }, 'dcim.site'],
      ['core.objectchange', { changed_object_type: 'device' }, 'dcim.device'],
      ['core.objectchange', { changed_object_id: 1 }, 'changed_object_type'],
      ['ipam.prefix', { depth__empty: true }, 'Leave it out'],
      ['dcim.device', new Map([['name', 'a']]), 'plain object'],
      ['dcim.device', null, 'plain object'],
      ['dcim.device', { id: Array.from({ length: 100_001 }, (_, id) => id) }, 'the limit is 100000'],
    ].map(([type, filters, words]) => [`${type}: ${words}`, type, filters, words]),
  )('%s', async (_, type, filters, words) => {
    const error = await outcome(type, { filters });
    expect([error.code, error.message]).toEqual(['refused', expect.stringContaining(words)]);
    expect(filterSchema(type).safeParse(filters).error.issues[0].message).toBe(
      `${error.issues[0].reason} ${error.issues[0].fix}`,
    );
  });

  test.each([
    [{ filter: { name: 'a' } }, 'filters'],
    [{ fields: ['nmae'] }, 'name'],
    [{ fields: ['tenant.nmae'] }, 'name'],
    [{ fields: 'id,name' }, 'not a list'],
    [{ fields: [] }, 'selects nothing'],
    [{ fields: ['id'], brief: true }, 'one of the two'],
    [{ brief: 'false' }, 'boolean'],
    [{ ordering: 'nmae' }, 'name'],
    [{ ordering: 'tags' }, 'tags.$count'],
    [{ ordering: '-device_count', brief: true }, 'fields instead'],
    [{ limit: 0 }, 'getAll'],
    [{ offset: -1 }, 'from 0'],
    [{ unchecked: { a: null } }, 'cannot be written'],
    [{ unchecked: { limit: 5 } }, 'options'],
    [{ filters: { name: 'a' }, unchecked: { name: 'b' } }, 'Keep one'],
  ])('%j', async (options, words) => {
    const error = await outcome('dcim.site', options);
    expect([error.code, error.message]).toEqual(['refused', expect.stringContaining(words)]);
  });

  test('every problem is listed', async () => {
    const { issues } = await outcome('dcim.device', { filters: { id__in: [1], name: '' }, fields: ['x'], limit: 0 });
    expect(issues.map(({ key }) => key)).toEqual(['id__in', 'name', 'fields', 'limit']);
  });
});

test.each([
  ['dcim.device', { id: [1, '2', 2], status: 'own-status' }, 'id=1&id=2&status=own-status'],
  ['dcim.device', { id__n: [], site: 'Has-Capitals' }, 'site=Has-Capitals'],
  ['dcim.device', { has_primary_ip: false }, 'has_primary_ip=false'],
  ['ipam.ipaddress', { dns_name: 'A.example', dns_name__n: 'B' }, 'dns_name__ie=A.example&dns_name__nie=B'],
  ['dcim.device', { created__gt: '2020-12-20T10:00:00-0330' }, 'created__gt=2020-12-20T10:00:00-03:30'],
  ['dcim.device', { created__gt: '2020-12-20 10:00:00.5+02' }, 'created__gt=2020-12-20T10:00:00.5+02:00'],
  [
    'dcim.device',
    { created__gte: new Date(0), last_updated__lt: '2024-01-01' },
    'created__gte=1970-01-01T00:00:00.000Z&last_updated__lt=2024-01-01',
  ],
  ['dcim.device', { created__lte: '2024-01-01 10:00+02:00' }, 'created__lte=2024-01-01T10:00+02:00'],
  ['dcim.interface', { mode__n: ['null', 'access'] }, 'mode__empty=false&mode__n=access'],
  [
    'dcim.interface',
    { mac_address: ['0000.5e00.53ff', '00-00-5e-00-53-01'] },
    'mac_address=00:00:5E:00:53:FF&mac_address=00:00:5E:00:53:01',
  ],
  ['ipam.prefix', { contains: '2001:DB8::1', within: '10.1.2.3/8' }, 'contains=2001:db8::1/128&within=10.0.0.0/8'],
  [
    'ipam.ipaddress',
    { address: ['::FFFF:102:304', '::1.2.3.4', '0:0:0:0:0:0:0:1'] },
    'address=::ffff:1.2.3.4&address=::1.2.3.4&address=::1',
  ],
  ['ipam.prefix', { scope_type: 'dcim.sites', scope_id: 1 }, 'scope_type=dcim.site&scope_id=1'],
  ['dcim.site', { time_zone: 'europe/paris' }, 'time_zone=Europe/Paris'],
])('%s %j is sent as %s', async (type, filters, query) => {
  expect(await outcome(type, { filters })).toBe(query);
});

test('an empty list needs no request', async () => {
  expect(await outcome('ipam.ipaddress', { filters: { device_id: [] } })).toEqual({
    count: 0,
    results: [],
    nextOffset: null,
    warnings: [],
  });
});

test('a start that is also the cursor is sent as two bounds', async () => {
  expect(await outcome('ipam.asnrange', { filters: { start: 65000 } }, createClient46)).toBe(
    'start__gte=65000&start__lte=65000',
  );
});

test.each([['dcim.interface', { l2vpn: 'null' }, "l2vpn_id: 'null'"]])(
  'on NetBox 4.4, %s refuses %j',
  async (type, filters, words) => {
    expect((await outcome(type, { filters }, createClient44)).message).toContain(words);
  },
);

test.each([
  [{ face: 'null' }, 'face__empty=true'],
  [{ face__n: 'null' }, 'face__empty=false'],
  [{ status: 'null' }, 'status__empty=true'],
  [{ status__n: ['null', 'active'] }, 'status__empty=false&status__n=active'],
])("'null' on a choice keeps its sense, whether or not the filter takes a list: %j", async (filters, query) => {
  expect(await outcome('dcim.device', { filters }, createClient46)).toBe(query);
});

test.each([
  ['changelogs', [{ objectType: 'dcim.device', objectId: undefined }], 'objectId'],
  ['changelogs', [{ objectId: 1 }], 'objectId'],
  ['changelogs', [{ objectType: 'dcim.site', filters: { changed_object_type: 'dcim.rack' } }], 'objectType'],
  ['getById', ['dcim.site', '1/../2'], 'id'],
  ['getById', ['dcim.site', 1, { filters: { name: 'a' } }], 'filters'],
  ['getObjects', ['dcim.stie'], 'objectType'],
  ['search', [' '], 'query'],
  ['search', ['a', { objectTypes: [] }], 'objectTypes'],
  ['search', ['a', { objectTypes: ['dcim.cabletermination'] }], 'dcim.cabletermination'],
  ['search', ['a', { fields: ['nmae'] }], 'fields'],
])('%s refuses %j', async (method, args, key) => {
  const fetch = vi.fn();
  const error = await createClient({ url: 'http://netbox.test', token: 't', fetch })
    [method](...args)
    .catch((failure) => failure);
  expect([error.code, error.issues[0].key, fetch.mock.calls.length]).toEqual(['refused', key, 0]);
});

test('objectTypes finds the types with a field and a filter, and refuses a name that none has', () => {
  const netbox = createClient({ url: 'http://netbox.test', token: 't' });
  expect(netbox.objectTypes({ withFilter: 'tenant_id' })).toContain('extras.configcontext');
  const owned = netbox.objectTypes({ withField: 'tenant', withFilter: 'tenant_id' });
  expect([owned.includes('dcim.site'), owned.includes('extras.configcontext')]).toEqual([true, false]);
  expect(() => netbox.objectTypes({ withField: 'tennant' })).toThrow(/nearest: tenant/);
});
