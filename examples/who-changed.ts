// Prints who changed a device and its components, newest first. Usage: DEVICE_NAME
import { createClient, diffChange } from 'netbox-ts';

const [name = ''] = process.argv.slice(2);
const netbox = createClient();

const { id } = await netbox.getOne('dcim.device', { filters: { name }, fields: ['id'] });
const pages = await Promise.all([
  netbox.changelogs({ objectType: 'dcim.device', objectId: id }),
  netbox.changelogs({ filters: { related_object_type: 'dcim.device', related_object_id: id } }),
]);

for (const change of pages.flatMap(({ results }) => results).sort((a, b) => b.id - a.id)) {
  const diff = change.action.value === 'update' ? diffChange(change) : [];
  const fields = diff.some(({ unknown }) => unknown) ? ['(not known)'] : diff.map(({ field }) => field);
  const what = `${change.changed_object_type} ${change.changed_object_id}`;
  console.log(`${change.time} ${change.user_name} ${change.action.value} ${what} ${fields.join(', ')}`);
}
if (pages.some(({ nextOffset }) => nextOffset !== null)) console.log('Older changes are not shown.');
if (pages.every(({ count }) => count === 0)) console.log('No change is on record.');
