import { once } from 'node:events';
import { createServer } from 'node:http';
import { createClient } from 'netbox-ts';
import { checkOptions, checkToken, connect, findProduct } from 'netbox-ts/live';
import { afterAll, afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { helpOf } from '../../packages/cli/src/help.js';
import { ADDRESS } from '../../packages/shared/src/settings/connection.js';
import { runCli } from './run.js';

/** Answers as a product does to a stranger, and with a token gives its status and nothing else. */
async function start(headers, status) {
  const seen = [];
  const server = createServer(({ url, headers: { authorization } }, response) => {
    seen.push({ url, authorization });
    const answer = (code, body, own = headers) =>
      response.writeHead(code, { ...own, 'content-type': 'application/json' }).end(JSON.stringify(body));
    if (url.startsWith('/api/dcim/sites/')) answer(404, { detail: 'Not found.' }, {});
    else if (!authorization) answer(403, { detail: 'Authentication credentials were not provided.' });
    else answer(200, url === '/api/status/' ? status : { count: 0, next: null, results: [] });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => server.close().closeAllConnections());
  const tokens = () => [...new Set(seen.flatMap(({ authorization }) => authorization ?? []))];
  return { url: `http://127.0.0.1:${server.address().port}`, seen, tokens };
}

const servers = {
  netbox: await start(
    { 'api-version': '4.3', 'x-request-id': 'a', vary: 'Accept-Language' },
    { 'netbox-version': '4.3.3' },
  ),
  nautobot: await start({ 'api-version': '3.3', 'x-request-id': 'from a proxy' }, { 'nautobot-version': '3.3.0' }),
};
const { netbox, nautobot } = servers;

function set(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

/** The stand-ins have no schema, so connecting ends there. */
const attempt = (options) => connect({ retries: 0, ...options }).catch((error) => error);

beforeEach(() => {
  for (const name of Object.values(ADDRESS).flat()) vi.stubEnv(name, '');
  for (const { seen } of [netbox, nautobot]) seen.length = 0;
});
afterEach(() => vi.unstubAllEnvs());

describe.each([
  ['netbox', 'nautobot'],
  ['nautobot', 'netbox'],
])('a %s that is given by url', (product, other) => {
  const { url, seen, tokens } = servers[product];
  const [own, foreign] = [product, other].map((each) => `${each.toUpperCase()}_TOKEN`);
  const ways = {
    connect: () => attempt({ url }),
    checkToken: () => checkToken({ url }).catch(() => {}),
    shell: () => runCli(['count', 'dcim.device', '--url', url]),
  };

  it.each(Object.keys(ways))("gets its own token, and never the other product's, from %s", async (way) => {
    set({ [foreign]: 'foreign' });
    await ways[way]();
    expect([seen.length > 0, tokens()]).toEqual([true, []]);
    set({ [own]: 'own', ...(way === 'shell' && { [foreign]: '' }) });
    await ways[way]();
    expect(tokens()).toEqual(['Token own']);
  });

  it('is found without a token', async () => {
    expect([await findProduct({ url, token: 'own' }), tokens()]).toEqual([product, []]);
  });

  it("is refused under the other product's variables", async () => {
    set({ [`${other.toUpperCase()}_URL`]: url, [foreign]: 't' });
    const { code, stderr } = await runCli(['count', 'dcim.device']);
    expect([code, stderr]).toEqual([2, expect.stringContaining(`Give its address as ${product.toUpperCase()}_URL`)]);
  });
});

it.each([
  [{ NETBOX_URL: netbox.url, NETBOX_TOKEN: 't' }, {}],
  [{ NETBOX_URL: netbox.url, NETBOX_TOKEN: 't', NAUTOBOT_URL: nautobot.url }, {}],
  [{ NETBOX_URL: netbox.url, NETBOX_TOKEN: 't' }, { url: `${netbox.url}/api/` }],
  [{}, { url: netbox.url, token: 't' }],
])('asks NetBox for its status once, with the token, under %j and %j', async (variables, options) => {
  set(variables);
  await attempt(options);
  expect(netbox.seen.filter(({ url }) => url === '/api/status/')).toEqual([
    { url: '/api/status/', authorization: 'Token t' },
  ]);
  expect(nautobot.seen).toEqual([]);
});

it("keeps a typed client's NETBOX_TOKEN from a Nautobot, also on the same host", async () => {
  set({ NETBOX_URL: `${nautobot.url}/netbox`, NETBOX_TOKEN: 't' });
  await expect(createClient({ url: nautobot.url }).count('dcim.device')).rejects.toThrow('runs Nautobot 3.3');
  expect(nautobot.tokens()).toEqual([]);
});

it.each(['dcim.device', 'dcim.site'])("says why NetBox's bundled types cannot read %s of a Nautobot", async (type) => {
  const client = createClient({ url: nautobot.url, token: 't', schema: 'bundled' });
  await expect(client.getObjects(type)).rejects.toMatchObject({
    code: 'invalid_config',
    message: expect.stringContaining("runs Nautobot 3.3. Import from 'netbox-ts/nautobot'"),
  });
});

it("checks the options under Nautobot's variables", () => {
  set({ NAUTOBOT_URL: nautobot.url });
  checkOptions({});
  set({ NAUTOBOT_TOKEN: 'two words' });
  expect(() => checkOptions({})).toThrow('NAUTOBOT_TOKEN holds a space');
  expect(() => checkOptions({ product: 'other' })).toThrow('product must be');
});

describe('the shell', () => {
  it('takes NAUTOBOT_BASE_URL', async () => {
    set({ NAUTOBOT_BASE_URL: nautobot.url, NAUTOBOT_TOKEN: 't' });
    await runCli(['count', 'dcim.device']);
    expect(nautobot.seen[0]).toEqual({ url: '/api/status/', authorization: 'Token t' });
  });

  it('refuses settings that name both products, before any request', async () => {
    set({ NETBOX_URL: netbox.url, NAUTOBOT_TOKEN: 't' });
    const { code, stderr } = await runCli(['count', 'dcim.device']);
    expect([code, stderr, netbox.seen]).toEqual([2, expect.stringContaining('NETBOX_URL and NAUTOBOT_TOKEN'), []]);
  });

  it('words its help for the product of the settings', () => {
    expect(helpOf().name).toBe('NetBox');
    set({ NAUTOBOT_BASE_URL: nautobot.url });
    expect([helpOf().name, helpOf().variable('TOKEN')]).toEqual(['Nautobot', 'NAUTOBOT_TOKEN']);
  });
});
