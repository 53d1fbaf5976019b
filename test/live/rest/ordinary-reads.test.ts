import { createClient } from 'netbox-ts';
import { connect } from 'netbox-ts/live';
import { afterAll, describe, expect, test } from 'vitest';
import { DEVICES, IPAM, SITES, TAGS } from '../../netbox/seed/known.js';
import { atLeast, live, raw } from '../netbox.js';
import { Scratch } from '../scratch.js';

const netbox = await connect({ url: live.url, token: live.token });
const scratch = new Scratch();
afterAll(() => scratch.remove());

const idsOf = (rows) => rows.map(({ id }) => id);
const rawRows = async (request) => (await raw(`${request}&limit=1000`)).body.results;
const read = (type, filters, options) => netbox.getObjects(type, { filters, fields: ['id'], ...options });
const warningsOf = async (...asked) => (await read(...asked)).warnings.join('\n');
const names = async (type, filters) =>
  (await netbox.getAll(type, { filters, fields: ['name'] })).map(({ name }) => name);
const unused = (length) => Array.from({ length }, (_, at) => 5_000_000 + at);

describe('a right read is answered, with no warning', () => {
  test.each([
    ['ipam.ipaddress', { parent: '203.0.113.248/30' }, 0],
    ['ipam.ipaddress', { parent: ['203.0.113.248/30', '203.0.113.252/30'] }, 0],
    ['ipam.iprange', { parent: '203.0.113.248/30' }, 0],
    ['dcim.device', { q: 'no-such-text' }, 0],
    ['dcim.site', { q: 'depot' }, 1],
    ['dcim.site', { tenant_id__n: 'null', slug: SITES.alpha.slug }, 1],
    ['dcim.interface', { device: DEVICES.router, name: 'eth0' }, 1],
    ['dcim.frontport', { device: DEVICES.duplicateName, site: SITES.charlie.slug, name: 'none' }, 0],
    ['dcim.interface', { location: 'closet-c', name: 'none' }, 0],
    ['dcim.interface', { device_role: 'router', name: 'none' }, 0],
    ['ipam.ipaddress', { device: DEVICES.router, address: '10.20.1.1' }, 1],
    ['ipam.vlan', { site: SITES.charlie.slug, vid: 4000 }, 0],
    ['dcim.cable', { length__gt: 9999, length_unit: 'km' }, 0],
    ['core.objectchange', { time_after: new Date(Date.now() + 3_600_000) }, 0],
    ['core.objectchange', { time_after: new Date(Date.now() - 7 * 86_400_000), user_name: 'nobody' }, 0],
  ])('%s %j', async (type, filters, count) => {
    expect(await read(type, filters)).toMatchObject({ count, warnings: [] });
  });

  test.each(['name', 'site', '-created'])('devices by %s', async (ordering) => {
    expect(await warningsOf('dcim.device', {}, { ordering })).toBe('');
  });
});

describe('a long list', () => {
  test('is counted and paged, in any order', async () => {
    const device_id = [...unused(400), ...idsOf(await rawRows('dcim/devices/?fields=id'))];
    const all = await rawRows('ipam/ip-addresses/?fields=id,assigned_object_type&ordering=-dns_name,id');
    const truth = all.filter((row) => row.assigned_object_type === 'dcim.interface').map(({ id }) => ({ id }));
    expect(await netbox.count('ipam.ipaddress', { filters: { device_id } })).toBe(truth.length);
    const page = await read('ipam.ipaddress', { device_id }, { ordering: '-dns_name', offset: 1, limit: 3 });
    expect([page.count, page.results]).toEqual([truth.length, truth.slice(1, 4)]);
  });

  test('of ids to leave out is heeded', async () => {
    const [first, ...others] = await rawRows('dcim/sites/?fields=id&ordering=id');
    expect((await read('dcim.site', { id__n: [...unused(900), first.id] })).results).toEqual(others);
  });
});

