import fc from 'fast-check';
import { connect } from 'netbox-ts/live';
import { describe, expect, test } from 'vitest';
import { conditions, meaning } from '../../joins/trees.js';
import { CUSTOM_FIELDS, DEVICES, IPAM, SITES, TAGS, TENANTS } from '../../netbox/seed/known.js';
import { live, raw } from '../netbox.js';

const PATHS = {
  'dcim.region': 'dcim/regions',
  'dcim.site': 'dcim/sites',
  'dcim.device': 'dcim/devices',
  'dcim.interface': 'dcim/interfaces',
  'ipam.ipaddress': 'ipam/ip-addresses',
  'ipam.vlan': 'ipam/vlans',
  'tenancy.tenant': 'tenancy/tenants',
  'extras.tag': 'extras/tags',
};

const netbox = await connect({ url: live.url, token: live.token });
const restricted = netbox.withToken(live.restrictedToken);
const rawRows = async (type, query = '') => (await raw(`${PATHS[type]}/?limit=1000&ordering=id&${query}`)).body.results;
const rows = Object.fromEntries(await Promise.all(Object.keys(PATHS).map(async (type) => [type, await rawRows(type)])));
const idsOf = (list) => list.map(({ id }) => id);
const rowOf = (type, id) => rows[type].find((row) => row.id === id);

const forward = (type, field) => (id) => idsOf([rowOf(type, id)[field] ?? []].flat());
const backward = (type, link) => (id) => idsOf(rows[type]).filter((own) => link(own).includes(id));
const ancestors = (id) => [id, ...forward('dcim.region', 'parent')(id).flatMap(ancestors)];
const port = (id) =>
  rowOf('ipam.ipaddress', id).assigned_object_type === 'dcim.interface'
    ? [rowOf('ipam.ipaddress', id).assigned_object_id]
    : [];
const tags = (type) => ({ far: 'extras.tag', toMany: true, linked: forward(type, 'tags') });
const tenant = (type) => ({ far: 'tenancy.tenant', linked: forward(type, 'tenant') });
const many = (far, link) => ({
  far,
  toMany: true,
  linked: backward(far, typeof link === 'string' ? forward(far, link) : link),
});

const answers = new Map();
const world = {
  shapes: {
    'extras.tag': { leaves: [{ slug: TAGS.gold }, { slug__ic: 'o' }], relations: { sites: many('dcim.site', 'tags') } },
    'tenancy.tenant': {
      leaves: [{ name__ic: 'dunder' }, { group_id: 'null' }],
      relations: { devices: many('dcim.device', 'tenant') },
    },
    'dcim.region': {
      leaves: [{ slug: 'north' }, { name__ic: 'valley' }],
      relations: { sites: many('dcim.site', 'region') },
    },
    'ipam.vlan': {
      leaves: [{ status: 'active' }, { vid__lt: 15 }],
      relations: { dcim_interfaces_by_untagged_vlan: many('dcim.interface', 'untagged_vlan') },
    },
    'dcim.site': {
      leaves: [{ status: 'active' }, { tag: TAGS.monitored }, { region: 'south' }, { q: 'depot' }],
      relations: {
        region: { far: 'dcim.region', linked: (id) => forward('dcim.site', 'region')(id).flatMap(ancestors) },
        devices: many('dcim.device', 'site'),
        tenant: tenant('dcim.site'),
        tags: tags('dcim.site'),
      },
    },
    'dcim.device': {
      leaves: [
        { site: SITES.alpha.slug },
        { site: SITES.bravo.slug },
        { role: 'network' },
        { tenant_id: 'null' },
        { name__ic: 'sw' },
        { face: 'rear' },
        { has_primary_ip: true },
      ],
      relations: {
        site: { far: 'dcim.site', linked: forward('dcim.device', 'site') },
        interfaces: many('dcim.interface', 'device'),
        tenant: tenant('dcim.device'),
        tags: tags('dcim.device'),
      },
    },
    'dcim.interface': {
      leaves: [{ cabled: false }, { name__isw: 'eth' }, { mode: 'tagged' }, { site: SITES.alpha.slug }],
      relations: {
        device: { far: 'dcim.device', linked: forward('dcim.interface', 'device') },
        untagged_vlan: { far: 'ipam.vlan', linked: forward('dcim.interface', 'untagged_vlan') },
        tagged_vlans: { far: 'ipam.vlan', toMany: true, linked: forward('dcim.interface', 'tagged_vlans') },
        ip_addresses: many('ipam.ipaddress', port),
      },
    },
    'ipam.ipaddress': {
      leaves: [{ family: 4 }, { parent: IPAM.prefix }, { vrf_id: 'null' }],
      relations: {
        assigned_object: { far: 'dcim.interface', keyed: true, linked: port },
        tenant: tenant('ipam.ipaddress'),
      },
    },
  },
  read(type, filters) {
    const query = `${new URLSearchParams(filters)}&fields=id`;
    if (!answers.has(type + query)) answers.set(type + query, rawRows(type, query).then(idsOf));
    return answers.get(type + query);
  },
};

