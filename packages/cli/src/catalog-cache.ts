import { createHash } from 'node:crypto';
import { mkdir, readFile, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import type { CatalogCache } from 'netbox-ts/live';
import { version } from '../../../package.json';

/** An instance can change its choices without a new release. */
const LONGEST_KEPT_MS = 7 * 24 * 3_600_000;

/** `XDG_CACHE_HOME` counts on every platform, and only if it is absolute. The library differs in both. */
export async function cacheFolder(): Promise<string> {
  const { XDG_CACHE_HOME: chosen = '' } = process.env;
  if (isAbsolute(chosen)) return join(chosen, 'netbox-ts');
  // Loading it throws for a user without a home, which must only be a miss.
  const { cache } = (await import('env-paths')).default('netbox-ts', { suffix: '' });
  return isAbsolute(cache) ? cache : join(homedir(), '.cache', 'netbox-ts');
}

/** Keeps each catalog in a file, below a line with its checksum. The client takes any failure here as a miss. */
export function catalogFiles(folder: () => Promise<string>): CatalogCache {
  const pathOf = async (key: string): Promise<string> =>
    join(await folder(), `catalog-${digest(`${version} ${key}`).slice(0, 32)}`);
  return {
    async get(key) {
      const path = await pathOf(key);
      const [{ mtimeMs }, text] = await Promise.all([stat(path), readFile(path, 'utf8')]);
      const [checksum, catalog = ''] = text.split('\n');
      return Date.now() - mtimeMs < LONGEST_KEPT_MS && checksum === digest(catalog) ? catalog : undefined;
    },
    async set(key, catalog) {
      const path = await pathOf(key);
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      // Loaded here, since most runs write nothing. A file that a crash damages fails its checksum, so none is synced.
      const { default: writeAtomically } = await import('write-file-atomic');
      await writeAtomically(path, `${digest(catalog)}\n${catalog}`, { mode: 0o600, fsync: false });
    },
  };
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
