// A short tour of reads and refusals. It reads NETBOX_URL and NETBOX_TOKEN.
import { createClient, NetBoxError } from 'netbox-ts';

const netbox = createClient();

async function step(title: string, read: () => Promise<unknown>): Promise<void> {
  console.log(`\n${title}`);
  const outcome = await read().catch((error: unknown) => {
    if (error instanceof NetBoxError) return `[${error.code}] ${error.message}`;
    throw error;
  });
  console.log((typeof outcome === 'string' ? outcome : JSON.stringify(outcome)).replace(/^/gm, '  '));
}

const sites = await netbox.getObjects('dcim.site', {
  fields: ['id', 'name', 'slug'],
  ordering: '-device_count',
  limit: 1,
});
const [site] = sites.results;

if (site) {
  await step(`getObjects: devices at ${site.name}`, async () => {
    const page = await netbox.getObjects('dcim.device', { filters: { site: site.slug }, fields: ['name'], limit: 3 });
    return `${page.count} in all, starting with ${page.results.map(({ name }) => name).join(', ')}`;
  });
  await step('getById: that site', () => netbox.getById('dcim.site', site.id, { fields: ['name', 'status'] }));
  await step('changelogs: its last change', async () => {
    const { results } = await netbox.changelogs({
      objectType: 'dcim.site',
      objectId: site.id,
      fields: ['time', 'user_name', 'action'],
      limit: 1,
    });
    return results[0] ?? 'none on record';
  });
  await step(`search: ${site.name}`, async () => {
    const { results } = await netbox.search(site.name, { fields: ['id'], limit: 1 });
    return Object.fromEntries(Object.entries(results).flatMap(([type, { count }]) => (count ? [[type, count]] : [])));
  });
  await step("A site's name where its slug goes", () => netbox.count('dcim.device', { filters: { site: site.name } }));
}
await step('count: devices without a tenant', () => netbox.count('dcim.device', { filters: { tenant_id: 'null' } }));
await step('graphql: two sites with their tenants', async () => {
  return (await netbox.graphql('{ site_list(pagination: { limit: 2 }) { name tenant { name } } }')).data;
});

console.log('\nNetBox answers each of these with every row. Here they neither compile nor run.');
// @ts-expect-error
await step('id__in', () => netbox.getObjects('dcim.device', { filters: { id__in: [1, 2] } }));
// @ts-expect-error
await step('prefix on addresses', () => netbox.getObjects('ipam.ipaddress', { filters: { prefix: '10.0.0.0/24' } }));
// @ts-expect-error
await step('tenant_id: null', () => netbox.getObjects('dcim.device', { filters: { tenant_id: null } }));
