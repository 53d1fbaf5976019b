import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { chmod, lstat, mkdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';

const LOCK_POLL_MS = 1000;
const LOCK_WAIT_MS = 60 * 60 * 1000;

/** Not under the home folder: as root, PostgreSQL runs as another account, which must reach it. */
export async function cacheRoot(): Promise<string> {
  const { uid } = userInfo();
  const root = process.env.NETBOX_TEST_CACHE || join(tmpdir(), `netbox-ts-test-${uid}`);
  await mkdir(root, { recursive: true });
  // Programs are run from here, and anyone can create a folder in the shared temporary one.
  if ((await lstat(root)).uid !== uid) {
    throw new Error(`${root} belongs to another user. Set NETBOX_TEST_CACHE to a folder of yours.`);
  }
  await chmod(root, 0o755);
  return root;
}

export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);
}

/**
 * The cache folder `name`, built at most once however many processes ask.
 * It is built in place, because a virtual environment cannot be moved.
 */
export async function cached(
  name: string,
  build: (folder: string) => Promise<void>,
  signal?: AbortSignal,
): Promise<string> {
  const folder = join(await cacheRoot(), name);
  // Beside the folder, so that a copy of one entry into another does not carry it along.
  const complete = `${folder}.complete`;
  const isBuilt = (): boolean => existsSync(complete) && existsSync(folder);
  if (isBuilt()) return folder;

  const release = await acquire(folder, signal);
  try {
    if (!isBuilt()) {
      await rm(complete, { force: true });
      await rm(folder, { recursive: true, force: true });
      await build(folder);
      await writeFile(complete, '');
    }
    return folder;
  } finally {
    await release();
  }
}

async function acquire(folder: string, signal?: AbortSignal): Promise<() => Promise<void>> {
  const deadline = Date.now() + LOCK_WAIT_MS;
  for (;;) {
    try {
      return await lock(folder, { realpath: false, stale: 30_000 });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED' || Date.now() > deadline) throw error;
    }
    await sleep(LOCK_POLL_MS, undefined, { signal });
  }
}
