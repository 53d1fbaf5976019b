import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createTransport } from '../../packages/client/src/http/transport.js';
import { answer, cutBody, endlessBody, loginPage, reset, shortBody, silence, stalledBody } from './faults.js';
import { closedAfterTest, failureOf, proxied, TOKEN } from './harness.js';
import { echo, serve } from './loopback.js';
import { startProxy } from './proxy.js';

const JSON_TYPE = { 'content-type': 'application/json' };

describe.each([
  ['a 429', answer(429), 'rate_limited', /429/],
  ['a 500', answer(500), 'server_error', /500/],
  ['a 502', answer(502, {}, '<html><title>Bad Gateway</title></html>'), 'server_error', /502: Bad Gateway/],
  ['a 503', answer(503), 'server_error', /503/],
  ['a 504', answer(504), 'server_error', /504/],
  ['a reset', reset, 'network', /ECONNRESET/],
  ['a cut body', cutBody, 'network', /before the answer was complete/],
  ['JSON that stops short', shortBody, 'invalid_response', /cut short/],
  ['an empty body', answer(200, JSON_TYPE), 'invalid_response', /empty body/],
])('%s', (_, fault, code, cause) => {
  test('is retried, for a GET and for GraphQL', async () => {
    const { proxy, transport } = await proxied();
    proxy.inject(fault);
    expect(await transport.get('dcim/sites')).toMatchObject({ url: '/api/dcim/sites/', note: 'Zürich ✓' });
    proxy.inject(fault);
    expect(await transport.postGraphql({ query: '{a}' })).toMatchObject({ body: '{"query":"{a}"}' });
    expect(proxy.requests).toHaveLength(4);
  });

  test('is named when it lasts', async () => {
    const { proxy, transport } = await proxied({ retries: 1 });
    proxy.choose = () => fault;
    const error = await failureOf(transport.get('dcim/sites'));
    expect(error.code).toBe(code);
    expect(error.message).toMatch(cause);
    expect(error.message).toContain(`GET ${proxy.url}/api/dcim/sites/`);
    expect(error.message).toContain('tried 2 times');
    expect(proxy.requests).toHaveLength(2);
  });
});

test.each([
  ['a login page', loginPage, 'invalid_response', /HTML page/],
  ['plain text', answer(200, {}, 'OK'), 'invalid_response', /not answered in JSON/],
  ['a 204', answer(204), 'invalid_response', /204 instead of 200/],
  ['a 401', answer(401), 'unauthorized', /Check the token/],
  ["a proxy's 403", answer(403, {}, '<title>Blocked</title>'), 'forbidden', /Blocked.*proxy/],
  ['a 414', answer(414), 'bad_request', /maxUrlBytes/],
  ['a 501', answer(501), 'server_error', /501/],
])('%s is final', async (_, fault, code, cause) => {
  const { proxy, transport } = await proxied();
  proxy.inject(fault);
  expect(await failureOf(transport.get('status'))).toMatchObject({ code, message: expect.stringMatching(cause) });
  expect(proxy.requests).toHaveLength(1);
});

test('a server that is down is named', async () => {
  const gone = await serve(echo);
  await gone.close();
  const error = await failureOf(createTransport({ url: gone.url, token: TOKEN, retries: 0 }).get('status'));
  expect(error).toMatchObject({ code: 'network', message: expect.stringContaining('ECONNREFUSED') });
});

describe('Retry-After', () => {
  /** The wait before the second attempt, which is recorded and then skipped. */
  async function waitAfter(retryAfter) {
    const { proxy, transport } = await proxied({ timeout: 77_777 });
    proxy.inject(answer(429, { 'retry-after': retryAfter }));
    const waits = [];
    const realTimeout = setTimeout;
    const spy = vi.spyOn(globalThis, 'setTimeout').mockImplementation((run, delay, ...rest) => {
      const isWait = new Error().stack.includes('/ky/');
      if (isWait) waits.push(delay);
      return realTimeout(run, isWait ? 0 : delay, ...rest);
    });
    onTestFinished(() => spy.mockRestore());
    await transport.get('status');
    expect(waits).toHaveLength(1);
    return waits[0];
  }

  test.each([
    ['3', 3000],
    ['86400', 10_000],
    ['Fri, 31 Dec 2100 23:59:59 GMT', 10_000],
  ])('%s waits %i ms', async (header, wait) => {
    expect(await waitAfter(header)).toBe(wait);
  });

  test.each(['soon', '-5', 'Fri, never GMT'])('%s is ignored', async (header) => {
    const wait = await waitAfter(header);
    expect(wait).toBeGreaterThan(0);
    expect(wait).toBeLessThanOrEqual(300);
  });
});

test.each([
  ['no answer', silence],
  ['a stalled body', stalledBody],
  ['a body that trickles', endlessBody(' ')],
])('the time limit ends %s, and frees the connection', async (_, fault) => {
  const { proxy, transport } = await proxied({ timeout: 300 });
  proxy.choose = () => fault;
  const error = await failureOf(transport.get('status'));
  expect(error).toMatchObject({ code: 'timeout', message: expect.stringContaining('300 ms') });
  await expect.poll(() => proxy.open, { timeout: 20_000 }).toBe(0);
});

test('the time limit holds for a fetch that ignores its signal', async () => {
  const { transport } = await proxied({ timeout: 20, fetch: () => new Promise(() => {}) });
  expect((await failureOf(transport.get('status'))).code).toBe('timeout');
});

test.each([
  ['an endless body', endlessBody(' '.repeat(50_000))],
  ['a small body that unpacks to a large one', answer(200, { 'content-encoding': 'gzip' }, gzipSync(' '.repeat(5e6)))],
])('the size cap ends %s', async (_, fault) => {
  const { proxy, transport } = await proxied({ maxResponseBytes: 100_000 });
  proxy.inject(fault);
  const error = await failureOf(transport.get('status'));
  expect(error).toMatchObject({ code: 'response_too_large', message: expect.stringContaining('100000 bytes') });
  await expect.poll(() => proxy.open, { timeout: 20_000 }).toBe(0);
});

test('a character that is split between two chunks survives', async () => {
  const { proxy, transport } = await proxied();
  const bytes = Buffer.from('"✓"');
  proxy.inject((response) =>
    response.write(bytes.subarray(0, 2), () => setTimeout(() => response.end(bytes.subarray(2)), 30)),
  );
  expect(await transport.get('status')).toBe('✓');
});

test.each([301, 302, 307, 308])('a %i is not followed, so no header reaches another origin', async (status) => {
  const { proxy, transport } = await proxied({ headers: { 'X-Proxy-Key': 'secret' } });
  const elsewhere = closedAfterTest(await startProxy(proxy.url));
  proxy.choose = () => answer(status, { location: `${elsewhere.url}/api/?ticket=private` });
  for (const work of [() => transport.get('status'), () => transport.postGraphql({ query: '{a}' })]) {
    const error = await failureOf(work());
    expect(error).toMatchObject({ code: 'redirect', status });
    expect(error.message).toContain(`redirected to ${elsewhere.url}/api/.`);
  }
  expect(elsewhere.requests).toEqual([]);
});
