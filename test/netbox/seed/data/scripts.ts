import { readFile } from 'node:fs/promises';
import { call, type Server } from '../../api.js';

/** From a late 4.5 release. Before it, only the web interface could add a script. */
export const SCRIPT_UPLOAD = 'api/extras/scripts/upload/';

/** Scripts, and jobs of a second kind. NetBox queues them only while a worker runs. */
export async function seedScripts(server: Server): Promise<void> {
  for (const name of ['inventory.py', 'reminders.py']) {
    const form = new FormData();
    form.set('file', new Blob([await readFile(new URL(`../files/scripts/${name}`, import.meta.url), 'utf8')]), name);
    await call(server, 'POST', SCRIPT_UPLOAD, form);
  }
  const run = (script: string, options: object) =>
    call(server, 'POST', `api/extras/scripts/${script}/`, { data: {}, commit: false, ...options });
  await run('inventory.CountSites', { notifications: 'never' });
  await run('reminders.Remind', { schedule_at: '2098-01-01T06:00:00Z', interval: 60, notifications: 'on_failure' });
}