test.each(['dcim.site', 'dcim.device', 'dcim.interface', 'ipam.ipaddress'])(
  'random conditions on %s mean their set arithmetic on single reads',
  (type) =>
    fc.assert(
      fc.asyncProperty(conditions(world, type, 3), async (filters) => {
        const truth = await meaning(world, type, filters);
        const page = await netbox.getObjects(type, { filters, fields: ['id'], limit: 3, offset: 1 });
        expect(idsOf(await netbox.getAll(type, { filters, fields: ['id'] }))).toEqual(truth);
        expect([page.count, idsOf(page.results)]).toEqual([truth.length, truth.slice(1, 4)]);
      }),
      { seed: 13, numRuns: 20, endOnFailure: true },
    ),
);

const slugs = async (type, filters, client = netbox) =>
  (await client.getAll(type, { filters, fields: ['slug'] })).map(({ slug }) => slug);

test('a to-one relation takes in descendants, and a to-many one follows direct links', async () => {
  expect(await slugs('dcim.site', { region: { name: 'North' } })).toEqual([SITES.alpha.slug, SITES.renamed.slug]);
  expect(await slugs('dcim.region', { sites: { some: { slug: SITES.alpha.slug } } })).toEqual(['north-coast']);
  const north = await netbox.getOne('dcim.region', {
    filters: { slug: 'north' },
    fields: ['slug'],
    include: { sites: { fields: ['slug'] } },
  });
  expect(north).toEqual({ slug: 'north', sites: [{ slug: SITES.renamed.slug }] });
});

test('object custom fields are relations, both ways', async () => {
  const [one, several] = [`cf_${CUSTOM_FIELDS.object}`, `cf_${CUSTOM_FIELDS.multiobject}`];
  expect(await slugs('dcim.site', { [one]: { slug: TENANTS.research.slug } })).toEqual([SITES.bravo.slug]);
  expect(await slugs('dcim.site', { [several]: { some: { [`cf_${CUSTOM_FIELDS.textLoose}`]: 'prod' } } })).toEqual([
    SITES.alpha.slug,
  ]);
  expect(await slugs('tenancy.tenant', { [`sites_by_${one}`]: { none: {} } })).toContain(TENANTS.ungrouped.slug);
  const include = { [one]: { fields: ['slug'] }, [several]: { fields: ['slug'] } };
  expect(
    await netbox.getAll('dcim.site', {
      filters: { slug: [SITES.bravo.slug, SITES.charlie.slug] },
      fields: ['slug'],
      include,
    }),
  ).toEqual([
    { slug: SITES.bravo.slug, [one]: { slug: TENANTS.research.slug }, [several]: [{ slug: TENANTS.research.slug }] },
    { slug: SITES.charlie.slug, [one]: null, [several]: [] },
  ]);
  expect((await netbox.describe('dcim.site')).relations).toContainEqual({
    name: one,
    toMany: false,
    targets: ['tenancy.tenant'],
  });
  await expect(slugs('dcim.site', { devices: { some: { cf_no_such: 1 } } })).rejects.toThrow('devices.some.cf_no_such');
});

test('a relation to several types is included by type, and the other types stay as NetBox nests them', async () => {
  const include = {
    assigned_object: { 'dcim.interface': { fields: ['name'], include: { device: { fields: ['name'] } } } },
  };
  const expected = rows['ipam.ipaddress'].map(({ id, assigned_object }) => {
    const own = rowOf('dcim.interface', port(id)[0]);
    return { id, assigned_object: own ? { name: own.name, device: { name: own.device.name } } : assigned_object };
  });
  expect(await netbox.getAll('ipam.ipaddress', { fields: ['id'], include })).toEqual(expected);
  const whole = await netbox.getAll('ipam.ipaddress', {
    fields: ['assigned_object_id'],
    include: { assigned_object: true },
  });
  expect(whole.map((row) => row.assigned_object && [row.assigned_object.id, 'created' in row.assigned_object])).toEqual(
    whole.map((row) => row.assigned_object_id && [row.assigned_object_id, true]),
  );
});

test('a wrong name inside a join fails as it does outside', async () => {
  await expect(slugs('dcim.site', { devices: { none: { role: 'Router' } } })).rejects.toThrow("role: 'router'");
  await expect(
    netbox.count('ipam.ipaddress', { filters: { OR: [{ family: 4 }, { device: 'no-such' }] } }),
  ).rejects.toThrow('No dcim.device');
});

describe('a token with few rights', () => {
  test('fails on a type that it may not view', async () => {
    for (const options of [
      { filters: { racks: { none: {} } } },
      { filters: { NOT: { region: {} } } },
      { include: { region: true } },
    ]) {
      await expect(restricted.getAll('dcim.site', options)).rejects.toMatchObject({ code: 'forbidden' });
    }
    await expect(restricted.groupBy('dcim.site', { by: ['region.name'] })).rejects.toMatchObject({ code: 'forbidden' });
  });

  test('joins over the rows that it may see', async () => {
    expect(await slugs('dcim.site', { devices: { some: {} } }, restricted)).toEqual([SITES.alpha.slug]);
    const others = await restricted.count('dcim.device', {
      filters: { NOT: { OR: [{ name: DEVICES.router }, { site: { slug: SITES.bravo.slug } }] } },
    });
    expect(others).toBe(rows['dcim.device'].filter(({ site }) => site.slug === SITES.alpha.slug).length - 1);
  });
});

