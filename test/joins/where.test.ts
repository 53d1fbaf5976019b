import { createClient, filterSchema } from 'netbox-ts';
import { createTestClient } from 'netbox-ts/testing';
import { describe, expect, test, vi } from 'vitest';
import { tableServer } from './table-server.js';

const device = (id, more) => ({
  id,
  name: null,
  serial: '',
  position: null,
  status: { value: 'active', label: 'Active' },
  tenant: null,
  tags: [],
  site: { id: 1 },
  created: null,
  config_context: {},
  local_context_data: null,
  interface_count: 0,
  custom_fields: { data: null, audited: null, due: null },
  ...more,
});
const rows = {
  'dcim.site': [
    { id: 1, name: 'Oslo', tenant: null },
    { id: 2, name: 'Bern', tenant: { id: 7 } },
  ],
  'extras.tag': [
    { id: 1, slug: 'core' },
    { id: 2, slug: 'edge' },
  ],
  'dcim.device': [
    device(1, {
      name: 'sw1',
      position: 1,
      interface_count: 52,
      tags: [{ id: 1 }, { id: 2 }],
      created: '2024-03-01T09:00:00.000200+01:00',
      config_context: { ntp: ['a', 'b'], mtu: 9000, snmp: { v: 3, on: true } },
      local_context_data: { snmp: { on: true, v: 3 } },
      custom_fields: { data: { rack: { row: 'A' } }, audited: true, due: '2025-01-02' },
    }),
    device(2, {
      name: 'SW2',
      serial: 'SW2',
      position: 10,
      interface_count: 48,
      tenant: { id: 7 },
      site: { id: 2 },
      tags: [{ id: 2 }],
      created: '2024-03-01T08:00:00.000100Z',
      config_context: { ntp: [], mtu: '9100' },
      custom_fields: { data: { rack: { row: 2 } }, audited: false, due: '2024-12-31' },
    }),
    device(3, { status: { value: 'planned', label: 'Planned' }, site: { id: 2 } }),
  ],
  'ipam.iprange': [
    { id: 1, start_address: '10.0.0.9/24', end_address: '10.0.0.100/24' },
    { id: 2, start_address: '2001:db8::1/64', end_address: '2001:db8::ff/64' },
  ],
  'wireless.wirelesslan': [{ id: 1, auth_psk: 'hunter2' }],
};
const customFields = Object.entries({ data: 'json', audited: 'boolean', due: 'date' }).map(([name, type]) => ({
  name,
  type,
  objectTypes: ['dcim.device'],
  filterLogic: 'disabled',
}));
const clientOf = (options = {}) => createTestClient(createClient, { rows, customFields, onWarning() {}, ...options });
const idsOf = async (type, WHERE) =>
  (await clientOf().getAll(type, { filters: { WHERE }, fields: ['id'] })).map(({ id }) => id);

