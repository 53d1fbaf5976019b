import { call, type Server } from '../../netbox/api.js';

/** Gives both plugins some rows, and one of their types a custom field. */
export async function createPluginRows(server: Server): Promise<void> {
  const create = async (path: string, row: object): Promise<number> =>
    (await call<{ id: number }>(server, 'POST', `api/${path}/`, row)).id;

  await create('extras/custom-fields', { name: 'signed', type: 'boolean', object_types: ['netbox_dns.zone'] });
  const nameserver = await create('plugins/netbox-dns/nameservers', { name: 'ns1.example.com' });
  const soa = { soa_mname: nameserver, soa_rname: 'hostmaster.example.com', nameservers: [nameserver] };
  const zone = await create('plugins/netbox-dns/zones', {
    name: 'example.com',
    ...soa,
    custom_fields: { signed: true },
  });
  await create('plugins/netbox-dns/zones', { name: 'example.org', ...soa, status: 'parked' });
  await create('plugins/netbox-dns/records', { zone, name: 'www', type: 'A', value: '192.0.2.1' });

  for (const value of ['65000:1', '65000:2']) await create('plugins/bgp/community', { value, status: 'active' });
  const policy = await create('plugins/bgp/routing-policy', { name: 'Transit in' });
  await create('plugins/bgp/routing-policy-rule', { routing_policy: policy, index: 10, action: 'permit' });
  await create('plugins/bgp/peer-group', { name: 'Transit', import_policies: [policy] });
}
