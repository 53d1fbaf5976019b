import { TAGS } from '../known.js';
import type { Seeder } from '../seeder.js';

export async function seedConfigContexts(seed: Seeder): Promise<void> {
  await seed.create('extras.configcontextprofile', {
    Time: { schema: { properties: { ntp: { type: 'array' } } } },
    Logging: { schema: { properties: { syslog: { type: 'string' } } } },
    Freeform: {},
  });
  // Here `tags` is an assignment like the others, and takes slugs.
  await seed.create('extras.configcontext', {
    'Alpha time': {
      data: { ntp: ['192.0.2.1'] },
      weight: 100,
      profile: '@configcontextprofile:Time',
      regions: ['@region:North'],
      site_groups: ['@sitegroup:Campus'],
      sites: ['@site:alpha'],
      locations: ['@location:Cage A1'],
      device_types: ['@devicetype:router'],
      roles: ['@devicerole:Router'],
      platforms: ['@platform:AnvilOS Lite'],
      cluster_types: ['@clustertype:Hypervisor'],
      cluster_groups: ['@clustergroup:Live'],
      clusters: ['@cluster:Alpha cluster'],
      tenant_groups: ['@tenantgroup:Logistics'],
      tenants: ['@tenant:dunder'],
      tags: [TAGS.gold],
    },
    'Bravo logging': {
      data: { syslog: '192.0.2.2' },
      weight: 200,
      is_active: false,
      profile: '@configcontextprofile:Logging',
      regions: ['@region:South'],
      site_groups: ['@sitegroup:Edge'],
      sites: ['@site:bravo'],
      locations: ['@location:Cage B1'],
      device_types: ['@devicetype:switch'],
      roles: ['@devicerole:Switch'],
      platforms: ['@platform:BirchOS'],
      cluster_types: ['@clustertype:Containers'],
      cluster_groups: ['@clustergroup:Staging'],
      clusters: ['@cluster:Bravo cluster'],
      tenant_groups: ['@tenantgroup:Science'],
      tenants: ['@tenant:research'],
      tags: [TAGS.monitored],
    },
    Everywhere: { data: { domain: 'example.com' } },
    'Tenant only': { data: { billing: 'monthly' }, tenants: ['@tenant:dunder'], tags: [] },
  });
}