test.each([
  [{}, [1, 2, 3]],
  [{ interface_count: { gt: 48 } }, [1]],
  [{ interface_count: { gte: '48', lt: 52 } }, [2]],
  [{ name: 'sw2' }, []],
  [{ name: { startsWith: 'SW' } }, [2]],
  [{ name: { contains: 'w', endsWith: '1' } }, [1]],
  [{ name: { in: ['sw1', null] } }, [1, 3]],
  [{ name: { in: [] } }, []],
  [{ name: { notIn: [] } }, [1, 2, 3]],
  [{ name: { not: 'sw1' } }, [2, 3]],
  [{ name: null }, [3]],
  [{ serial: '' }, [1, 3]],
  [{ serial: { isNull: true } }, []],
  [{ name: { path: 'serial' } }, [2]],
  [{ position: { lt: 5 } }, [1]],
  [{ position: { lte: { path: 'interface_count' } } }, [1, 2]],
  [{ status: 'planned' }, [3]],
  [{ 'status.label': 'Active' }, [1, 2]],
  [{ tenant: 7 }, [2]],
  [{ tenant: { equals: { path: 'site.tenant' } } }, [1, 2]],
  [{ tenant: { not: { path: 'site.tenant' } } }, [3]],
  [{ 'site.name': { gt: 'C' } }, [1]],
  [{ 'tags.slug': 'edge' }, [1, 2]],
  [{ 'tags.slug': { not: 'core' } }, [2, 3]],
  [{ tags: { isNull: true } }, [3]],
  [{ created: { gt: '2024-03-01T08:00:00.000150Z' } }, [1]],
  [{ created: '2024-03-01T10:00:00.0001+02:00' }, [2]],
  [{ created: { gte: new Date('2024-03-01T08:00:00Z') } }, [1, 2]],
  [{ 'created.day': '2024-03-01' }, [1, 2]],
  [{ 'config_context.ntp': { isNull: true } }, [3]],
  [{ 'config_context.ntp': 'b' }, [1]],
  [{ 'config_context.ntp.0': 'b' }, []],
  [{ 'config_context.ntp.1': 'b' }, [1]],
  [{ 'config_context.mtu': { gt: 1500 } }, [1]],
  [{ 'config_context.mtu': { not: 9100 } }, [1, 2, 3]],
  [{ 'config_context.snmp': { path: 'local_context_data.snmp' }, 'config_context.snmp.on': true }, [1]],
  [{ 'cf_data.rack.row': 'A' }, [1]],
  [{ 'custom_fields.data.rack.row': { lt: 3 } }, [2]],
  [{ cf_audited: false }, [2]],
  [{ cf_audited: { not: true } }, [2, 3]],
  [{ cf_due: { lt: '2025-01-01' } }, [2]],
])('%j keeps %j', async (WHERE, ids) => {
  expect(await idsOf('dcim.device', WHERE)).toEqual(ids);
});

test('addresses compare by their host part, and only within a family', async () => {
  const holding = (host) => idsOf('ipam.iprange', { start_address: { lte: host }, end_address: { gte: host } });
  expect(await Promise.all(['10.0.0.20', '10.0.0.8', '2001:DB8:0::a'].map(holding))).toEqual([[1], [], [2]]);
  expect(await idsOf('ipam.iprange', { start_address: { gt: '10.0.0.1' } })).toEqual([1]);
  expect(await idsOf('ipam.iprange', { start_address: { in: ['10.0.0.9', '2001:db8::1/48'] } })).toEqual([1]);
});

test('it works in groups, in an included list, and for whole rows, and adds no field to a row', async () => {
  const netbox = clientOf();
  const filters = { WHERE: { interface_count: { gte: 48 } } };
  expect((await netbox.groupBy('dcim.device', { filters, by: ['site.name'] })).count).toBe(2);
  expect(
    await netbox.getAll('dcim.site', { fields: ['id'], include: { devices: { filters, fields: ['name'] } } }),
  ).toEqual([
    { id: 1, devices: [{ name: 'sw1' }] },
    { id: 2, devices: [{ name: 'SW2' }] },
  ]);
  expect(await netbox.getAll('dcim.device', { filters })).toEqual(rows['dcim.device'].slice(0, 2));
  expect(await netbox.getAll('dcim.device', { filters, fields: ['name'], limit: 1 })).toEqual([{ name: 'sw1' }]);
});

