import { connect } from 'netbox-ts/live';
import { expect, test } from 'vitest';
import { compareWithSql, rootIn } from '../../joins/sql-trials.js';
import { live, sql } from '../nautobot.js';

const naming = (column) => (row, far) => `${far}.${column} = ${row}.id`;
const tags = [
  'extras.tag',
  (row, far) => `${far}.id in (select tag_id from extras_taggeditem where object_id = ${row}.id)`,
];
const status = ['extras.status'];

const TABLES = {
  'dcim.location': {
    table: 'dcim_location',
    values: { name: 'text', asn: 'number' },
    one: { parent: ['dcim.location'], $root: ['dcim.location', rootIn('dcim_location')], status },
    many: { devices: ['dcim.device', naming('location_id')] },
  },
  'dcim.device': {
    table: 'dcim_device',
    values: { name: 'text', serial: 'text', position: 'number' },
    one: { location: ['dcim.location'], tenant: ['tenancy.tenant'], rack: ['dcim.rack'], status },
    many: { interfaces: ['dcim.interface', naming('device_id')], tags },
  },
  'dcim.interface': {
    table: 'dcim_interface',
    values: { name: 'text', mtu: 'number', enabled: 'boolean' },
    one: { device: ['dcim.device'], lag: ['dcim.interface'] },
  },
  'dcim.rack': {
    table: 'dcim_rack',
    values: { name: 'text', u_height: 'number' },
    one: { location: ['dcim.location'] },
  },
  'tenancy.tenant': { table: 'tenancy_tenant', values: { name: 'text' } },
  'extras.status': { table: 'extras_status', values: { name: 'text' } },
  'extras.tag': { table: 'extras_tag', values: { name: 'text' } },
};

test.skipIf(!live.databaseUrl)('random paths, sorts and groups give the same rows and figures as SQL', async () => {
  const client = await connect({ url: live.url, token: live.token, onWarning() {} });
  const seed = Number(process.env.SEED ?? 1);
  const { sorts, groups } = await compareWithSql({ client, tables: TABLES, sql, seed, runs: 20 });
  expect(Math.min(sorts, groups)).toBeGreaterThan(12);
});

test('a length sorts with its unit, a host is an address, and a tree without names has a path', async () => {
  const client = await connect({ url: live.url, token: live.token });
  const cables = await client.getAll('dcim.cable', {
    filters: { length__gt: 0 },
    fields: ['length', 'length_unit'],
    ordering: 'length',
  });
  expect([cables[0], cables.at(-1)].map(({ length, length_unit }) => `${length} ${length_unit.value}`)).toEqual([
    '50 cm',
    '3 m',
  ]);
  const filters = { address: '10.0.3.1' };
  expect(await client.getOne('ipam.ipaddress', { filters, fields: ['host.$network16', 'parent.$path'] })).toEqual({
    'host.$network16': '10.0.0.0/16',
    'parent.$path': expect.arrayContaining([expect.stringContaining('10.0.3.0/24')]),
  });
});
