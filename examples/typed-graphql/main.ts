// Reads NETBOX_URL and NETBOX_TOKEN. Generate the operations first: see codegen.ts.
import { createClient } from 'netbox-ts';
import { AddressesDocument, DevicesDocument } from './generated/operations.js';

const netbox = createClient();

// `{ tenant_id: null }` would not compile: NetBox would take it as no filter at all.
const { data } = await netbox.graphql(DevicesDocument, { filters: { tenant: { name: { is_null: true } } } });
for (const device of data.device_list) {
  const name = device.name ?? 'An unnamed device';
  console.log(`${name} at ${device.site.name} has no tenant (${device.primary_ip4?.address ?? 'no address'})`);
}

for await (const { address, dns_name } of netbox.iterateGraphql(AddressesDocument, { within: ['10.0.0.0/8'] })) {
  console.log(address, dns_name);
}

await netbox.close();
