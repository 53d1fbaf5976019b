import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { compareVersions } from '@netbox-ts/catalog';
import { SNAPSHOT_FILES } from './files.js';

function schemasFolder(): string {
  return join(dirname(createRequire(import.meta.url).resolve('netbox-ts/package.json')), 'schemas');
}

/** The versions of NetBox that ship with the package, oldest first: `4.3`, `4.4` and so on. */
export function bundledVersions(): string[] {
  const folder = schemasFolder();
  return readdirSync(folder)
    .filter((name) => /^\d/.test(name) && existsSync(join(folder, name, SNAPSHOT_FILES.facts)))
    .sort(compareVersions);
}

/** The snapshot folder for `4.3`, `v4.3` or `nautobot`. */
export function bundledSnapshot(name: string): string | undefined {
  const version = name.replace(/^v/, '');
  return [...bundledVersions(), 'nautobot'].includes(version) ? join(schemasFolder(), version) : undefined;
}
