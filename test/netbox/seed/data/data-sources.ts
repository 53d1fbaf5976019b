import { SECRETS } from '../known.js';
import type { Seeder } from '../seeder.js';
import { call } from '../../api.js';

function localSource(folder: string): { type: string; source_url: string } {
  return { type: 'local', source_url: new URL(`../files/${folder}`, import.meta.url).href };
}

/** Syncs are only queued. Data files appear once a worker runs on a machine that has `files/`. */
export async function seedDataSources(seed: Seeder): Promise<void> {
  await seed.create('core.datasource', {
    Contexts: { ...localSource('contexts'), ignore_rules: '*.bak' },
    Templates: { ...localSource('templates'), ignore_rules: '*.tmp', sync_interval: 43200 },
    // Disabled, never synced, and under a domain that cannot resolve.
    Repository: { type: 'git', source_url: 'https://git.example.invalid/config.git', enabled: false, parameters: { username: 'sync', password: SECRETS.gitPassword, branch: 'main' } },
    Bucket: { type: 'amazon-s3', source_url: 'https://s3.example.invalid/config', enabled: false, sync_interval: 1440, parameters: { aws_access_key_id: 'seeded-key-id', aws_secret_access_key: SECRETS.s3SecretKey } },
  });
  for (const name of ['Contexts', 'Templates']) {
    await call(seed.server, 'POST', `api/core/data-sources/${seed.id(`datasource:${name}`)}/sync/`);
  }
}
