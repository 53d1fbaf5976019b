import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { runCli } from '../../cli/run.js';
import { scratchFolders } from '../../codegen/scratch.js';
import { call } from '../../netbox/api.js';
import { DEVICES } from '../../netbox/seed/known.js';
import { CLIENTS, connectTo } from '../mcp/clients.js';
import { serve } from '../mcp/serve.js';
import { live } from '../netbox.js';
import { Scratch } from '../scratch.js';
import { leaveLogAsFound } from './log.js';

const folder = scratchFolders();
const scratch = new Scratch();
const addTag = (name: string) => scratch.add('extras/tags', { name, slug: `${scratch.name}-${name}` });

leaveLogAsFound();
beforeAll(() => {
  vi.stubEnv('NETBOX_URL', live.url);
  vi.stubEnv('NETBOX_TOKEN', live.token);
  vi.stubEnv('XDG_CACHE_HOME', folder());
});
afterAll(() => scratch.remove().then(vi.unstubAllEnvs));

describe('in the shell', () => {
  const file = join(folder(), 'state.json');
  const once = ['watch', 'tag', `slug__isw=${scratch.name}`, '--fields', 'name', '--state', file, '--once'];
  async function events(surroundings = {}) {
    const { code, stdout, stderr } = await runCli(once, surroundings);
    expect([code, stderr]).toEqual([0, '']);
    return stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  test('watch --once prints each event once, and again if its output was lost', async () => {
    const { id } = await addTag('one');
    const rename = (name: string) => call(live, 'PATCH', `api/extras/tags/${id}/`, { name });
    expect(await events()).toEqual([{ event: 'added', id, row: { id, name: 'one' } }]);
    expect(await events()).toEqual([]);
    await rename('two');
    await events({
      stdout: new Writable({ write: (_chunk, _encoding, done) => done(new Error('Closed.')) }).on('error', () => {}),
    });
    await rename('one');
    expect((await events()).map(({ event, before, row }) => [event, before.name, row.name])).toEqual([
      ['changed', 'one', 'two'],
      ['changed', 'two', 'one'],
    ]);
    expect([statSync(file).mode & 0o777, readFileSync(file, 'utf8').includes(live.token.slice(-20))]).toEqual([
      0o600,
      false,
    ]);
  });

  test('a state file with a byte order mark is read, and another file is left as it is', async () => {
    const saved = readFileSync(file, 'utf8');
    writeFileSync(file, `\uFEFF${saved}\r\n`);
    expect(await events()).toEqual([]);
    expect(await runCli([...once, '--fields', 'slug'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('another query'),
    });
    writeFileSync(file, saved.slice(0, 50));
    expect(await runCli(once)).toMatchObject({ code: 2, stderr: expect.stringContaining('not the JSON') });
    expect(readFileSync(file, 'utf8')).toBe(saved.slice(0, 50));
  });

  test.each([
    ['table', /alpha-rtr1:eth\S* +\S+:\S+ +\S+, \S+/],
    ['json', /"nodes": \[.*"links": \[/s],
    ['mermaid', /^flowchart LR\n.*subgraph.* ↔ /s],
    ['dot', /^graph topology \{.*cluster_/s],
    ['svg', /<svg .*alpha&#45;rtr1/s],
  ])('topology as %s', async (format, output) => {
    expect((await runCli(['topology', `name=${DEVICES.router}`, '--format', format])).stdout).toMatch(output);
  });

  test('impact prints a tree, and needs something that fails', async () => {
    expect((await runCli(['impact', 'powerfeed', 'name=Feed A'])).stdout).toMatch(
      /^Feed A .*\n└─ alpha-rtr1: loses all power.*\n {3}[├└]─ .*Links that break.*This rests on/s,
    );
    expect(await runCli(['impact', 'device'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('ids or filters'),
    });
    expect(await runCli(['impact', 'device', 'name=nobody'])).toMatchObject({ code: 3, stdout: '' });
  });
});

describe('over MCP', async () => {
  const server = await serve({ url: live.url, timeoutSeconds: 600 });
  const mcp = await connectTo(
    CLIENTS.find(({ transport }) => transport !== 'stdio'),
    { url: server.url, token: live.token },
  );
  afterAll(() => mcp.close().then(server.close));

  test('the changelog tool takes and returns a cursor', async () => {
    const { cursor, results } = await mcp.call('netbox_get_changelogs', { cursor: 'now' });
    expect(results).toEqual([]);
    for (const name of ['three', 'four']) await addTag(name);
    const asked = { object_type: 'tag', fields: ['action', 'changed_object.name'], limit: 1 };
    const first = await mcp.call('netbox_get_changelogs', { ...asked, cursor });
    expect(first).toMatchObject({
      next: expect.stringContaining('cursor'),
      results: [{ action: 'create', 'changed_object.name': 'three' }],
    });
    expect(await mcp.call('netbox_get_changelogs', { ...asked, cursor: first.cursor })).toMatchObject({
      next: null,
      results: [{ 'changed_object.name': 'four' }],
    });
  });

  test('one tool gives links and impacts', async () => {
    const { links } = await mcp.call('netbox_cabling', { filters: { name: DEVICES.router }, kind: 'power' });
    expect(links).toContainEqual(expect.stringContaining(':Feed A'));
    const { devices } = await mcp.call('netbox_cabling', { filters: { name: 'Feed A' }, impact_of: 'powerfeed' });
    expect(devices[0]).toMatchObject({ name: DEVICES.router, power: 'lost' });
  });
});
