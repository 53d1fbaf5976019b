import { IPAM, SECRETS } from '../known.js';
import { numbered } from '../rows.js';
import type { Seeder } from '../seeder.js';

export async function seedAddresses(seed: Seeder): Promise<void> {
  await seed.create('ipam.fhrpgroup', {
    gateway: { name: 'Gateway', protocol: 'vrrp3', group_id: 10, auth_type: 'md5', auth_key: SECRETS.fhrpAuthKey },
    voice: {
      name: 'Voice pair',
      protocol: 'hsrp',
      group_id: 20,
      auth_type: 'plaintext',
      auth_key: `old-${SECRETS.fhrpAuthKey}`,
    },
    unnamed: { name: '', protocol: 'carp', group_id: 30 },
  });
  await seed.create('ipam.fhrpgroupassignment', {
    a: { group: '@fhrpgroup:gateway', interface: '@interface:a', priority: 200 },
    b: { group: '@fhrpgroup:voice', interface: '@interface:b', priority: 100 },
    vmA: { group: '@fhrpgroup:gateway', interface: '@vminterface:a', priority: 50 },
    vmB: { group: '@fhrpgroup:unnamed', interface: '@vminterface:b', priority: 10 },
  });
  await seed.create('ipam.ipaddress', {
    a4: {
      address: IPAM.address,
      assigned_object: '@interface:a',
      dns_name: 'rtr1.alpha.example.com',
      role: 'loopback',
    },
    b4: {
      address: '172.20.0.1/22',
      assigned_object: '@interface:b',
      vrf: '@vrf:green',
      dns_name: 'sw1.bravo.example.org',
      role: 'secondary',
      status: 'dhcp',
    },
    unassigned: { address: '10.20.1.10/24', status: 'reserved' },
    overlapping: { address: IPAM.address, vrf: '@vrf:blue', status: 'deprecated' },
    a6: { address: IPAM.ipv6Address, assigned_object: '@interface:a' },
    b6: { address: '2001:db8:0:1::b/64', assigned_object: '@interface:b', status: 'slaac' },
    aOob: { address: '192.168.7.1/24', assigned_object: '@interface:a-mgmt', vrf: '@vrf:grey' },
    bOob: { address: '192.168.7.2/24', assigned_object: '@interface:b-mgmt', vrf: '@vrf:grey' },
    stackMember: { address: '10.20.1.2/24', assigned_object: '@interface:member-1' },
    vmA4: { address: '10.20.1.11/24', assigned_object: '@vminterface:a' },
    vmA6: { address: '2001:db8::11/64', assigned_object: '@vminterface:a' },
    vmB4: { address: '172.20.0.12/22', assigned_object: '@vminterface:b', vrf: '@vrf:green' },
    vmB6: { address: '2001:db8:0:1::12/64', assigned_object: '@vminterface:b' },
    gateway: { address: '10.20.1.254/24', assigned_object: '@fhrpgroup:gateway', role: 'vrrp' },
    voice: { address: '172.20.3.254/22', assigned_object: '@fhrpgroup:voice', vrf: '@vrf:green', role: 'hsrp' },
    host: { address: IPAM.hostPrefix, role: 'anycast' },
    natA: { address: '198.18.0.1/32', nat_inside: '@ipaddress:a4' },
    natVm: { address: '198.18.0.2/32', nat_inside: '@ipaddress:vmA4' },
  });
  const primary = (key: string) => ({ primary_ip4: `@ipaddress:${key}4`, primary_ip6: `@ipaddress:${key}6` });
  await seed.update('dcim.device', {
    a: { ...primary('a'), oob_ip: '@ipaddress:aOob' },
    b: { ...primary('b'), oob_ip: '@ipaddress:bOob' },
  });
  await seed.update('dcim.virtualdevicecontext', { a: primary('a'), b: primary('b') });
  await seed.update('virtualization.virtualmachine', { a: primary('vmA'), b: primary('vmB') });
  await seedMacAddresses(seed);
}

async function seedMacAddresses(seed: Seeder): Promise<void> {
  await seed.create('dcim.macaddress', {
    a: { mac_address: '00:00:5E:00:53:0A', assigned_object: '@interface:a' },
    b: { mac_address: '00:00:5E:00:53:0B', assigned_object: '@interface:b' },
    unassigned: { mac_address: '02:00:00:00:00:0C' },
    vmA: { mac_address: '02:00:00:00:01:0A', assigned_object: '@vminterface:a' },
    vmB: { mac_address: '02:00:00:00:01:0B', assigned_object: '@vminterface:b' },
    secondary: { mac_address: '00:00:5E:00:53:1A', assigned_object: '@interface:a' },
    // These tie in NetBox's default order.
    ...numbered(12, (copy) => [`duplicate-${copy}`, { mac_address: IPAM.duplicateMac }]),
  });
  await seed.update('dcim.interface', {
    a: { primary_mac_address: '@macaddress:a' },
    b: { primary_mac_address: '@macaddress:b' },
  });
  await seed.update('virtualization.vminterface', {
    a: { primary_mac_address: '@macaddress:vmA' },
    b: { primary_mac_address: '@macaddress:vmB' },
  });
}
