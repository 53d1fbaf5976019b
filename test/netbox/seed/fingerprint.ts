import { createHash } from 'node:crypto';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A hash of the seed's source, which tells whether a seeded database is current. */
export async function seedFingerprint(): Promise<string> {
  const folder = fileURLToPath(new URL('.', import.meta.url));
  const hash = createHash('sha256');
  for (const name of (await readdir(folder, { recursive: true })).sort()) {
    const path = join(folder, name);
    if (name.endsWith('.test.ts') || !(await stat(path)).isFile()) continue;
    hash.update(name).update(await readFile(path));
  }
  return hash.digest('hex').slice(0, 12);
}
