import { IPAM } from '../known.js';
import type { Seeder } from '../seeder.js';

export async function seedVlans(seed: Seeder): Promise<void> {
  await seed.create('ipam.vlangroup', {
    alpha: { ...IPAM.vlanGroup, scope: '@site:alpha', vid_ranges: [[100, 199]] },
    'Regional VLANs': {
      scope: '@region:South',
      vid_ranges: [
        [200, 299],
        [400, 409],
      ],
    },
    'Global VLANs': {},
    'Campus VLANs': { scope: '@sitegroup:Campus' },
    'Hall VLANs': { scope: '@location:Hall A' },
    'Rack VLANs': { scope: '@rack:a1' },
    'Row VLANs': { scope: '@rackgroup:Row 1' },
    'Cluster VLANs': { scope: '@cluster:Alpha cluster' },
    'Cluster group VLANs': { scope: '@clustergroup:Live' },
  });
  await seed.create('ipam.vlan', {
    Office: { vid: 100, group: '@vlangroup:alpha', role: '@role:Production' },
    Voice: { vid: 200, group: '@vlangroup:Regional VLANs', role: '@role:Management', status: 'reserved' },
    Native: { vid: 10 },
    'Alpha local': { vid: 100, site: '@site:alpha' },
    'Bravo local': { vid: 300, site: '@site:bravo', status: 'deprecated' },
    Storage: { vid: 20 },
    Backup: { vid: 30 },
    'Outer 1': { vid: 1000, qinq_role: 'svlan' },
    'Outer 2': { vid: 2000, qinq_role: 'svlan' },
    'Inner 1': { vid: 11, qinq_role: 'cvlan', qinq_svlan: '@vlan:Outer 1' },
    'Inner 2': { vid: 12, qinq_role: 'cvlan', qinq_svlan: '@vlan:Outer 2' },
  });
  await seed.create('ipam.vlantranslationpolicy', { Inbound: {}, Outbound: {}, Reserve: {} });
  await seed.create('ipam.vlantranslationrule', {
    first: { policy: '@vlantranslationpolicy:Inbound', local_vid: 100, remote_vid: 1100 },
    second: { policy: '@vlantranslationpolicy:Outbound', local_vid: 200, remote_vid: 1200 },
    third: { policy: '@vlantranslationpolicy:Inbound', local_vid: 300, remote_vid: 1300 },
  });
}
