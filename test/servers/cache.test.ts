import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { cached } from './cache.js';

beforeEach(async () => {
  const root = await mkdtemp(join(tmpdir(), 'cache-test-'));
  vi.stubEnv('NETBOX_TEST_CACHE', root);
  return () => rm(root, { recursive: true });
});

test('two callers at once share one build', async () => {
  const build = vi.fn((folder) => mkdir(folder));
  const [first, second] = await Promise.all([cached('entry', build), cached('entry', build)]);
  expect(second).toBe(first);
  expect(build).toHaveBeenCalledOnce();
});

test('a build that failed leaves nothing for the next', async () => {
  const failing = async (folder) => {
    await mkdir(folder);
    await writeFile(join(folder, 'half'), '');
    throw new Error('interrupted');
  };
  await expect(cached('entry', failing)).rejects.toThrow('interrupted');
  expect(await readdir(await cached('entry', (folder) => mkdir(folder)))).toEqual([]);
});
