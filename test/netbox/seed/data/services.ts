import type { Seeder } from '../seeder.js';

const SSH = { name: 'ssh', protocol: 'tcp', ports: [22] };
const SNMP = { name: 'snmp', protocol: 'udp', ports: [161, 162] };
const WEB = { name: 'web', protocol: 'tcp', ports: [80, 443] };

export async function seedServices(seed: Seeder): Promise<void> {
  await seed.create('ipam.servicetemplate', { ssh: SSH, snmp: SNMP, web: WEB });
  await seed.create('ipam.service', {
    a: { ...SSH, parent_object: '@device:a', ipaddresses: ['@ipaddress:a4', '@ipaddress:a6'] },
    b: { ...SNMP, parent_object: '@device:b', ipaddresses: ['@ipaddress:b4'] },
    vmA: { ...WEB, parent_object: '@virtualmachine:a' },
    vmB: { ...SSH, parent_object: '@virtualmachine:b', ipaddresses: ['@ipaddress:vmB4'] },
    gateway: { ...WEB, parent_object: '@fhrpgroup:gateway' },
  });
  if (!seed.has('ipam.service', 'port_mappings')) return;
  // With two protocols, `protocol` and `ports` read as null.
  const dns = { port_mappings: ['tcp/53', 'udp/53'] };
  await seed.create('ipam.servicetemplate', { dns });
  await seed.create('ipam.service', { dns: { ...dns, parent_object: '@device:c' } });
}
