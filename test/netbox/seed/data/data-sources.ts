import { call, type Server } from '../../api.js';
import { jobsFinished } from '../jobs.js';
import { SECRETS } from '../known.js';
import type { Seeder } from '../seeder.js';

function localSource(folder: string): { type: string; source_url: string } {
  return { type: 'local', source_url: new URL(`../files/${folder}`, import.meta.url).href };
}

/** Data files appear only if a worker runs the syncs, on a machine that has `files/`. */
export async function seedDataSources(seed: Seeder, operator: Server): Promise<void> {
  await seed.create('core.datasource', {
    Contexts: { ...localSource('contexts'), ignore_rules: '*.bak' },
    Templates: { ...localSource('templates'), ignore_rules: '*.tmp' },
    // Disabled, never synced, and under a domain that cannot resolve.
    Repository: {
      type: 'git',
      source_url: 'https://git.example.invalid/config.git',
      enabled: false,
      parameters: { username: 'sync', password: SECRETS.gitPassword, branch: 'main' },
    },
    Bucket: {
      type: 'amazon-s3',
      source_url: 'https://s3.example.invalid/config',
      enabled: false,
      sync_interval: 1440,
      parameters: { aws_access_key_id: 'seeded-key-id', aws_secret_access_key: SECRETS.s3SecretKey },
    },
  });
  const sync = (user: Server, name: string) =>
    call(user, 'POST', `api/core/data-sources/${seed.id(`datasource:${name}`)}/sync/`);
  await sync(seed.server, 'Contexts');
  await sync(operator, 'Templates');
}

/** What needs a worker: recurring jobs, and rows whose content comes from a data file. */
export async function seedSyncResults(seed: Seeder): Promise<void> {
  await jobsFinished(seed.server);
  // An interval runs one job now and schedules the next.
  await seed.update('core.datasource', { Contexts: { sync_interval: 10080 }, Templates: { sync_interval: 1440 } });
  await jobsFinished(seed.server);
  await seedSyncedRows(seed);
}

async function seedSyncedRows(seed: Seeder): Promise<void> {
  const { results } = await call<{ results: { id: number; path: string }[] }>(
    seed.server,
    'GET',
    'api/core/data-files/',
  );
  if (results.length === 0) return;
  const from = (path: string) => ({ data_file: results.find((file) => file.path === path)?.id });
  // The sync replaces the content, but a request must carry some.
  const content = { template_code: '-', data: { synced: false }, object_types: ['dcim.site'], is_active: false };
  for (const type of ['extras.configtemplate', 'extras.exporttemplate', 'extras.configcontext']) {
    await seed.create(type, {
      'Synced time': { ...content, ...from('time.yaml'), auto_sync_enabled: true, tags: [] },
      'Mirrored defaults': { ...content, ...from('defaults.json'), tags: [] },
    });
  }
  await seed.create('extras.configcontextprofile', {
    'Synced time': { ...from('time.yaml'), auto_sync_enabled: true },
    'Mirrored defaults': from('defaults.json'),
  });
}
