import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { scratchFolders } from '../codegen/scratch.js';
import { runCli } from './run.js';
import { startStub } from './stub-netbox.js';

const folder = scratchFolders();
const stub = await startStub([{ id: 1, name: 'A' }]);

beforeAll(() => {
  vi.stubEnv('NETBOX_URL', stub.url);
  vi.stubEnv('NETBOX_TOKEN', '0123456789abcdef');
  vi.stubEnv('XDG_CACHE_HOME', folder());
});

afterAll(async () => {
  vi.unstubAllEnvs();
  await stub.close();
});

it.each([
  ['get dcim.site name=A', [/^Read whole rows of dcim.site where name=A/]],
  [
    'get dcim.site --fields name,created.day --limit 2',
    [/^Read id, name, created of/, /^Give name, created.day /, /^Stop after 2 rows/],
  ],
  ['count dcim.site name=A', [/^Read id of dcim.site where name=A/, /only for the number/]],
  [
    'count dcim.site --by status --max created',
    [/^Read id, status, created of/, /by status, and take the max of created/],
  ],
])('%s --explain prints the steps, and reads no rows', async (words, actions) => {
  const { stdout, ...rest } = await runCli([...words.split(' '), '--explain', '--format', 'json']);
  expect(rest).toEqual({ code: 0, stderr: '' });
  expect(JSON.parse(stdout)).toEqual(
    actions.map((action, at) => ({ step: at + 1, action: expect.stringMatching(action) })),
  );
  expect(stub.asked).not.toContain('/api/dcim/sites/');
});

it('refuses what the read would refuse', async () => {
  expect(await runCli(['get', 'dcim.site', '--fields', 'nme', '--explain'])).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('- --fields: '),
  });
});
