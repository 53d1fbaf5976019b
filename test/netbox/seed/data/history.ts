import { call, type Server } from '../../api.js';
import { SITES } from '../known.js';
import type { Seeder } from '../seeder.js';

/** Changes by a second user, beside the administrator's creates and updates. */
export async function seedHistory(seed: Seeder, operator: Server): Promise<void> {
  await seed.create('extras.journalentry', {
    site: { assigned_object: '@site:alpha', kind: 'success', comments: 'Commissioned.' },
    device: { assigned_object: '@device:b', kind: 'warning', comments: 'Fan is noisy.' },
    rack: { assigned_object: '@rack:c1', comments: 'Door key is at reception.' },
  });
  await call(operator, 'POST', 'api/extras/journal-entries/', {
    assigned_object_type: 'dcim.device',
    assigned_object_id: seed.id('device:a'),
    created_by: seed.id('user:operator'),
    kind: 'danger',
    comments: 'Rebooted after a power cut.',
  });

  const change = (reference: string, path: string, data: object) =>
    call(operator, 'PATCH', `api/dcim/${path}/${seed.id(reference)}/`, data);
  // Versions before 4.4 ignore the message.
  await change('site:renamed', 'sites', { name: SITES.renamed.name, changelog_message: 'Renamed after the move' });
  await change('device:host', 'devices', { serial: 'SWAPPED-1', changelog_message: 'Chassis swapped' });

  await seed.create('dcim.site', { deleted: SITES.deleted });
  await seed.delete('dcim.site', 'deleted', operator);
}
