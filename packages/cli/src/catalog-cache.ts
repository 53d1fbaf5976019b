import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import type { CatalogCache } from 'netbox-ts/live';
import { version } from '../../../package.json';

/** An instance can change its choices without a new release. */
const LONGEST_KEPT_MS = 7 * 24 * 3_600_000;

export function cacheFolder(env = process.env, platform = process.platform): string {
  if (env.XDG_CACHE_HOME && isAbsolute(env.XDG_CACHE_HOME)) return join(env.XDG_CACHE_HOME, 'netbox-ts');
  if (platform === 'win32') return join(env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'netbox-ts', 'Cache');
  return join(homedir(), platform === 'darwin' ? 'Library/Caches' : '.cache', 'netbox-ts');
}

/** Keeps each catalog in a file, below a line with its checksum. The client takes any failure here as a miss. */
export function catalogFiles(folder: () => string): CatalogCache {
  const pathOf = (key: string): string => join(folder(), `catalog-${digest(`${version} ${key}`).slice(0, 32)}`);
  return {
    async get(key) {
      const [{ mtimeMs }, text] = await Promise.all([stat(pathOf(key)), readFile(pathOf(key), 'utf8')]);
      const [checksum, catalog = ''] = text.split('\n');
      return Date.now() - mtimeMs < LONGEST_KEPT_MS && checksum === digest(catalog) ? catalog : undefined;
    },
    async set(key, catalog) {
      await mkdir(folder(), { recursive: true, mode: 0o700 });
      // Renaming is atomic, so another run never reads half a file.
      const draft = `${pathOf(key)}.${randomUUID()}`;
      try {
        await writeFile(draft, `${digest(catalog)}\n${catalog}`, { mode: 0o600 });
        await rename(draft, pathOf(key));
      } finally {
        await rm(draft, { force: true });
      }
    },
  };
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