describe('a filter that joins multiplies no figure', () => {
  test('of a group', async () => {
    const group = await scratch.add('users/groups', { name: scratch.name });
    const users = await scratch.addAll(
      'users/users',
      [1, 2, 3].map((at) => ({
        username: `${scratch.name}-${at}`,
        password: `Aa1-${scratch.name}`,
        groups: [group.id],
      })),
    );
    const filters = { user_id: idsOf(users).slice(0, 2) };
    expect(await netbox.getAll('users.group', { filters, fields: ['user_count'] })).toEqual([{ user_count: 3 }]);
    expect((await netbox.getObjects('users.group', { filters })).results).toMatchObject([{ user_count: 3 }]);
  });

  test('of a cluster', async () => {
    const fields = ['id', 'allocated_vcpus', 'allocated_memory', 'allocated_disk'];
    const tagged = idsOf(await rawRows(`virtualization/clusters/?tag=${TAGS.gold}&fields=id`));
    const truth = await rawRows(`virtualization/clusters/?id=${tagged[0]}&fields=${fields}`);
    const contact = idsOf(await rawRows('tenancy/contacts/?fields=id'));
    const [role] = await rawRows('tenancy/contact-roles/?fields=id&ordering=-id');
    const on = { object_type: 'virtualization.cluster', object_id: tagged[0], role: role.id };
    await scratch.addAll(
      'tenancy/contact-assignments',
      contact.slice(-2).map((id) => ({ ...on, contact: id })),
    );
    expect(truth[0].allocated_vcpus).toBeGreaterThan(0);
    expect(await netbox.getAll('virtualization.cluster', { filters: { contact, id: tagged[0] }, fields })).toEqual(
      truth,
    );
  });
});

test('a search of locations meets the other filters too', async () => {
  const [hall] = await rawRows('dcim/locations/?slug=hall-b&fields=id');
  expect((await read('dcim.location', { q: 'Hall', id: hall.id })).results).toEqual([hall]);
  const halls = await rawRows('dcim/locations/?q=a&fields=id&ordering=id');
  expect(await netbox.getAll('dcim.location', { filters: { q: 'a' }, fields: ['id'], pageSize: 2 })).toEqual(halls);
});

describe.runIf(atLeast('4.3.5'))('a pattern', () => {
  test('has word boundaries, and minds no case in a MAC address', async () => {
    expect(await names('dcim.device', { name__regex: '\\brtr1\\b', site: SITES.alpha.slug })).toEqual([DEVICES.router]);
    expect(await names('dcim.device', { name__regex: '\\Brtr1' })).toEqual([]);
    const exact = await netbox.count('dcim.macaddress', { filters: { mac_address: IPAM.duplicateMac } });
    expect(await netbox.count('dcim.macaddress', { filters: { mac_address__regex: '53:FF$' } })).toBe(exact);
  });

  test.each(['(', '*rtr*', '(?<role>rtr)', '\\p{L}', 'a++'])(
    '%s, which NetBox cannot run, ends in a message that names it',
    async (name__regex) => {
      const error = await read('dcim.device', { name__regex }).catch((failure) => failure);
      expect([error.code, error.issues[0].key]).toEqual([
        expect.stringMatching(/^(refused|bad_request)$/),
        'name__regex',
      ]);
    },
  );

  test('through the types of 4.3 is refused, naming the types that have it', async () => {
    const reading = createClient({ url: live.url, token: live.token }).count('dcim.device', {
      filters: { name__regex: 'a' },
    });
    await expect(reading).rejects.toThrow(
      atLeast('4.4') ? `netbox-ts/v${live.version.split('.', 2).join('.')}` : 'Generate the types',
    );
  });
});

