import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { scratchFolders } from '../codegen/scratch.js';
import { runCli } from './run.js';
import { startStub } from './stub-netbox.js';

const TOKEN = '0123456789abcdef';
const HOSTILE = '\x1b]0;title\x07\x9b2J\u202eevil';
const UNSAFE = /[^\P{Cc}\n]|\p{Bidi_Control}/u;
const SITES = Array.from({ length: 20_000 }, (_, at) => ({ id: at + 1, name: at === 0 ? HOSTILE : `site ${at}` }));
const GET = ['get', 'dcim.site', '--fields', 'id,name'];

const folder = scratchFolders();
let stub: Awaited<ReturnType<typeof startStub>>;
let cache: string;

beforeEach(async () => {
  stub = await startStub(SITES);
  cache = folder();
  vi.stubEnv('NETBOX_URL', stub.url);
  vi.stubEnv('NETBOX_TOKEN', TOKEN);
  vi.stubEnv('XDG_CACHE_HOME', cache);
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await stub.close();
});

const timesAsked = (path) => stub.asked.filter((each) => each === `/api/${path}/`).length;

describe('the catalog cache', () => {
  async function schemaLoadsAfterRead(...more) {
    expect(await runCli(['count', 'dcim.site', ...more])).toEqual({ code: 0, stdout: '20000\n', stderr: '' });
    return timesAsked('schema');
  }
  const files = () => readdirSync(join(cache, 'netbox-ts')).map((name) => join(cache, 'netbox-ts', name));

  it('serves one release with one set of plugins, and holds no token', async () => {
    expect([await schemaLoadsAfterRead(), await schemaLoadsAfterRead()]).toEqual([1, 1]);
    stub.version = '4.3.4';
    expect(await schemaLoadsAfterRead()).toBe(2);
    stub.plugins = { netbox_dns: '1.0' };
    expect([await schemaLoadsAfterRead(), await schemaLoadsAfterRead('--refresh')]).toEqual([3, 4]);
    expect(files().map((file) => (file + readFileSync(file, 'utf8')).includes(TOKEN))).toEqual([false, false, false]);
  });

  it.each([
    ['empty', (file) => writeFileSync(file, '')],
    ['changed', (file) => writeFileSync(file, readFileSync(file, 'utf8').replace('dcim/sites', 'dcim/sitez'))],
    ['old', (file) => utimesSync(file, 0, 0)],
  ])('replaces a file that is %s', async (_, damage) => {
    await schemaLoadsAfterRead();
    damage(files()[0]);
    expect([await schemaLoadsAfterRead(), await schemaLoadsAfterRead()]).toEqual([2, 2]);
  });

  it('fails no read where it cannot be written', async () => {
    writeFileSync(join(cache, 'netbox-ts'), 'a file in place of the folder');
    expect([await schemaLoadsAfterRead(), await schemaLoadsAfterRead()]).toEqual([1, 2]);
  });
});

it.each(['jsonl', 'csv', 'json'])('%s waits for its reader, and ends quietly when that leaves', async (format) => {
  let written = 0;
  const stdout = new Writable({
    write(chunk, _encoding, done) {
      // Anything beyond this chunk would have been written without waiting.
      expect(this.writableLength).toBe(chunk.length);
      setImmediate(done, ++written > 150 ? Object.assign(new Error('write EPIPE'), { code: 'EPIPE' }) : null);
    },
  }).on('error', () => {});
  expect(await runCli([...GET, '--format', format], { stdout })).toMatchObject({ code: 0, stderr: '' });
  expect(written).toBe(151);
  expect(timesAsked('dcim/sites')).toBeLessThan(30);
});

it.each(['table', 'json', 'jsonl', 'csv'])('%s sends a terminal no control sequence', async (format) => {
  const { stdout } = await runCli([...GET, '--limit', '2', '--format', format], { columns: 80 });
  expect(stdout).toContain('\\u202eevil');
  expect(stdout).not.toMatch(UNSAFE);
});

it('keeps values exact in JSON', async () => {
  expect(JSON.parse((await runCli([...GET, '--limit', '2', '--format', 'json'])).stdout)).toEqual(SITES.slice(0, 2));
});

it('shows no control sequence from an error, and no heading before it', async () => {
  stub.failure = HOSTILE;
  const { code, stdout, stderr } = await runCli([...GET, '--format', 'csv']);
  expect([code, stdout, stderr]).toEqual([3, '', expect.stringContaining('evil')]);
  expect(stderr).not.toMatch(UNSAFE);
});

it.each([
  ['id__in=1,2', 'id=1 id=2'],
  ['tenant__name=A', 'tenant.name=…'],
  ['tenat.name=A', 'The nearest relations: tenant'],
  ['status.value=active', 'write status=…'],
  ['limit=5', 'Use --limit.'],
  ['name=', 'name__empty=true'],
  ['12', 'id=12'],
  ['--sort=nme', '- --sort: '],
  ['--fields=nme', '- --fields: '],
])('refuses %s in the spelling of a shell', async (word, fix) => {
  expect(await runCli(['get', 'dcim.site', word, '--limit', '1'])).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(fix),
  });
  expect(timesAsked('dcim/sites')).toBe(0);
});
