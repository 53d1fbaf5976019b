import { setTimeout } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { CUSTOM_FIELDS, SITES, USERS } from '../../netbox/seed/known.js';
import { live, raw } from '../netbox.js';
import { connectTo, HTTP } from './clients.js';
import { createToken } from './create-token.js';
import { idOf, serve, startRelay } from './serve.js';

const SITE_IDS = { object_type: 'dcim.site', fields: ['id'] };

async function start(options) {
  const relay = await startRelay();
  const server = await serve({ url: relay.url, ...options });
  const callers = [];
  onTestFinished(async () => {
    await Promise.all(callers.map(({ close }) => close()));
    await server.close();
    relay.close();
  });
  const as = async (token, transport = 'http') => {
    const caller = await connectTo({ ...HTTP, transport }, { url: server.url, token });
    callers.push(caller);
    return caller;
  };
  const ping = async (token, path = '/mcp') => {
    const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
    const answer = await fetch(new URL(path, server.url), {
      method: 'POST',
      headers: { ...headers, ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' }),
    });
    await answer.text();
    return answer.status;
  };
  return { relay, server, as, ping };
}

describe('two users at once', () => {
  it.each(['http', 'sse'])('each see only their own devices over %s', async (transport) => {
    const { as } = await start();
    const [restricted, admin] = await Promise.all([as(live.restrictedToken, transport), as(live.token, transport)]);
    const truth = async (query) => (await raw(`dcim/devices/?limit=1000&${query}`)).body.results.map(({ id }) => id);
    const wanted = new Map([
      [admin, await truth('')],
      [restricted, await truth(`site=${SITES.alpha.slug}`)],
    ]);
    expect(wanted.get(admin).length).toBeGreaterThan(wanted.get(restricted).length);

    const turns = Array.from({ length: 12 }, (_, turn) => (turn % 2 ? admin : restricted));
    await Promise.all(
      turns.map(async (user) => {
        const rest = await user.call('netbox_get_objects', { object_type: 'dcim.device', fields: ['id'], limit: 250 });
        const { data } = await user.call('netbox_graphql', { query: '{ device_list { id } }' });
        expect(rest.results.map(({ id }) => id).sort()).toEqual(wanted.get(user).toSorted());
        expect(data.device_list.map(({ id }) => Number(id)).sort()).toEqual(wanted.get(user).toSorted());
      }),
    );
    expect(await restricted.refusal('netbox_get_objects', { object_type: 'ipam.prefix' })).toMatch(/^forbidden/);
  });

  it("do not share custom fields' definitions", async () => {
    const { as } = await start();
    const [admin, restricted] = [await as(live.token), await as(live.restrictedToken)];
    const site = { object_type: 'dcim.site' };
    const { custom_fields } = await admin.call('netbox_describe', site);
    const { choices } = custom_fields.find(({ name }) => name === CUSTOM_FIELDS.select);
    const noSuchChoice = { ...site, filters: { [`cf_${CUSTOM_FIELDS.select}`]: 'none-such' } };
    expect(await admin.refusal('netbox_get_objects', noSuchChoice)).toContain(choices[0]);
    // A field's name is on the rows that this user may see. Its choices are only in the definition.
    expect((await restricted.call('netbox_describe', site)).custom_fields).toBeUndefined();
    const answer = await restricted.callTool('netbox_get_objects', noSuchChoice);
    expect(JSON.stringify(answer)).not.toContain(choices[0]);
  });

  it("never send one's token for the other's call", async () => {
    const { as, relay } = await start();
    await (await as(live.token)).call('netbox_get_objects', SITE_IDS);
    relay.requests.length = 0;
    const restricted = await as(live.restrictedToken);
    await restricted.call('netbox_describe', { object_type: 'dcim.site' });
    await restricted.call('netbox_graphql', { query: '{ site_list { id } }' });
    const tokens = relay.requests.map(({ authorization }) => authorization.split(' ')[1]);
    expect([...new Set(tokens)]).toEqual([live.restrictedToken]);
  });

  it('cause one load of each schema between them', async () => {
    const { as, relay } = await start();
    const users = [await as(live.token), await as(live.restrictedToken)];
    await Promise.all(users.map((user) => user.call('netbox_graphql_schema', {})));
    await users[0].call('netbox_graphql_schema', {});
    const loads = relay.requests.map(({ path }) => /schema|graphql/.exec(path)?.[0]).filter(Boolean);
    expect(loads).toEqual(['schema', 'graphql']);
  });

  it("cannot post to each other's SSE session", async () => {
    const { server, ping } = await start();
    const stream = await fetch(new URL('/sse', server.url), { headers: { authorization: `Bearer ${live.token}` } });
    const { value } = await stream.body.getReader().read();
    const messages = /data: (.*)/.exec(Buffer.from(value).toString())[1];
    expect(await ping(live.restrictedToken, messages)).toBe(404);
    expect(await ping(live.token, messages)).toBe(202);
  });

  it('have an allowance of requests each', async () => {
    const { as, relay } = await start({ maxConcurrentRequestsPerUser: 2 });
    const users = [await as(live.token), await as(live.restrictedToken)];
    for (const user of users) await user.call('netbox_get_objects', SITE_IDS);
    relay.mostOpen = 0;
    relay.before = () => vi.waitUntil(() => relay.mostOpen >= 4, 30_000).then(() => setTimeout(50));
    await Promise.all([1, 2, 3, 4].flatMap(() => users.map((user) => user.call('netbox_get_objects', SITE_IDS))));
    expect(relay.mostOpen).toBe(4);
  });
});

describe('a token', () => {
  it('is verified once, whether good or bad', async () => {
    const { ping, relay } = await start();
    const round = async () => [
      await ping(),
      await ping('f'.repeat(40)),
      await ping('nbt_half'),
      await ping(live.token),
    ];
    expect(await round()).toEqual([401, 401, 401, 200]);
    relay.requests.length = 0;
    expect(await round()).toEqual([401, 401, 401, 200]);
    expect(relay.requests).toEqual([]);
  });

  it('gets a 503 during an outage, and works straight after', async () => {
    const { ping, relay } = await start();
    relay.before = () => Promise.reject();
    expect(await ping(live.token)).toBe(503);
    relay.before = () => {};
    expect(await ping(live.token)).toBe(200);
  });

  it.each([0, 300])('stops working once revoked, with verdicts kept for %i s', async (authTtlSeconds) => {
    const { as, ping } = await start({ authTtlSeconds });
    const user = await idOf(`users/users/?username=${USERS.restricted}`);
    const { token, revoke } = await createToken(live, user);
    onTestFinished(revoke);
    const mcp = await as(token);
    await mcp.call('netbox_get_objects', SITE_IDS);
    await revoke();
    if (authTtlSeconds > 0) expect(await mcp.refusal('netbox_get_objects', SITE_IDS)).toMatch(/^unauthorized/);
    expect(await ping(token)).toBe(401);
    // The revoked token loaded the schemas, which serve the others all the same.
    expect((await (await as(live.token)).call('netbox_graphql', { query: '{ site_list { id } }' })).data).toBeDefined();
  });

  it('of their own is used even where a shared one is open', async () => {
    const { as } = await start({ token: live.token });
    const prefixes = { object_type: 'ipam.prefix' };
    expect((await (await as()).call('netbox_get_objects', prefixes)).count).toBeGreaterThan(0);
    expect(await (await as(live.restrictedToken)).refusal('netbox_get_objects', prefixes)).toMatch(/^forbidden/);
  });
});

it('answers from the old schema while the new one is slow to come', async () => {
  const { as, relay } = await start({ schemaTtlSeconds: 0.001 });
  const mcp = await as(live.token);
  let loads = 0;
  relay.before = (path) => path.includes('/schema/') && ++loads > 1 && new Promise(() => {});
  await vi.waitUntil(async () => (await mcp.call('netbox_get_objects', SITE_IDS)) && loads === 2, 120_000);
  expect((await mcp.call('netbox_get_objects', SITE_IDS)).count).toBeGreaterThan(0);
  expect(loads).toBe(2);
});
