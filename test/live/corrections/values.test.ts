import { createClient } from 'netbox-ts';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { rewritten } from '../../network/faults.js';
import { closedAfterTest } from '../../network/harness.js';
import { startProxy } from '../../network/proxy.js';
import { atLeast, live, raw } from '../netbox.js';
import { idAt } from '../scenes.js';
import { Scratch } from '../scratch.js';
import { watchedClient } from './watched.js';

const { netbox, watch } = await watchedClient();
const scratch = new Scratch();
afterAll(() => scratch.remove());

const { name } = scratch;
const named = async (list, suffix, rest = {}) =>
  (await scratch.add(list, { name: `${name}-${suffix}`, slug: `${name}-${suffix}`, ...rest })).id;
const idsOf = (rows) => rows.map(({ id }) => id);
let [site, otherSite, kind] = [];
beforeAll(async () => {
  [site, otherSite] = [await named('dcim/sites', 'here'), await named('dcim/sites', 'there')];
  kind = {
    device_type: await named('dcim/device-types', 'box', {
      model: name,
      manufacturer: await named('dcim/manufacturers', 'maker'),
    }),
    role: await idAt('dcim/device-roles?slug=passive'),
  };
});
const device = (suffix, rest = {}) => named('dcim/devices', suffix, { ...kind, site, ...rest });

describe.each([
  ['ipam.service', 'ipam/services'],
  ['ipam.servicetemplate', 'ipam/service-templates'],
])('%s', (type, list) => {
  let [parent, single] = [];
  beforeAll(async () => {
    parent =
      type === 'ipam.service' ? { parent_object_type: 'dcim.device', parent_object_id: await device('host') } : {};
    single = await named(list, 'web', { ...parent, protocol: 'tcp', ports: [80] });
  });
  const older = createClient({ url: live.url, token: live.token, onWarning() {} });
  const about = async (answer) => (await answer).warnings.filter((warning) => warning.includes('port_mappings'));

  test('with one protocol has no warning', async () => {
    expect(await about(older.getObjects(type, { filters: { id: single } }))).toEqual([]);
    expect(await about(netbox.groupBy(type, { filters: { id: single }, by: ['protocol'] }))).toEqual([]);
  });

  test.runIf(atLeast('4.7'))('with two protocols has a warning, unless port_mappings is seen', async () => {
    const filters = { id: [single, await named(list, 'dns', { ...parent, port_mappings: ['tcp/53', 'udp/53'] })] };
    for (const options of [{}, { fields: ['protocol'] }, { fields: ['ports'] }, { omit: ['comments'] }])
      expect(await about(older.getObjects(type, { filters, ...options }))).toHaveLength(1);
    expect(await about(netbox.groupBy(type, { filters, by: ['protocol'] }))).toHaveLength(1);
    for (const fields of [undefined, ['name'], ['protocol', 'port_mappings']])
      expect(await about(netbox.getObjects(type, { filters, fields }))).toEqual([]);
  });
});

describe('the depth and children of prefixes', () => {
  let [made] = [];
  beforeAll(async () => {
    const vrf = await named('ipam/vrfs', 'tree', { enforce_unique: false });
    const texts = [
      '10.0.0.0/16',
      '10.0.0.0/20',
      '10.0.0.0/20',
      '10.0.1.0/24',
      '10.0.1.255/32',
      '10.1.0.0/24',
      'fd00::/48',
      'fd00::/64',
    ];
    made = await scratch.addAll(
      'ipam/prefixes',
      texts.map((prefix) => ({ prefix, vrf })),
    );
  });
  const fields = ['_depth', 'children'];

  /** A race between writes cannot be had on demand, so a proxy puts in the figures that one leaves behind. */
  async function warningsWith(stale, id, options) {
    const proxy = closedAfterTest(await startProxy(live.url));
    const change = (row) => (row.id === made[1].id ? { ...row, ...stale } : row);
    const fault = rewritten((page) => ({ ...page, results: page.results.map(change) }));
    proxy.choose = ({ url }) => (url.pathname.endsWith('/ipam/prefixes/') ? fault : undefined);
    const client = createClient({ url: proxy.url, token: live.token, onWarning() {} });
    const { warnings } = await client.getObjects('ipam.prefix', { filters: { id }, ...options });
    return warnings.filter((warning) => warning.includes('rebuild_prefixes'));
  }

  test.each([[[1]], [[3, 4, 7]], [[1, 2, 3, 4]], [[0, 1, 2, 3, 4, 5, 6, 7]]])(
    'are not warned of when right: %j',
    async (some) => {
      const filters = { id: some.map((at) => made[at].id) };
      expect((await netbox.getObjects('ipam.prefix', { filters, fields })).warnings).toEqual([]);
      const { warnings, lists } = await watch(() => netbox.getObjects('ipam.prefix', { filters }));
      expect([warnings, lists]).toEqual([[], ['ipam/prefixes']]);
    },
  );

  test.each([
    [{ children: 1 }, 'children', 'too low: 10.0.0.0/20 has 1, and 2 were counted'],
    [{ _depth: 0 }, '_depth', 'too low: 10.0.0.0/20 has 0, and 1 were counted'],
    [{ children: 3 }, 'children', 'too high'],
    [{ _depth: 2 }, '_depth', 'too high'],
  ])('are warned of on the one row with %j', async (stale, field, text) => {
    const expected = [
      expect.stringContaining(`${field}: NetBox's stored figure for ipam.prefix ${made[1].id} is ${text}`),
    ];
    for (const id of [made[1].id, idsOf(made.slice(1, 2).concat(made.slice(5)))])
      expect(await warningsWith(stale, id, { fields })).toEqual(expected);
    expect(await warningsWith(stale, idsOf(made), { fields: fields.filter((each) => each !== field) })).toEqual([]);
    // Whole rows are checked against each other only, which can show that a figure is too low.
    expect(await warningsWith(stale, idsOf(made), {})).toEqual(text === 'too high' ? [] : expected);
  });
});

