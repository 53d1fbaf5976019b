import { createClient } from 'netbox-ts';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { call } from '../../netbox/api.js';
import { live } from '../netbox.js';
import { Scratch } from '../scratch.js';

const scratch = new Scratch();
const { name: own } = scratch;
const custom = own.replace('-', '_');
const clientOf = (options = {}) => createClient({ url: live.url, token: live.token, onWarning() {}, ...options });
const netbox = clientOf();
const named = (name, more = {}) => ({ name: `${own}-${name}`, slug: `${own}-${name}`, ...more });
const short = (rows) => rows.map(({ name }) => name.slice(own.length + 1)).sort();
const made = {};

beforeAll(async () => {
  for (const [name, parent, description] of [
    ['world', null, 'top'],
    ['usa', 'world', ''],
    ['ny', 'usa', 'low'],
    ['eu', 'world', ''],
  ])
    made[name] = await scratch.add('dcim/regions', named(name, { parent: made[parent]?.id, description }));
  made.tenants = await scratch.addAll('tenancy/tenants', [named('seen'), named('hidden')]);
  await scratch.add('extras/custom-fields', {
    name: custom,
    type: 'object',
    object_types: ['dcim.site'],
    related_object_type: 'tenancy.tenant',
  });
  await scratch.add('extras/custom-fields', { name: `${custom}_json`, type: 'json', object_types: ['dcim.site'] });
  const tenantOf = { world: made.tenants[0].id, usa: made.tenants[1].id };
  made.sites = await scratch.addAll(
    'dcim/sites',
    ['world', 'usa', 'ny', 'eu', 'none'].map((name) =>
      named(name, {
        region: made[name]?.id,
        tenant: tenantOf[name],
        custom_fields: { [custom]: tenantOf[name] ?? null },
      }),
    ),
  );
  const maker = await scratch.add('dcim/manufacturers', named('maker'));
  made.type = await scratch.add('dcim/device-types', { manufacturer: maker.id, model: own, slug: own });
  made.role = await scratch.add('dcim/device-roles', named('role'));
  made.devices = await scratch.addAll(
    'dcim/devices',
    made.sites.map((site, at) => ({ ...deviceAt(site, site.name), serial: `${own}-${['a', 'A', 'b', 'b', 'c'][at]}` })),
  );
});
afterAll(() => scratch.remove());

const deviceAt = (site, name) => ({ name, site: site.id, role: made.role.id, device_type: made.type.id });
const mine = { name__isw: own };

describe('a condition on a tree', () => {
  const usa = `${own}-usa`;
  test.each([
    [{ name: usa }, ['ny', 'usa']],
    [{}, ['eu', 'ny', 'usa', 'world']],
    [{ parent_id: 'null' }, ['world']],
    [{ NOT: { parent: {} } }, ['world']],
    [{ parent_id__n: 'null' }, ['eu', 'ny', 'usa']],
    [{ parent: { parent_id: 'null' } }, ['eu', 'usa']],
    [{ description__empty: true }, ['eu', 'usa']],
    [{ description__empty: false }, ['ny', 'world']],
    [{ sites: { none: { name: usa } } }, ['eu', 'world']],
    [{ name__n: usa }, ['eu', 'world']],
    [{ name__n: [] }, ['eu', 'ny', 'usa', 'world']],
    [{ name__niew: ['-usa', '-eu'] }, ['world']],
    [{ NOT: { name: usa } }, ['eu', 'world']],
    [{ NOT: { name__n: usa } }, ['ny', 'usa']],
    [{ name: `${own}-world`, name__n: usa }, ['eu', 'world']],
    [{ name: usa, description__empty: true }, ['usa']],
    [{ OR: [{ parent_id: 'null' }, { name: usa }] }, ['ny', 'usa', 'world']],
    [{ parent: ['null', usa] }, ['ny', 'world']],
  ])('%# keeps its sites, their devices, and the others under NOT', async (region, names) => {
    const others = short(made.sites).filter((name) => !names.includes(name));
    const read = async (type, filters) =>
      short(await netbox.getAll(type, { filters: { ...mine, ...filters }, fields: ['name'] }));
    expect(await read('dcim.site', { region })).toEqual(names);
    expect(await read('dcim.site', { NOT: { region } })).toEqual(others);
    expect(await netbox.count('dcim.device', { filters: { ...mine, site: { region } } })).toBe(names.length);
  });
});

