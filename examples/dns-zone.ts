// Prints the A and AAAA records of one zone, each with the device or VM that has the address. Usage: ZONE
import { createClient } from 'netbox-ts';

const zone = (process.argv[2] ?? 'example.com').toLowerCase();
const addresses = createClient().iterate('ipam.ipaddress', {
  filters: { OR: [{ dns_name: zone }, { dns_name__iew: `.${zone}` }], NOT: { status: 'deprecated' } },
  fields: ['address', 'family', 'dns_name', 'assigned_object_type'],
  include: {
    assigned_object: {
      'dcim.interface': { fields: ['name', 'device'] },
      'virtualization.vminterface': { fields: ['name', 'virtual_machine'] },
    },
  },
});

console.log(`$ORIGIN ${zone}.`);
for await (const row of addresses) {
  const owner =
    row.assigned_object_type === 'dcim.interface'
      ? `${row.assigned_object.device.name ?? row.assigned_object.device.display} ${row.assigned_object.name}`
      : row.assigned_object_type === 'virtualization.vminterface'
        ? `${row.assigned_object.virtual_machine.name} ${row.assigned_object.name}`
        : 'on no interface';
  const name = row.dns_name === zone ? '@' : row.dns_name.slice(0, -zone.length - 1);
  const record = [name, 'IN', row.family.value === 4 ? 'A' : 'AAAA', row.address.split('/')[0]];
  // A line break in a name would end the comment, and start a record.
  console.log(`${record.join('\t')}\t; ${owner.replace(/\s+/g, ' ')}`);
}
