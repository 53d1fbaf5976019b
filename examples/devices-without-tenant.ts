// Lists the devices that have no tenant, by site.
import { createClient } from 'netbox-ts';

const netbox = createClient();
const devices = await netbox.getAll('dcim.device', { filters: { tenant_id: 'null' }, fields: ['display', 'site'] });

const bySite = new Map<string, string[]>();
for (const { site, display } of devices) bySite.set(site.name, [...(bySite.get(site.name) ?? []), display]);
for (const [site, names] of [...bySite].sort()) console.log(`${site} (${names.length}): ${names.join(', ')}`);
