import { SITES } from '../known.js';
import type { Seeder } from '../seeder.js';

const OPERATOR = '@user:operator';
const INACTIVE = '@user:inactive';

/** What users keep for themselves. */
export async function seedPersonalItems(seed: Seeder): Promise<void> {
  await seed.create('extras.savedfilter', {
    'Alpha devices': {
      object_types: ['dcim.device'],
      parameters: { site: [SITES.alpha.slug] },
      user: OPERATOR,
      weight: 10,
    },
    'Planned sites': {
      object_types: ['dcim.site'],
      parameters: { status: ['planned'] },
      user: INACTIVE,
      weight: 20,
      enabled: false,
    },
    'Stale keys': { object_types: ['dcim.device', 'dcim.rack'], parameters: { no_such_filter: ['x'] } },
    Private: { object_types: ['ipam.prefix'], parameters: { family: 6 }, user: OPERATOR, shared: false },
  });
  await seed.create('extras.tableconfig', {
    'Site overview': {
      object_type: 'dcim.site',
      table: 'SiteTable',
      columns: ['name', 'status'],
      ordering: ['name'],
      user: OPERATOR,
      weight: 10,
    },
    'Device audit': {
      object_type: 'dcim.device',
      table: 'DeviceTable',
      columns: ['name', 'serial'],
      ordering: ['-serial'],
      user: INACTIVE,
      weight: 20,
      enabled: false,
    },
    Racks: { object_type: 'dcim.rack', table: 'RackTable', columns: ['name'], ordering: [] },
    Private: {
      object_type: 'dcim.rack',
      table: 'RackTable',
      columns: ['site'],
      ordering: [],
      user: OPERATOR,
      shared: false,
    },
  });
  const watched = {
    site: { object: '@site:alpha', user: OPERATOR },
    device: { object: '@device:b', user: INACTIVE },
    rack: { object: '@rack:c1', user: OPERATOR },
  };
  await seed.create('extras.bookmark', watched);
  await seed.create('extras.subscription', watched);
  await seed.create('extras.notification', {
    site: { ...watched.site, event_type: 'object_updated', read: '2024-05-01T09:00:00Z' },
    device: { ...watched.device, event_type: 'object_created', read: '2024-06-01T09:00:00Z' },
    rack: { ...watched.rack, event_type: 'object_updated' },
  });
  await seed.create('extras.notificationgroup', {
    'On call': { users: [OPERATOR], groups: ['@group:Operators'] },
    Archive: { users: [INACTIVE], groups: ['@group:Dormant'] },
    Nobody: {},
  });
}