describe('a config context of a parent tenant group', () => {
  let [given, here, there, machine] = [];
  beforeAll(async () => {
    const top = await named('tenancy/tenant-groups', 'top');
    const middle = await named('tenancy/tenant-groups', 'middle', { parent: top });
    const low = await named('tenancy/tenant-groups', 'low', { parent: middle });
    const [direct, below] = [
      await named('tenancy/tenants', 'direct', { group: top }),
      await named('tenancy/tenants', 'below', { group: low }),
    ];
    const tags = [await named('extras/tags', 'one'), await named('extras/tags', 'two')];
    given = await device('given', { tenant: direct });
    here = await device('here', { tenant: below });
    there = await device('there', { tenant: below, site: otherSite, tags: [tags[1]] });
    machine = await named('virtualization/virtual-machines', 'vm', { tenant: below, site });
    const context = (suffix, rest) =>
      named('extras/config-contexts', suffix, { data: { [suffix]: 1 }, tenant_groups: [top], ...rest });
    await context('all');
    await context('site', { sites: [site], device_types: [kind.device_type] });
    await context('tagged', { tags: [`${name}-one`, `${name}-two`] });
    await context('inactive', { is_active: false });
    await context('own', { tenant_groups: [top, low] });
    await context('clustered', { cluster_types: [await named('virtualization/cluster-types', 'kind')] });
  });

  const warned = async (type, id, fields?) =>
    (await netbox.getObjects(type, { filters: { id }, fields, ordering: 'id' })).warnings
      .flatMap(
        (warning) =>
          /For \S+ ([\d, ]+), NetBox leaves out the context ".*-(\w+)"/.exec(warning)?.slice(1).join(': ') ?? [],
      )
      .sort();

  test('is left out by NetBox', async () => {
    expect((await raw(`dcim/devices/${given}/`)).body.config_context).toMatchObject({ all: 1, site: 1, own: 1 });
    const { config_context } = (await raw(`dcim/devices/${here}/`)).body;
    expect(['all' in config_context, 'own' in config_context]).toEqual([false, true]);
  });

  test.each([[['config_context']], [undefined]])(
    'is warned of on just the rows that lack it, with fields %j',
    async (fields) => {
      expect(await warned('dcim.device', [given, here, there], fields)).toEqual(
        [`${here}, ${there}: all`, `${here}: site`, `${there}: tagged`].sort(),
      );
      expect(await warned('virtualization.virtualmachine', machine, fields)).toEqual([`${machine}: all`]);
      expect(await warned('dcim.device', given, fields)).toEqual([]);
    },
  );

  test('costs nothing where the field is not read, or no row has a tenant', async () => {
    const alone = await device('alone');
    for (const [id, fields] of [
      [here, ['name', 'tenant']],
      [alone, ['config_context']],
    ]) {
      const { lists } = await watch(() => netbox.getById('dcim.device', id, { fields }));
      expect(lists).toEqual([`dcim/devices/${id}`]);
    }
  });

  test('does not fail a token that may not view contexts', async () => {
    const limited = netbox.withToken(await scratch.tokenFor(['dcim.device']));
    expect(await limited.getById('dcim.device', here, { fields: ['config_context'] })).toMatchObject({
      config_context: { own: 1 },
    });
  });
});