test.each([
  ['PST', 'America/Los_Angeles'],
  ['us/pacific', 'America/Los_Angeles'],
  ['US/PACIFIC', 'IANA name'],
])('the time zone %s ends in the right spelling, and no crash', async (time_zone, words) => {
  const error = await read('dcim.site', { time_zone }).catch((failure) => failure);
  expect([error.code, error.message]).toEqual([
    expect.stringMatching(/^(refused|bad_request)$/),
    expect.stringContaining(words),
  ]);
});

describe('a read that may mislead warns', () => {
  test.each([
    ['dcim.site', { tag: [TAGS.gold, TAGS.unused] }, atLeast('4.6.6') ? 'tag__any' : 'OR: [{ tag: a }, { tag: b }]'],
    ['dcim.site', { name: '*alpha*' }, 'name__ic'],
    ['dcim.site', { name__ic: 'alpha%' }, 'no wildcards'],
    ['dcim.site', { name__n: 'Alpha*' }, 'name__nisw'],
    ['dcim.site', { last_updated__gte: new Date(0) }, 'changelog'],
    ['core.objectchange', { time_before: new Date('2020-01-01') }, 'CHANGELOG_RETENTION'],
    ['core.objectchange', { time_after: new Date('2020-01-01') }, 'CHANGELOG_RETENTION'],
    [
      'core.objectchange',
      { time_after: new Date('2020-01-01'), time_before: new Date('2020-02-01') },
      'CHANGELOG_RETENTION',
    ],
    ['core.job', { created__after: new Date('2020-01-01'), name: 'none' }, 'JOB_RETENTION'],
    ['core.job', { created__before: new Date('2020-01-01') }, 'JOB_RETENTION'],
    ['dcim.frontport', { device: DEVICES.duplicateName }, 'need not be unique'],
    ['dcim.interface', { location: 'hall-a' }, 'Child locations'],
    ['ipam.ipaddress', { device: DEVICES.stackMaster }, 'virtual chassis'],
    ['ipam.vlan', { site: SITES.alpha.slug }, 'through its group'],
    ['ipam.vlan', { region: 'north' }, 'through its group'],
  ])('%s %j', async (type, filters, words) => {
    expect(await warningsOf(type, filters)).toContain(words);
  });

  test.each([
    ['dcim.site', 'region', 'name'],
    ['dcim.device', 'device_type', 'model'],
  ])('but not a sort of %s by %s, which goes by its %s', async (type, ordering, name) => {
    const { results, warnings } = await netbox.getObjects(type, { ordering, fields: [ordering], limit: 1000 });
    const names = results.flatMap((row) => row[ordering]?.[name] ?? []);
    expect(new Set(names).size).toBeGreaterThan(1);
    expect([names, warnings]).toEqual([names.toSorted(new Intl.Collator('en', { numeric: true }).compare), []]);
  });

  test('only while a VM is placed through its cluster alone, or a chassis has no master', async () => {
    const region = await scratch.add('dcim/regions', { name: scratch.name, slug: scratch.name });
    const [type] = await rawRows('virtualization/cluster-types/?fields=id');
    const cluster = await scratch.add('virtualization/clusters', {
      name: scratch.name,
      type: type.id,
      scope_type: 'dcim.region',
      scope_id: region.id,
    });
    expect(await warningsOf('virtualization.virtualmachine', { region_id: region.id })).toBe('');
    await scratch.add('virtualization/virtual-machines', { name: scratch.name, cluster: cluster.id });
    expect(await warningsOf('virtualization.virtualmachine', { region_id: region.id })).toContain(
      'through its cluster',
    );

    const chassis = await scratch.add('dcim/virtual-chassis', { name: scratch.name });
    const [{ site, role, device_type }] = await rawRows(`dcim/devices/?name=${DEVICES.server}`);
    expect(await warningsOf('dcim.virtualchassis', { site_id: site.id })).toBe('');
    await scratch.add('dcim/devices', {
      site: site.id,
      role: role.id,
      device_type: device_type.id,
      virtual_chassis: chassis.id,
      vc_position: 1,
    });
    expect(await warningsOf('dcim.virtualchassis', { site_id: site.id })).toContain('has none');
  });
});

