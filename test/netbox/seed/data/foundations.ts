import { TAGS, TENANTS } from '../known.js';
import type { Seeder } from '../seeder.js';

/** The rows that the common fields of every other type refer to. */
export async function seedFoundations(seed: Seeder): Promise<void> {
  await seed.create('extras.tag', {
    [TAGS.gold]: { name: 'Gold', weight: 100 },
    [TAGS.monitored]: { name: 'Monitored', weight: 200 },
    [TAGS.legacy]: { name: 'Legacy' },
    [TAGS.unused]: { name: 'Unused', object_types: ['dcim.site'] },
    rackOnly: { name: 'Rack only', object_types: ['dcim.rack'] },
  });
  await seed.create('tenancy.tenantgroup', {
    Customers: {},
    Logistics: { parent: '@tenantgroup:Customers' },
    Internal: {},
    Science: { parent: '@tenantgroup:Internal' },
  });
  await seed.create('tenancy.tenant', {
    dunder: { ...TENANTS.dunder, group: '@tenantgroup:Logistics' },
    research: { ...TENANTS.research, group: '@tenantgroup:Science' },
    ungrouped: TENANTS.ungrouped,
    wholesale: { name: 'Wholesale, Retail & Co', group: '@tenantgroup:Customers' },
  });
  await seed.create('extras.configtemplate', {
    'Router base': {
      template_code: 'hostname {{ device.name }}',
      mime_type: 'text/plain',
      file_name: 'router',
      file_extension: 'cfg',
      environment_params: { trim_blocks: true },
      debug: true,
    },
    'Switch base': {
      template_code: '{"name": "{{ device.name }}"}',
      mime_type: 'application/json',
      file_name: 'switch',
      file_extension: 'json',
      as_attachment: false,
    },
    Blank: { template_code: '!' },
  });
}