describe('is refused before any request', () => {
  test.each([
    [{ interface_cuont: 1 }, 'WHERE.interface_cuont', 'interface_count'],
    [{ site__name: 'a' }, 'WHERE.site__name', 'Write site.name.'],
    [{ interface_count: { contains: 4 } }, 'WHERE.interface_count', 'gt, gte'],
    [{ interface_count: { ge: 4 } }, 'WHERE.interface_count', 'Use gte.'],
    [{ name: { startswith: 'a' } }, 'WHERE.name', 'Use startsWith.'],
    [{ name: { regex: 'a' } }, 'WHERE.name', 'no patterns'],
    [{ name: ['a', 'b'] }, 'WHERE.name', 'use in'],
    [{ name: { in: 'a' } }, 'WHERE.name', 'use equals'],
    [{ name: undefined }, 'WHERE.name', 'leave the key out'],
    [{ name: {} }, 'WHERE.name', 'It takes equals'],
    [{ name: { isNull: 'yes' } }, 'WHERE.name', 'one of the two'],
    [{ position: { gt: null } }, 'WHERE.position', 'isNull'],
    [{ position: Number.NaN }, 'WHERE.position', 'Give a number'],
    [{ status: 'Active' }, 'WHERE.status', "Use 'active'."],
    [{ site: 'Oslo' }, 'WHERE.site', 'site.name'],
    [{ site: { name: 'Oslo' } }, 'WHERE.site', 'use the path site.name'],
    [{ created: { gt: '2024-03-01' } }, 'WHERE.created', 'created.day'],
    [{ tenant: { path: 'site' } }, 'WHERE.tenant', 'one kind'],
    [{ name: { path: 'seriall' } }, 'WHERE.name', 'serial'],
    [{ OR: [] }, 'WHERE.OR', 'beside WHERE'],
    ['name', 'WHERE', 'WHERE: {'],
  ])('%j', async (WHERE, key, fix) => {
    const fetch = vi.fn();
    const read = createClient({ url: 'http://netbox.test', token: 't', fetch }).count('dcim.device', {
      filters: { WHERE },
    });
    await expect(read).rejects.toMatchObject({ code: 'refused', issues: [{ key, fix: expect.stringContaining(fix) }] });
    expect(fetch).not.toHaveBeenCalled();
    expect(filterSchema('dcim.device').safeParse({ WHERE }).success).toBe(false);
  });
});

test('a custom field that the rows lack is refused, and so is a test of a masked secret', async () => {
  await expect(idsOf('dcim.device', { cf_audtied: true })).rejects.toThrow('audited');
  const filters = { WHERE: { auth_psk: { startsWith: 'h' } } };
  expect(await clientOf().count('wireless.wirelesslan', { filters })).toBe(1);
  await expect(clientOf({ redactSecrets: true }).count('wireless.wirelesslan', { filters })).rejects.toThrow('reveal');
});

test('a key or a choice that no row has gives a warning, and an ordinary read none', async () => {
  const warningsOf = async (WHERE) =>
    (await clientOf().getObjects('dcim.device', { filters: { WHERE }, fields: ['id'] })).warnings;
  expect(await warningsOf({ 'config_context.npt': 'a' })).toEqual([expect.stringContaining("They have 'ntp'")]);
  expect(await warningsOf({ status: 'actve' })).toEqual([expect.stringContaining('usual choices')]);
  expect(await warningsOf({ status: 'offline' })).toEqual([]);
  expect(await warningsOf({ 'config_context.dns': { isNull: true } })).toEqual([]);
});

test('a whole read takes the requests of a read of the same fields, and one more for each relation', async () => {
  const fetch = tableServer({ 'dcim/devices': rows['dcim.device'], 'dcim/sites': rows['dcim.site'] });
  const netbox = createClient({ url: 'http://netbox.test', token: 't', schema: 'bundled', fetch });
  const options = {
    filters: { name__nic: 'q', WHERE: { position: { gt: 1 }, 'site.name': 'Bern' } },
    fields: ['name'],
  };
  expect(await netbox.getAll('dcim.device', options)).toEqual([{ name: 'SW2' }]);
  expect(fetch.urls.map((url) => new URL(url).searchParams.get('fields'))).toEqual([
    'id,name,position,site',
    'id,name',
  ]);
  expect((await netbox.explain('dcim.device', options)).steps).toEqual([
    expect.stringContaining('Read name, id, position of dcim.device where name__nic=q'),
    expect.stringContaining('of dcim.site where id is the site of a row of step 1'),
    'Keep the rows of step 1 where position gt 1 and site.name equals Bern.',
  ]);
});