describe('a row that the token may not see', () => {
  let limited = netbox;
  beforeAll(async () => {
    const types = ['dcim.site', 'tenancy.tenant', 'extras.customfield', 'core.objectchange'];
    limited = clientOf({ token: await scratch.tokenFor(types, { 'tenancy.tenant': { id: made.tenants[0].id } }) });
  });

  test.each(['tenant', `cf_${custom}`])('fails an include or a path, and is no null: %#', async (relation) => {
    const include = { [relation]: { fields: ['name'] } };
    const forbidden = { code: 'forbidden' };
    await expect(limited.getAll('dcim.site', { filters: mine, include })).rejects.toMatchObject(forbidden);
    await expect(limited.groupBy('dcim.site', { filters: mine, by: [`${relation}.name`] })).rejects.toMatchObject(
      forbidden,
    );
    const unset = await limited.getAll('dcim.site', {
      filters: { ...mine, NOT: { [relation]: {} } },
      fields: ['name'],
      include,
    });
    expect([short(unset), unset.map((row) => row[relation])]).toEqual([
      ['eu', 'none', 'ny'],
      [null, null, null],
    ]);
  });

  test('fails the include of a list that names it, unless the list has a filter', async () => {
    const name = `${custom}_many`;
    await scratch.add('extras/custom-fields', {
      name,
      type: 'multiobject',
      object_types: ['dcim.site'],
      related_object_type: 'tenancy.tenant',
    });
    const tenants = made.tenants.map(({ id }) => id);
    const site = await scratch.add('dcim/sites', {
      name: `many ${own}`,
      slug: `${own}-many`,
      custom_fields: { [name]: tenants },
    });
    const listOf = async (client, filters) =>
      (await client.getById('dcim.site', site.id, { include: { [`cf_${name}`]: { fields: ['id'], filters } } }))[
        `cf_${name}`
      ];
    await expect(listOf(limited)).rejects.toMatchObject({ code: 'forbidden' });
    expect(await listOf(limited, { id__gt: 0 })).toEqual([{ id: tenants[0] }]);
    expect(await listOf(netbox)).toEqual(tenants.map((id) => ({ id })));
  });

  test('fails an include in the changelog, where a deleted one is null', async () => {
    const gone = await call(live, 'POST', 'api/tenancy/tenants/', named('gone'));
    await call(live, 'DELETE', `api/tenancy/tenants/${gone.id}/`);
    const history = (objectId) =>
      limited.changelogs({
        objectType: 'tenancy.tenant',
        objectId,
        fields: ['id'],
        include: { changed_object: { 'tenancy.tenant': true } },
      });
    await expect(history(made.tenants[1].id)).rejects.toMatchObject({ code: 'forbidden' });
    expect((await history(gone.id)).results.map((row) => row.changed_object)).toEqual([null, null]);
  });
});

describe('a write between two steps', () => {
  /** A client that makes the write once, after the first answer that `path` names has come. */
  function writingAfter(path, write) {
    let writing: Promise<unknown> | undefined;
    onTestFinished(() => expect(writing).toBeDefined());
    return clientOf({
      async fetch(url, init) {
        const answer = await fetch(url, init);
        if (path.test(String(url))) writing ??= write();
        await writing;
        return answer;
      },
    });
  }

  test('adds no row that NOT has not judged', async () => {
    const add = () => scratch.add('dcim/devices', { ...deviceAt(made.sites[0], 'late'), status: 'offline' });
    const filters = { site_id: made.sites[0].id, NOT: { status: 'offline', role_id: made.role.id } };
    const rows = await writingAfter(/status=offline/, add).getAll('dcim.device', { filters, fields: ['name'] });
    expect(short(rows)).toEqual(['world']);
  });

  test.each([
    [
      'a join',
      /dcim\/devices/,
      (client, filters) =>
        client.getAll('dcim.interface', { filters: { device: filters } }).then((rows) => rows.length),
    ],
    [
      'an included row',
      /dcim\/interfaces/,
      (client, { site_id }) =>
        client
          .getAll('dcim.interface', { filters: { site_id }, include: { device: true } })
          .then((rows) => rows.length),
    ],
    [
      'an included list',
      /dcim\/devices/,
      (client, filters) =>
        client.getAll('dcim.device', { filters, include: { interfaces: true } }).then((rows) => rows.length),
    ],
    [
      'groups',
      /dcim\/interfaces/,
      (client, { site_id }) =>
        client.groupBy('dcim.interface', { filters: { site_id }, by: ['device.name'] }).then(({ count }) => count),
    ],
  ])('takes a deleted device out of %s', async (what, path, read) => {
    const site = await scratch.add('dcim/sites', {
      name: `for ${what} ${own}`,
      slug: `${own}-${what.replaceAll(' ', '')}`,
    });
    const lasting = await scratch.add('dcim/devices', deviceAt(site, 'lasting'));
    const doomed = await call(live, 'POST', 'api/dcim/devices/', deviceAt(site, 'doomed'));
    await call(
      live,
      'POST',
      'api/dcim/interfaces/',
      [lasting, doomed].map(({ id }) => ({ device: id, name: 'eth0', type: 'virtual' })),
    );
    const client = writingAfter(path, () => call(live, 'DELETE', `api/dcim/devices/${doomed.id}/`));
    expect(await read(client, { site_id: site.id })).toBe(1);
  });

  test("makes a custom field's deleted object null", async () => {
    const tenant = await call(live, 'POST', 'api/tenancy/tenants/', named('doomed'));
    const site = await scratch.add('dcim/sites', {
      name: `dangling ${own}`,
      slug: `${own}-dangling`,
      custom_fields: { [custom]: tenant.id },
    });
    const client = writingAfter(/dcim\/sites/, () => call(live, 'DELETE', `api/tenancy/tenants/${tenant.id}/`));
    const row = await client.getById('dcim.site', site.id, { fields: ['id'], include: { [`cf_${custom}`]: true } });
    expect(row[`cf_${custom}`]).toBeNull();
  });
});

