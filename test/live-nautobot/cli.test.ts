import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it, onTestFinished, vi } from 'vitest';
import { HELP } from '../../packages/cli/src/help.js';
import { runCli } from '../cli/run.js';
import { TOKENS } from '../nautobot/known.js';
import { live, raw } from './nautobot.js';

const cache = mkdtempSync(join(tmpdir(), 'netbox-ts-cache-'));
const variables = {
  XDG_CACHE_HOME: cache,
  NAUTOBOT_URL: live.url,
  NAUTOBOT_TOKEN: live.token,
  NETBOX_URL: '',
  NETBOX_TOKEN: '',
};
for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
afterAll(() => {
  vi.unstubAllEnvs();
  rmSync(cache, { recursive: true });
});

const all = async (path) => (await raw(`${path}&limit=1000`)).body.results;
const [device] = await all('dcim/devices/?name=ash-h-router0');

/** `words` are split as a shell splits them. */
async function run(words, surroundings) {
  const args = words.match(/'[^']*'|\S+/g).map((word) => word.replace(/^'(.*)'$/, '$1'));
  const { code, stdout, stderr } = await runCli(args, surroundings);
  expect(code, stderr).toBe(0);
  return stdout;
}

const rows = async (words) => (await run(words)).trim().split('\n').map(JSON.parse);

it.each(Object.entries(HELP.nautobot.examples))(
  "the example in %s's help finds something",
  async (command, example) => {
    const words = example.replace(/ > \S+$/, '').replace('--state ', `--state ${cache}/`);
    expect((await run(`${command} ${words}`)).length).toBeGreaterThan(50);
  },
);

it('keeps the catalog, and reads the names of each related type at once', async () => {
  expect(readdirSync(join(cache, 'netbox-ts'))).toHaveLength(1);
  const fetch = vi.spyOn(globalThis, 'fetch');
  onTestFinished(() => fetch.mockRestore());
  const found = await rows('get dcim.device location=Ashvale --fields name,status,rack');
  expect(found.length).toBeGreaterThan(10);
  expect(found.find(({ name }) => name === device.name).rack).toMatchObject({
    ...device.rack,
    name: expect.stringMatching(/^R\d$/),
  });
  const paths = fetch.mock.calls.map(([url]) => new URL(url).pathname.replace('/api/', ''));
  // The locations are asked whether several have that name.
  expect(paths.sort()).toEqual(['dcim/devices/', 'dcim/locations/', 'dcim/racks/', 'extras/statuses/', 'status/']);
});

it('shows names in a table and in whole rows, and an id where the token may view no more', async () => {
  const words = `get dcim.device id=${device.id}`;
  expect(await run(words, { columns: 200 })).toMatch(
    new RegExp(`${device.name} .* Hall 1 +R\\d +router .*${device.id}`),
  );
  expect(await run(`${words} --format csv`)).toContain(',Marrow Labs,');
  const hidden = await run(`${words} --fields name,role --format csv --token ${TOKENS.devicesOnly}`);
  expect(hidden).toBe(`name,role\n${device.name},${device.role.id}\n`);
});

it("names a group's key", async () => {
  const words = `count dcim.device id=${device.id} --by role`;
  expect(await rows(words)).toEqual([{ role: device.role.id, 'role.name': 'router', count: 1 }]);
  expect(await run(`${words} --format table`)).toMatch(/^role +count\nrouter +1\n$/);
});

it('takes a UUID for changes and related', async () => {
  const [change] = await all('extras/object-changes/?changed_object_type=dcim.device');
  expect(await rows(`changes dcim.device ${change.changed_object_id}`)).toContainEqual(
    expect.objectContaining({ id: change.id, action: change.action.value, display: change.object_repr }),
  );
  expect(await run(`related dcim.rack ${device.rack.id} elevation --format csv`)).toContain(
    `front,${device.position},${device.name},true`,
  );
  const [port] = await all('dcim/interfaces/?has_cable=true&location=Ashvale');
  expect(await run(`related dcim.interface ${port.id} trace --format csv`)).toMatch(
    new RegExp(`^ash\\S+ ${port.name},`, 'm'),
  );
});

it("--where tests a row's own values", async () => {
  const wanted = (await all('dcim/devices/?location=Ashvale')).filter(
    ({ custom_fields: { watts }, name }) => watts > 95 && name?.includes('r'),
  );
  expect(wanted.length).toBeGreaterThan(0);
  expect(await rows(`count dcim.device location=Ashvale --where 'cf_watts>95' --where 'name contains r'`)).toEqual([
    wanted.length,
  ]);
  expect(await rows(`count dcim.device --where '${HELP.nautobot.where}'`)).not.toEqual([0]);
});

it('has the same habits as on NetBox', async () => {
  expect(await rows('status')).toMatchObject([{ product: 'Nautobot', version: live.version }]);
  expect(await rows(`get device id=${device.id} created__lte=+1d --fields Host=name`)).toEqual([{ Host: device.name }]);
  expect(await run('get cable --format table')).toMatch(/ash-router0 console1 +ash-server4 line1/);
  const blocks = await rows('related prefix prefix=10.0.3.0/24 available-prefixes --prefix-length 28 --limit 2');
  expect(blocks.map(({ prefix }) => prefix)).toEqual(['10.0.3.0/28', '10.0.3.16/28']);
  const [, second] = await rows('utilization prefix --min-percent 1');
  expect(await rows('utilization prefix --min-percent 1 --offset 1 --limit 1 --fields namespace.name')).toEqual([
    { ...second, 'namespace.name': 'Global' },
  ]);
});
