// Prints the first free address of a prefix. Usage: PREFIX [VRF_NAME]; without a VRF, the global table.
import { createClient } from 'netbox-ts';

const [prefix = '', vrfName] = process.argv.slice(2);
const netbox = createClient();

const vrf = vrfName ? await netbox.getOne('ipam.vrf', { filters: { name: vrfName }, fields: ['id'] }) : undefined;
const { id } = await netbox.getOne('ipam.prefix', { filters: { prefix, vrf_id: vrf?.id ?? 'null' }, fields: ['id'] });
const { results, warnings } = await netbox.getRelated('ipam.prefix', id, 'available-ips', { limit: 1 });

console.log(results[0]?.address ?? `${prefix} is full.`);
for (const warning of warnings) console.warn(warning);
