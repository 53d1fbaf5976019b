import { describe, expect, test, vi } from 'vitest';
import { createTransport } from '../../packages/client/src/http/transport.js';
import { answer } from './faults.js';
import { everythingIn, failureOf, proxied, TOKEN } from './harness.js';

test('it sends a GET below /api/ and a POST to GraphQL, and has no other way to send', async () => {
  const { proxy, transport } = await proxied();
  const nested = createTransport({ url: `${proxy.url}/netbox/api/`, token: TOKEN });
  expect(await nested.get('dcim/sites/1')).toMatchObject({ method: 'GET', url: '/netbox/api/dcim/sites/1/', body: '' });
  expect(await nested.postGraphql({ query: '{a}' })).toMatchObject({ method: 'POST', url: '/netbox/graphql/' });
  expect(await transport.get('status', [], { method: 'DELETE', body: '{}' })).toMatchObject({
    method: 'GET',
    body: '',
  });
  const methods = Object.keys(transport).filter((key) => typeof transport[key] === 'function');
  expect(methods.sort()).toEqual(['close', 'digestOfToken', 'get', 'postGraphql', 'spareUrlBytes', 'withToken']);
});

test.each(['../admin', 'dcim/../..', '/dcim', 'dcim/sites?x=1', 'dcim#', 'dcim/%2e%2e', 'a\\b'])(
  'the path %s is refused',
  async (path) => {
    const { proxy, transport } = await proxied();
    expect((await failureOf(transport.get(path))).code).toBe('refused');
    expect(proxy.requests).toEqual([]);
  },
);

test('values stay text', async () => {
  const { proxy, transport } = await proxied();
  const values = ['a&limit=1', 'a,b', '+02:00', '#1 100%', "ü'✓\n"];
  await transport.get(
    'dcim/sites',
    values.map((value) => ['name', value]),
  );
  expect([...proxy.requests[0].url.searchParams]).toEqual(values.map((value) => ['name', value]));
});

test('a request line at the limit is sent, and one byte more is refused', async () => {
  const { proxy, transport } = await proxied({ maxUrlBytes: 300 });
  const room = transport.spareUrlBytes('dcim/sites', [['q', '']]);
  const { url } = await transport.get('dcim/sites', [['q', 'x'.repeat(room)]]);
  expect(`GET ${url} HTTP/1.1`).toHaveLength(300);
  const error = await failureOf(transport.get('dcim/sites', [['q', 'x'.repeat(room + 1)]]));
  expect(error).toMatchObject({ code: 'refused', message: expect.stringContaining('maxUrlBytes') });
  expect(proxy.requests).toHaveLength(1);
});

test('extra headers go with every request, and the branch with all but those about the instance', async () => {
  const { proxy, transport } = await proxied({ headers: { 'X-Team': 'noc' }, branch: 'td5smq0f' });
  await transport.get('dcim/sites');
  await transport.postGraphql({ query: '{a}' });
  await transport.get('status', [], { mainBranch: true });
  expect(proxy.requests.map(({ headers }) => [headers['x-team'], headers['x-netbox-branch']])).toEqual([
    ['noc', 'td5smq0f'],
    ['noc', 'td5smq0f'],
    ['noc', undefined],
  ]);
});

test('a custom fetch carries the requests', async () => {
  const custom = vi.fn(fetch);
  const { proxy, transport } = await proxied({ fetch: custom });
  await transport.get('status');
  expect(custom).toHaveBeenCalledExactlyOnceWith(
    `${proxy.url}/api/status/`,
    expect.objectContaining({ method: 'GET' }),
  );
});

describe('the token', () => {
  test('of withToken replaces the first in that transport alone', async () => {
    const { proxy, transport } = await proxied();
    await transport.withToken('nbt_key.secret').get('status');
    await transport.get('status');
    expect(proxy.requests.map(({ headers }) => headers.authorization)).toEqual([
      'Bearer nbt_key.secret',
      `Token ${TOKEN}`,
    ]);
  });

  test('shows in no inspection', async () => {
    const { transport } = await proxied();
    await transport.get('status');
    expect(everythingIn(transport) + JSON.stringify(transport)).not.toContain(TOKEN);
  });

  test.each([
    ['a JSON error', answer(400, {}, JSON.stringify({ detail: `Bad header: Token ${TOKEN}` }))],
    ['a debug page', answer(501, {}, `<title>Token ${TOKEN}</title>`)],
    ['a redirect', answer(302, { location: `/login/${TOKEN}` })],
  ])('is hidden when %s repeats it', async (_, fault) => {
    const { proxy, transport } = await proxied();
    proxy.inject(fault);
    expect((await failureOf(transport.get('users/tokens', [['key', TOKEN]]))).message).toMatch(/token\].*\[token\]/);
  });

  test('is hidden when a custom fetch throws the request', async () => {
    const throwing = (_, request) =>
      Promise.reject(Object.assign(new Error(request.headers.authorization), { request }));
    const { transport } = await proxied({ fetch: throwing, retries: 0 });
    expect((await failureOf(transport.get('status'))).message).toContain('Token [token]');
  });
});
