import fc from 'fast-check';
import { connect } from 'netbox-ts/live';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { compareWithSql, rootIn } from '../../joins/sql-trials.js';
import { runSql } from '../../servers/postgres.js';
import { createTask } from '../../servers/task.js';
import { live } from '../netbox.js';
import { Scratch } from '../scratch.js';

const SEED = Number(process.env.SEED ?? 1);
const scratch = new Scratch();
const client = await connect({ url: live.url, token: live.token, onWarning() {} });
afterAll(() => scratch.remove());

const naming = (column) => (row, far) => `${far}.${column} = ${row}.id`;
const tagsOf = (model) => [
  'extras.tag',
  (
    row,
    far,
  ) => `${far}.id in (select tag_id from extras_taggeditem i join django_content_type c on c.id = i.content_type_id
    where c.model = '${model}' and i.object_id = ${row}.id)`,
];
const holder = (row, holds) => `(select p.id from ipam_prefix p where p.vrf_id is not distinct from ${row}.vrf_id
  and p.prefix ${holds} order by masklen(p.prefix) desc, p.id limit 1)`;
const prefixOfAddress = (row) => holder(row, `>>= host(${row}.address)::inet`);
const prefixOfPrefix = (row) => holder(row, `>> ${row}.prefix`);

const TABLES = {
  'dcim.region': {
    table: 'dcim_region',
    values: { name: 'text' },
    one: { parent: ['dcim.region'], $root: ['dcim.region', rootIn('dcim_region')] },
    many: { sites: ['dcim.site', naming('region_id')] },
  },
  'dcim.site': {
    table: 'dcim_site',
    values: { name: 'text', status: 'text', facility: 'text' },
    one: { region: ['dcim.region'], tenant: ['tenancy.tenant'] },
    many: { devices: ['dcim.device', naming('site_id')], tags: tagsOf('site') },
  },
  'dcim.device': {
    table: 'dcim_device',
    values: { name: 'text', serial: 'text', status: 'text', position: 'number' },
    one: { site: ['dcim.site'], tenant: ['tenancy.tenant'], device_type: ['dcim.devicetype'] },
    many: { interfaces: ['dcim.interface', naming('device_id')], tags: tagsOf('device') },
  },
  'dcim.interface': {
    table: 'dcim_interface',
    values: { name: 'text', mtu: 'number', enabled: 'boolean' },
    one: { device: ['dcim.device'], lag: ['dcim.interface'] },
    many: { tags: tagsOf('interface') },
  },
  'ipam.ipaddress': {
    table: 'ipam_ipaddress',
    values: { address: ['address', (row) => `${row}.address`], status: 'text' },
    one: { vrf: ['ipam.vrf'], parent_prefix: ['ipam.prefix', prefixOfAddress] },
  },
  'ipam.prefix': {
    table: 'ipam_prefix',
    values: { prefix: ['address', (row) => `${row}.prefix::inet`], is_pool: 'boolean' },
    one: { vlan: ['ipam.vlan'], parent_prefix: ['ipam.prefix', prefixOfPrefix] },
    many: {
      child_addresses: ['ipam.ipaddress', (row, far) => `${prefixOfAddress(far)} = ${row}.id`],
      child_prefixes: ['ipam.prefix', (row, far) => `${prefixOfPrefix(far)} = ${row}.id`],
    },
  },
  'dcim.devicetype': { table: 'dcim_devicetype', values: { model: 'text', u_height: 'number' } },
  'tenancy.tenant': { table: 'tenancy_tenant', values: { name: 'text' } },
  'extras.tag': { table: 'extras_tag', values: { slug: 'text', weight: 'number' } },
  'ipam.vrf': { table: 'ipam_vrf', values: { name: 'text' } },
  'ipam.vlan': { table: 'ipam_vlan', values: { vid: 'number' } },
};

