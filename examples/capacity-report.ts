// Prints the fullest prefixes, VLAN groups and racks. Usage: [HOW_MANY]; five of each by default.
import { createClient, type UtilizationList } from 'netbox-ts';

const limit = Number(process.argv[2] ?? 5);
const netbox = createClient();

function print(title: string, unit: string, { results, count, warnings }: UtilizationList): void {
  console.log(`${title} (${results.length} of ${count})`);
  for (const { display, percent, free, size } of results) {
    console.log(`${percent.toFixed(1).padStart(7)}%  ${display}: ${free} of ${size} ${unit} free`);
  }
  for (const warning of warnings) console.warn(warning);
}

print(
  'Active prefixes',
  'addresses',
  await netbox.utilization('ipam.prefix', { filters: { status: 'active' }, limit }),
);
print('VLAN groups', 'ids', await netbox.utilization('ipam.vlangroup', { limit }));
print('Rack space', 'U', await netbox.utilization('dcim.rack', { limit }));
print('Rack power', 'VA', await netbox.utilization('dcim.rack', { measure: 'power', limit }));
