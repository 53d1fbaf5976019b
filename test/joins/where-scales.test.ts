import { createClient } from 'netbox-ts';
import { createTestClient } from 'netbox-ts/testing';
import { expect, test, vi } from 'vitest';

const port = (id) => ({ id, url: `http://netbox.test/api/dcim/interfaces/${id}/` });
const rows = {
  'ipam.vlangroup': ['9.00', '50.00', '100.00'].map((utilization, at) => ({ id: at + 1, utilization })),
  'dcim.interface': [
    { id: 1, device: { id: 9 }, link_peers: [port(2)] },
    { id: 2, device: { id: 10 }, link_peers: [port(1)] },
    { id: 3, device: { id: 11 }, link_peers: [] },
  ],
  'dcim.cable': [
    { id: 1, a_terminations: [{ object_id: 1, object: port(1) }] },
    { id: 2, a_terminations: [] },
  ],
  'ipam.prefix': [
    { id: 1, vlan: { id: 4 } },
    { id: 2, vlan: null },
  ],
  'vpn.l2vpntermination': [
    { id: 1, assigned_object_type: 'ipam.vlan' },
    { id: 2, assigned_object_type: 'dcim.interface' },
  ],
};
const netbox = createTestClient(createClient, { rows });
const idsOf = async (type, options) => (await netbox.getAll(type, { ...options, fields: ['id'] })).map(({ id }) => id);

test.each([
  ['ipam.vlangroup', { WHERE: { utilization: { gte: 50 } } }, [2, 3]],
  ['ipam.vlangroup', { WHERE: { utilization: { gt: '50' } } }, [3]],
  ['ipam.vlangroup', { WHERE: { utilization: 100 } }, [3]],
  ['dcim.interface', { WHERE: { 'device.id': { gt: 9 } } }, [2, 3]],
  ['dcim.interface', { WHERE: { 'device.id': { gte: 9, not: 10 } } }, [1, 3]],
  ['dcim.interface', { WHERE: { link_peers: 2 } }, [1]],
  ['dcim.interface', { WHERE: { link_peers: { not: 2 } } }, [2, 3]],
  ['dcim.cable', { WHERE: { 'a_terminations.object.id': 1 } }, [1]],
  ['dcim.cable', { WHERE: { a_terminations: null } }, [2]],
  ['ipam.prefix', { vlan_vid__empty: true }, [2]],
  ['ipam.prefix', { vlan_vid__empty: false }, [1]],
  ['vpn.l2vpntermination', { vlan_vid__empty: true }, [2]],
  ['vpn.l2vpntermination', { vlan_vid__empty: false }, [1]],
])('%s %j keeps %j', async (type, filters, ids) => {
  expect(await idsOf(type, { filters })).toEqual(ids);
});

test("a VLAN group's utilization is a number in a sort and in a figure too", async () => {
  expect(await idsOf('ipam.vlangroup', { ordering: '-utilization' })).toEqual([3, 2, 1]);
  const { groups } = await netbox.groupBy('ipam.vlangroup', { avg: ['utilization'] });
  expect(groups[0].avg).toEqual({ utilization: 53 });
});

test.each([
  ['dcim.cable', { a_terminations: 1 }, 'a_terminations.object.id'],
  ['dcim.device', { cf_owner: { startswith: 'a' } }, 'Use startsWith.'],
  ['dcim.device', { cf_data: { rack: 'a' } }, 'cf_data.rack'],
  ['dcim.device', { site: { gt: 1 } }, 'It takes equals'],
  ['dcim.device', { interface_count__gt: 48 }, 'WHERE: { interface_count: { gt: ... } }'],
  ['dcim.device', { 'site.name__isw': 'a' }, "WHERE: { 'site.name': { startsWith: ... } }"],
  ['dcim.device', { 'interfaces.length': 48 }, 'Write interfaces.$count.'],
  ['dcim.device', { interfaces: { gt: 48 } }, 'interfaces.$count'],
  ['dcim.device', { nmae: { gt: 'a', lt: 'b' } }, 'name'],
])('%s %j is refused before any request', async (type, WHERE, fix) => {
  const fetch = vi.fn();
  const read = createClient({ url: 'http://netbox.test', token: 't', fetch }).count(type, { filters: { WHERE } });
  await expect(read).rejects.toMatchObject({ code: 'refused', issues: [{ fix: expect.stringContaining(fix) }] });
  expect(fetch).not.toHaveBeenCalled();
});

test('a bound on a figure that has no filter is answered with its WHERE', async () => {
  const read = netbox.count('dcim.site', { filters: { rack_count__gt: 1 } });
  await expect(read).rejects.toThrow('Use WHERE: { rack_count: { gt: ... } }.');
});

test('a value is not compared with all custom fields at once', async () => {
  const read = netbox.count('dcim.cable', { filters: { WHERE: { custom_fields: { contains: 'ops' } } } });
  await expect(read).rejects.toThrow('custom_fields.NAME');
});
