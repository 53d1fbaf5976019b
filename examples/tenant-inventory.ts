// Counts everything that one tenant owns, plugins' types included. Usage: TENANT_SLUG
import { connect, NetBoxError } from 'netbox-ts/live';

const [tenant = ''] = process.argv.slice(2);
// The types are chosen at run time, so this takes the loosely typed client.
const netbox = await connect();
const { id } = await netbox.getOne('tenancy.tenant', { filters: { slug: tenant }, fields: ['id'] });

// A `tenant` field means ownership. Some other types, such as config contexts, only filter by one.
for (const type of netbox.objectTypes({ withField: 'tenant', withFilter: 'tenant_id' })) {
  try {
    const { count, results } = await netbox.getObjects(type, {
      filters: { tenant_id: id },
      fields: ['display'],
      limit: 3,
    });
    if (count > 0) console.log(`${type} (${count}): ${results.map(({ display }) => display).join(', ')}`);
  } catch (error) {
    if (!(error instanceof NetBoxError && error.code === 'forbidden')) throw error;
    console.log(`${type}: the token may not read it`);
  }
}
