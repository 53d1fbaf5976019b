import { expect, onTestFinished, test } from 'vitest';
import { SECRET_PREFIX, TOKENS } from '../nautobot/known.js';
import { NAUTOBOT_VERSION } from '../nautobot/server/virtualenv.js';
import { send } from '../netbox/api.js';
import { atLeast, live, raw, sql } from './nautobot.js';
import { Scratch } from './scratch.js';

async function count(list: string, token?: string): Promise<number | string> {
  const { status, body } = await raw<{ count: number }>(`${list}/?limit=1`, { token });
  return status === 200 ? body.count : `status ${status}`;
}

test('it is the release that was asked for', () => {
  expect(live.version).toBe(process.env.NAUTOBOT_TEST_VERSION || NAUTOBOT_VERSION);
});

test('it serves no metrics', async () => {
  expect((await send(live, 'metrics/')).status).toBe(404);
});

test.each([
  ['dcim/devices', 60, 60, 10],
  ['dcim/interfaces', 234, 234, 39],
  ['dcim/locations', 10, 'status 403', 3],
  ['dcim/racks', 8, 'status 403', 2],
  ['tenancy/tenants', 4, 'status 403', 1],
  ['ipam/vlans', 9, 'status 403', 3],
  ['ipam/prefixes', 16, 'status 403', 11],
  ['ipam/ip-addresses', 46, 'status 403', 12],
  ['circuits/circuits', 5, 'status 403', 3],
  ['circuits/providers', 3, 'status 403', 3],
  ['users/users', 5, 'status 403', 'status 403'],
])('%s: the administrator sees %s, and the restricted users %s and %s', async (list, ...expected) => {
  const tokens = [live.token, TOKENS.devicesOnly, TOKENS.constrained];
  expect(await Promise.all(tokens.map((token) => count(list, token)))).toEqual(expected);
});

test.each(['webhooks', 'external-integrations', 'config-contexts'])('%s hold made-up secrets', async (list) => {
  expect(JSON.stringify((await raw(`extras/${list}/`)).body)).toContain(SECRET_PREFIX);
});

test('a test can add, change and remove rows of its own, and no others', async () => {
  const list = 'dcim/manufacturers';
  const scratch = new Scratch();
  onTestFinished(() => scratch.remove());
  const described = async () =>
    (await raw<{ results: { description: string }[] }>(`${list}/?name__isw=${scratch.name}`)).body.results.map(
      (row) => row.description,
    );
  const kept = await scratch.add(list, { name: `${scratch.name}-kept` });
  const gone = await scratch.add(list, { name: `${scratch.name}-gone` });
  await scratch.patch(list, kept.id, { description: 'changed' });
  await scratch.delete(list, gone.id);
  await expect(new Scratch().delete(list, kept.id)).rejects.toThrow('own rows');
  expect(await described()).toEqual(['changed']);
  await scratch.remove();
  expect(await described()).toEqual([]);
});

test.skipIf(!live.databaseUrl)('SQL reaches its database', async () => {
  expect(await sql('select name, asn from dcim_location where asn > 0 order by name')).toEqual([
    'Ashvale|64601',
    'Dunmere|64601',
  ]);
});

test.runIf(atLeast('3.0')).each(['vpn/vpns', 'load-balancers/virtual-servers'])(
  '%s, new in 3.0, is seeded',
  async (list) => {
    expect(await count(list)).toBe(3);
  },
);
