import { SITES } from '../known.js';
import type { Seeder } from '../seeder.js';

export async function seedSites(seed: Seeder): Promise<void> {
  await seed.create('dcim.region', {
    North: {},
    'North Coast': { parent: '@region:North' },
    South: {},
    'South Valley': { parent: '@region:South' },
  });
  await seed.create('dcim.sitegroup', {
    Owned: {},
    Campus: { parent: '@sitegroup:Owned' },
    Leased: {},
    Edge: { parent: '@sitegroup:Leased' },
  });
  await seed.create('dcim.site', {
    alpha: {
      ...SITES.alpha,
      region: '@region:North Coast',
      group: '@sitegroup:Campus',
      time_zone: 'Europe/Oslo',
      physical_address: '1 Harbour Road',
      shipping_address: 'Dock 4',
      latitude: 59.9,
      longitude: 10.75,
      asns: ['@asn:campus'],
    },
    bravo: {
      ...SITES.bravo,
      status: 'planned',
      region: '@region:South Valley',
      group: '@sitegroup:Edge',
      time_zone: 'America/Lima',
      physical_address: '22 Valley Lane',
      shipping_address: 'Gate 9',
      latitude: -12.05,
      longitude: -77.04,
      asns: ['@asn:example'],
    },
    charlie: SITES.charlie,
    renamed: {
      name: SITES.renamed.formerName,
      slug: SITES.renamed.slug,
      status: 'staging',
      region: '@region:North',
      group: '@sitegroup:Owned',
    },
    echo: { name: 'Echo Yard', status: 'retired', region: '@region:South' },
  });
  await seed.create('dcim.location', {
    'Hall A': { site: '@site:alpha' },
    'Hall B': { site: '@site:bravo', status: 'planned' },
    'Closet C': { site: '@site:charlie' },
    'Cage A1': { site: '@site:alpha', parent: '@location:Hall A' },
    'Cage B1': { site: '@site:bravo', parent: '@location:Hall B', status: 'staging' },
  });
}