test("a user's JSON keeps the keys that look like NetBox's counts", async () => {
  const json = {
    url: 'https://example.com/',
    display: 'x',
    port_count: 0,
    inner: [{ url: '', display: '', a_count: 2 }],
  };
  const site = await scratch.add('dcim/sites', {
    name: `json ${own}`,
    slug: `${own}-json`,
    custom_fields: { [`${custom}_json`]: json },
  });
  expect((await netbox.getById('dcim.site', site.id)).custom_fields[`${custom}_json`]).toEqual(json);
});

test('groups warn of keys that differ only in case where the filter ignores case, and only then', async () => {
  const warningsOf = async (filters, by) =>
    (await netbox.groupBy('dcim.device', { filters, by, minCount: 2 })).warnings;
  expect(await warningsOf(mine, ['serial'])).toEqual([expect.stringContaining('ignores case')]);
  expect(await warningsOf({ ...mine, id__n: made.devices[0].id }, ['serial'])).toEqual([]);
  const twins = await scratch.addAll(
    'dcim/devices',
    ['x', 'X'].map((end, at) => ({ ...deviceAt(made.sites[4], `twin${at}`), description: own + end })),
  );
  expect(await warningsOf({ id: twins.map(({ id }) => id) }, ['description'])).toEqual([]);
});

describe('a warning', () => {
  const shared = { filters: { device: `twice ${own}` } };
  beforeAll(() =>
    scratch.addAll(
      'dcim/devices',
      made.sites.slice(2, 4).map((site) => deviceAt(site, shared.filters.device)),
    ),
  );
  function printed() {
    const spy = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => spy.mockRestore());
    return spy.mock.calls;
  }

  test('is printed once by default, and ordinary reads print none', async () => {
    const calls = printed();
    const plain = clientOf({ onWarning: undefined });
    await plain.getAll('dcim.site', { filters: { ...mine, region: { name__n: own } } });
    await plain.getAll('dcim.interface', { filters: { device: made.devices[0].name } });
    await plain.count('dcim.device', { filters: { site: made.sites[0].slug, status: 'active' } });
    await plain.groupBy('dcim.device', { filters: mine, by: ['site.name'] });
    expect(calls).toEqual([]);
    await plain.getAll('dcim.interface', shared);
    await plain.count('dcim.interface', shared);
    await clientOf({ onWarning: undefined }).getObjects('dcim.interface', shared);
    expect(calls).toEqual([[expect.stringMatching(/^netbox-ts: device: /)]]);
  });

  test("goes to the call's onWarning, or else to the client's", async () => {
    const calls = printed();
    const [ofClient, ofCall] = [vi.fn(), vi.fn()];
    const client = clientOf({ onWarning: ofClient });
    await client.getAll('dcim.interface', { ...shared, onWarning: ofCall });
    expect([ofCall.mock.calls.length, ofClient.mock.calls.length]).toEqual([1, 0]);
    await client.withToken(live.token).findOne('dcim.interface', shared);
    const { warnings } = await client.getObjects('dcim.interface', shared);
    expect([ofClient.mock.calls, calls]).toEqual([[warnings, warnings], []]);
  });
});