describe('advice', () => {
  test('for a part of a tag leads to the sites with any such tag', async () => {
    await expect(read('dcim.site', { tag__ic: 'o' })).rejects.toThrow('tags: { some: { slug__ic: ... } }');
    const sites = await rawRows('dcim/sites/?fields=id,tags&ordering=id');
    const truth = sites.filter(({ tags }) => tags.some(({ slug }) => slug.includes('o')));
    expect(idsOf((await read('dcim.site', { tags: { some: { slug__ic: 'o' } } })).results)).toEqual(idsOf(truth));
  });

  test.each([
    ['dcim.interface', { filters: { manufacturer: 'a' } }, /Use device: \{ manufacturer: \.\.\. \}\.$/],
    ['dcim.site', { filters: { colour: 'a' } }, /None is spelt like it/],
    ['dcim.site', { unchecked: { export: 'x' } }, /Leave it out/],
    ['vm', {}, /Give a label/],
    ['ipam.device', {}, /The nearest: dcim\.device/],
  ])('for %s %j is no far-off guess', async (type, options, words) => {
    await expect(netbox.getObjects(type, options)).rejects.toThrow(words);
  });
});

describe('search', () => {
  test('finds prefixes and regions', async () => {
    expect((await netbox.search(IPAM.prefix, { fields: ['prefix'] })).results['ipam.prefix'].results).toContainEqual({
      prefix: IPAM.prefix,
    });
    expect((await netbox.search('North Coast', { fields: ['slug'] })).results['dcim.region']).toMatchObject({
      results: [{ slug: 'north-coast' }],
      warnings: [],
    });
  });

  test('works for a token that may view only the types that it has always asked', async () => {
    const types =
      'dcim.device dcim.site ipam.ipaddress dcim.interface dcim.rack ipam.vlan circuits.circuit virtualization.virtualmachine tenancy.tenant circuits.provider dcim.manufacturer'.split(
        ' ',
      );
    const { results, failures } = await netbox
      .withToken(await scratch.tokenFor(types))
      .search('Dunder', { fields: ['id'] });
    expect([Object.keys(results), failures]).toEqual([types, []]);
  });
});

test('a server outside 4.3 to 4.7 warns that its quirks are unknown', async () => {
  // The path of the object types moved in 4.4, so the disguise must be on the same side of that.
  const version = atLeast('4.4') ? '5.0.0' : '4.2.9';
  const disguised = async (url, init) => {
    const response = await fetch(url, init);
    return String(url).endsWith('/api/status/')
      ? Response.json({ ...(await response.json()), 'netbox-version': version })
      : response;
  };
  const page = await createClient({ url: live.url, token: live.token, fetch: disguised }).getObjects('dcim.site', {
    fields: ['id'],
  });
  expect(page.warnings).toEqual([expect.stringContaining(`runs NetBox ${version}`)]);
});

test.each([2, 7])('a whole read stops at its limit of %i, in its order', async (limit) => {
  const truth = await rawRows('dcim/interfaces/?fields=id&ordering=-name,id');
  const reports = [];
  const options = {
    fields: ['id'],
    ordering: '-name',
    limit,
    pageSize: 3,
    onProgress: (report) => reports.push(report),
  };
  expect(await netbox.getAll('dcim.interface', options)).toEqual(truth.slice(0, limit));
  expect(reports.at(-1)).toEqual({ rows: limit, total: limit });
});

test('omit leaves out the config context, and nothing else', async () => {
  const filters = { name: DEVICES.router };
  const { config_context, ...rest } = await netbox.getOne('dcim.device', { filters });
  expect(config_context).not.toEqual({});
  expect(await netbox.findOne('dcim.device', { filters, omit: ['config_context'] })).toEqual(rest);
  await expect(netbox.getAll('dcim.device', { omit: ['config_contxt'] })).rejects.toThrow('config_context');
});
