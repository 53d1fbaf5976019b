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
