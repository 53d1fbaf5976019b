import { readFile } from 'node:fs/promises';
import { call } from '../../api.js';
import { jobsFinished } from '../jobs.js';
import type { Seeder } from '../seeder.js';

/** Only a NetBox that takes scripts through its API (late 4.5 onwards) and has a worker gets these. */
export async function seedScripts(seed: Seeder): Promise<void> {
  if (!seed.features.scriptUpload || !seed.features.worker) return;
  for (const name of ['inventory.py', 'reminders.py']) {
    const form = new FormData();
    form.set('file', new Blob([await readFile(new URL(`../files/scripts/${name}`, import.meta.url), 'utf8')]), name);
    await call(seed.server, 'POST', 'api/extras/scripts/upload/', form);
  }
  const run = (script: string, options: object) =>
    call(seed.server, 'POST', `api/extras/scripts/${script}/`, { data: {}, commit: false, ...options });
  await run('inventory.CountSites', { notifications: 'never' });
  await run('reminders.Remind', { schedule_at: '2098-01-01T06:00:00Z', interval: 60, notifications: 'on_failure' });
  await jobsFinished(seed.server);
}
