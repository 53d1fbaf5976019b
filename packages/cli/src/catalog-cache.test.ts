import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { cacheFolder, catalogFiles } from './catalog-cache.js';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

it.each([
  ['linux', undefined, join(homedir(), '.cache/netbox-ts')],
  ['linux', 'relative', join(homedir(), '.cache/netbox-ts')],
  ['linux', '/chosen', '/chosen/netbox-ts'],
  ['darwin', undefined, join(homedir(), 'Library/Caches/netbox-ts')],
  ['darwin', '/chosen', '/chosen/netbox-ts'],
  ['win32', undefined, '/local/netbox-ts/Cache'],
])('on %s with XDG_CACHE_HOME=%s the folder is the documented one', async (platform, chosen, folder) => {
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  vi.stubEnv('XDG_CACHE_HOME', chosen);
  vi.stubEnv('LOCALAPPDATA', '/local');
  expect(await cacheFolder()).toBe(folder);
});

it('leaves one whole file, which only its owner can read, after writes at the same time', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'catalogs-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const cache = catalogFiles(async () => folder);
  await Promise.all(['a', 'b'].map((letter) => cache.set('key', letter.repeat(300_000))));
  expect(await cache.get('key')).toMatch(/^(a{300000}|b{300000})$/);
  expect(readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777)).toEqual([0o600]);
});