describe.skipIf(!live.databaseUrl)('beside SQL', () => {
  // The seed has each field set and unset. These rows add ties, deeper trees and nested prefixes.
  beforeAll(async () => {
    const random = fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: 2000 });
    const pick = (items) => items[random.pop() % items.length];
    const times = (length, make) => Array.from({ length }, (_, at) => make(at));
    const idsOf = async (type) => (await client.getAll(type, { fields: ['id'] })).map(({ id }) => id);
    const add = async (list, rows) => (await scratch.addAll(list, rows)).map(({ id }) => id);
    const named = (at) => ({ name: `${scratch.name}-${at * 3}`, slug: `${scratch.name}-${at}` });
    const regions = [];
    for (let at = 0; at < 6; at++)
      regions.push(...(await add('dcim/regions', [{ ...named(at), parent: pick([null, ...regions.slice(-2)]) }])));
    const tenants = [null, ...(await idsOf('tenancy.tenant'))];
    const tags = await add('extras/tags', times(3, named));
    const owned = () => ({ tenant: pick(tenants), tags: tags.filter(() => pick([true, false])).reverse() });
    const sites = await add(
      'dcim/sites',
      times(6, (at) => ({ ...named(at), ...owned(), region: pick([null, ...regions]) })),
    );
    const [[manufacturer], [role]] = await Promise.all(['dcim.manufacturer', 'dcim.devicerole'].map(idsOf));
    const types = await add(
      'dcim/device-types',
      times(2, (at) => ({ manufacturer, model: named(at).name, slug: named(at).slug, u_height: at + 0.5 })),
    );
    const devices = await add(
      'dcim/devices',
      times(14, (at) => ({
        ...owned(),
        role,
        device_type: pick(types),
        site: pick(sites),
        name: pick([null, `Sw${at}`, `sw${at}`]),
        serial: pick(['', 'AB9', 'AB10']),
      })),
    );
    await add(
      'dcim/interfaces',
      times(30, (at) => ({
        device: pick(devices),
        name: `eth${at}`,
        type: 'virtual',
        mtu: pick([null, 1500, 9000]),
        tags: owned().tags,
      })),
    );
    const vrfs = await add(
      'ipam/vrfs',
      times(2, (at) => ({ name: named(at).name, enforce_unique: false })),
    );
    const vlans = [null, ...(await idsOf('ipam.vlan'))];
    const blocks = [
      '100.80.0.0/16',
      '100.80.2.0/23',
      '100.80.2.0/24',
      '100.80.10.0/24',
      '100.80.2.8/29',
      '2001:db8:80::/48',
    ];
    await add(
      'ipam/prefixes',
      times(14, () => ({ prefix: pick(blocks), vrf: pick(vrfs), vlan: pick(vlans) })),
    );
    const anyAddress = () =>
      pick([
        `100.8${pick([0, 0, 1])}.${pick([2, 3, 10])}.${pick([9, 10, 100])}/${pick([8, 24, 32])}`,
        `2001:db8:80::${pick([9, 'a', 10])}/64`,
      ]);
    await add(
      'ipam/ip-addresses',
      times(30, () => ({ address: anyAddress(), vrf: pick(vrfs) })),
    );
  });

  test('random paths, sorts and groups give the same rows and figures', async () => {
    const sql = (text) => runSql(createTask(), live.databaseUrl, text);
    const { sorts, groups } = await compareWithSql({ client, tables: TABLES, sql, seed: SEED, runs: 40 });
    expect(Math.min(sorts, groups)).toBeGreaterThan(25);
  });
});

test('parent_prefix is right or forbidden where constraints hide prefixes', async () => {
  const vrf = (await scratch.add('ipam/vrfs', { name: `${scratch.name}-hidden` })).id;
  const prefixes = {
    '100.90.0.0/16': 'seen',
    '100.90.1.0/24': 'hidden',
    '100.90.2.0/24': 'seen',
    '100.91.0.0/24': 'hidden',
  };
  for (const [prefix, description] of Object.entries(prefixes))
    await scratch.add('ipam/prefixes', { prefix, vrf, description });
  const hosts = ['100.90.1.1/24', '100.90.2.1/24', '100.91.0.1/24'];
  const [inHidden, inSeen, inNone] = await scratch.addAll(
    'ipam/ip-addresses',
    hosts.map((address) => ({ address, vrf })),
  );
  const types = ['ipam.prefix', 'ipam.ipaddress', 'ipam.vrf'];
  const parentOf = async (token, { id }) =>
    (await client.withToken(token).getById('ipam.ipaddress', id, { fields: ['parent_prefix.prefix'] }))[
      'parent_prefix.prefix'
    ];

  const narrow = await scratch.tokenFor(types, { 'ipam.prefix': { description: 'seen' } });
  expect(await parentOf(narrow, inSeen)).toBe('100.90.2.0/24');
  for (const row of [inHidden, inNone])
    await expect(parentOf(narrow, row)).rejects.toMatchObject({ code: 'forbidden' });

  const wide = await scratch.tokenFor(types);
  const [inOuter, outside] = await scratch.addAll(
    'ipam/ip-addresses',
    ['100.90.9.1/24', '100.92.0.1/24'].map((address) => ({ address, vrf })),
  );
  expect(await Promise.all([inHidden, inOuter, outside].map((row) => parentOf(wide, row)))).toEqual([
    '100.90.1.0/24',
    '100.90.0.0/16',
    null,
  ]);
});
