import { IPAM } from '../known.js';
import type { Seeder } from '../seeder.js';

export async function seedPrefixes(seed: Seeder): Promise<void> {
  await seed.create('ipam.prefix', {
    office: { prefix: IPAM.prefix, scope: '@site:alpha', vlan: '@vlan:Office', role: '@role:Production' },
    voice: {
      prefix: '172.20.0.0/22',
      scope: '@site:bravo',
      vrf: '@vrf:green',
      vlan: '@vlan:Voice',
      role: '@role:Management',
      status: 'reserved',
      is_pool: true,
      mark_utilized: true,
    },
    container: { prefix: IPAM.container, status: 'container' },
    overlapping: { prefix: IPAM.prefix, vrf: '@vrf:blue', scope: '@region:North' },
    ipv6: { prefix: IPAM.ipv6Prefix, scope: '@sitegroup:Campus' },
    cage: { prefix: '10.20.2.0/25', scope: '@location:Cage A1' },
    grandchild: { prefix: '10.20.2.0/28', scope: '@location:Hall B', status: 'deprecated' },
    host: { prefix: IPAM.hostPrefix },
    withoutRd: { prefix: '192.168.7.0/24', vrf: '@vrf:grey' },
  });
  await seed.create('ipam.iprange', {
    pool: { start_address: IPAM.range.start, end_address: IPAM.range.end, role: '@role:Production' },
    voice: {
      start_address: '172.20.1.1/22',
      end_address: '172.20.1.100/22',
      vrf: '@vrf:green',
      role: '@role:Management',
      status: 'reserved',
      mark_populated: true,
      mark_utilized: true,
    },
    ipv6: { start_address: '2001:db8::100/64', end_address: '2001:db8::1ff/64' },
    blue: { start_address: '10.20.1.50/24', end_address: '10.20.1.59/24', vrf: '@vrf:blue', status: 'deprecated' },
  });
}
