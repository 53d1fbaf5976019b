// Prints an Ansible inventory of the active devices that have a primary address, grouped by site, role and platform.
import { createClient } from 'netbox-ts';

const devices = await createClient().getAll('dcim.device', {
  filters: { status: 'active', has_primary_ip: true },
  fields: ['id', 'name', 'role', 'platform', 'primary_ip'],
  include: { site: { fields: ['slug', 'time_zone'], include: { region: { fields: ['slug'] } } } },
});

const hostvars: Record<string, object> = {};
const groups: Record<string, { hosts: string[] }> = {};
for (const { id, name, role, platform, primary_ip, site } of devices) {
  // A name can be missing, or used at several sites.
  const host = name && !Object.hasOwn(hostvars, name) ? name : `device-${id}`;
  hostvars[host] = { ansible_host: primary_ip?.address.split('/')[0], time_zone: site.time_zone };
  for (const [kind, object] of Object.entries({ site, region: site.region, role, platform })) {
    if (!object) continue;
    const group = `${kind}_${object.slug}`.replaceAll('-', '_');
    groups[group] ??= { hosts: [] };
    groups[group].hosts.push(host);
  }
}
console.log(JSON.stringify({ ...groups, _meta: { hostvars } }, null, 2));