test('secrets stay redacted at any depth', async () => {
  const careful = await connect({ url: live.url, token: live.token, redactSecrets: true });
  const text = JSON.stringify(
    await careful.getAll('vpn.ipsecprofile', { include: { ike_policy: { fields: ['preshared_key'] } } }),
  );
  expect([text.includes('[redacted]'), text.includes('seeded-ike-key')]).toEqual([true, false]);
  const reads = [
    () => careful.count('vpn.ipsecprofile', { filters: { NOT: { ike_policy: { preshared_key__isw: 's' } } } }),
    () => careful.groupBy('vpn.ipsecprofile', { by: ['ike_policy.preshared_key'] }),
  ];
  for (const read of reads) await expect(read()).rejects.toThrow('redacted');
});

describe('groupBy', () => {
  const tally = (list, keyOf) => {
    const counts = new Map();
    for (const row of list) counts.set(keyOf(row), (counts.get(keyOf(row)) ?? 0) + 1);
    return counts;
  };
  const hostOf = ({ address }) => address.split('/')[0];

  test.each([
    ['dcim.device', 'site.region.name', ({ site }) => rowOf('dcim.site', site.id).region?.name ?? null],
    ['dcim.device', 'tenant', (row) => row.tenant?.id ?? null],
    ['dcim.device', 'face', (row) => row.face?.value ?? null],
    ['dcim.device', 'status.label', (row) => row.status.label],
    ['dcim.device', 'created.day', (row) => row.created.slice(0, 10)],
    ['dcim.site', `cf_${CUSTOM_FIELDS.select}`, ({ custom_fields: { tier } }) => tier?.value ?? tier],
    ['dcim.site', `custom_fields.${CUSTOM_FIELDS.object}.slug`, (row) => row.custom_fields.billed_to?.slug ?? null],
    ['ipam.ipaddress', 'address.host', hostOf],
    [
      'ipam.ipaddress',
      'assigned_object.dcim.interface.device.name',
      ({ id }) => rowOf('dcim.interface', port(id)[0])?.device.name ?? null,
    ],
  ])('%s by %s', async (type, path, keyOf) => {
    const { groups } = await netbox.groupBy(type, { by: [path] });
    expect(new Map(groups.map(({ key, count }) => [key[path], count]))).toEqual(tally(rows[type], keyOf));
  });

  test('adds up a custom field of the rows that a join leaves', async () => {
    const sum = [`cf_${CUSTOM_FIELDS.decimal}`];
    const { groups } = await netbox.groupBy('dcim.site', { filters: { region: {} }, sum });
    expect(groups).toEqual([{ key: {}, count: 4, sum: { [sum[0]]: 21.75 } }]);
    await expect(netbox.groupBy('dcim.site', { sum: [`cf_${CUSTOM_FIELDS.textExact}`] })).rejects.toThrow(
      'not a number',
    );
  });

  test('finds the network that holds an address', async () => {
    const { groups } = await netbox.groupBy('ipam.ipaddress', {
      filters: { address: IPAM.address },
      by: ['address.network'],
      minCount: 2,
    });
    expect(groups).toMatchObject([{ key: { 'address.network': IPAM.prefix } }]);
  });
});

test('a negation through a tree is the complement of its positive form, and needs no warning', async () => {
  const sitesBy = (filters) => netbox.getObjects('dcim.site', { filters, fields: ['id'] });
  const negated = await sitesBy({ region: { name__n: 'North Coast' } });
  expect(negated).toEqual(await sitesBy({ region_id__n: 'null', NOT: { region: { name: 'North Coast' } } }));
  expect([negated.count > 0, negated.warnings]).toEqual([true, []]);
});

test('what is exact and may mislead carries a warning', async () => {
  const warnings = async (type, options) => (await netbox.groupBy(type, options)).warnings.join();
  await expect(warnings('dcim.cable', { sum: ['length'] })).rejects.toThrow('Put length_unit in by');
  expect(await warnings('dcim.cable', { sum: ['length'], by: ['length_unit'] })).toBe('');
  expect(await warnings('dcim.region', { sum: ['site_count'] })).toContain('descendants');
});

test('a sort by a count that NetBox gets wrong goes by the true one', async () => {
  const fields = ['id', 'device_count'];
  const roles = await netbox.getAll('dcim.devicerole', { fields });
  const truth = roles.toSorted((a, b) => b.device_count - a.device_count);
  expect(await netbox.getAll('dcim.devicerole', { fields, ordering: '-device_count' })).toEqual(truth);
  expect((await netbox.getObjects('dcim.devicerole', { fields, ordering: '-device_count', limit: 2 })).results).toEqual(
    truth.slice(0, 2),
  );
});
