import { fileURLToPath } from 'node:url';
import { request } from 'undici';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { CLIENTS, closedPortUrl, connectTo } from '../../../test/live/mcp/clients.js';
import { startMcpServer } from './index.js';

// NetBox is down throughout: what needs one is in test/live/mcp.
const url = await closedPortUrl();
const base = { url, transport: 'http', port: 0, logLevel: 'error' };
const LIST = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' });
const JSON_HEADERS = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };

async function send(server, path, { headers, method = 'POST', body = method === 'POST' ? LIST : undefined } = {}) {
  const answer = await request(new URL(path, server.url), { method, body, headers: { ...JSON_HEADERS, ...headers } });
  return { status: answer.statusCode, headers: answer.headers, text: await answer.body.text() };
}

describe('with a shared token behind MCP_AUTH_TOKEN', async () => {
  const headers = { authorization: 'Bearer guard-of-this-test' };

  const server = await startMcpServer({
    ...base,
    token: 't',
    authToken: 'guard-of-this-test',
    corsOrigins: ['https://chat.example'],
  });
  afterAll(() => server.close());

  it.each(CLIENTS.filter(({ transport }) => transport !== 'stdio'))(
    '$name lists tools and is told of the outage',
    async (kind) => {
      const mcp = await connectTo(kind, { url: server.url, token: 'guard-of-this-test' });
      onTestFinished(mcp.close);
      expect((await mcp.client.listTools()).tools).toHaveLength(11);
      expect(await mcp.refusal('netbox_describe', {})).toMatch(/^network: /);
      expect(await mcp.refusal('netbox_describe', { type: 'x' })).toContain('Did you mean object_type?');
      await expect(mcp.client.callTool({ name: 'netbox_run' })).rejects.toThrow('There is no tool');
    },
  );

  it('answers /health without a token, under any name', async () => {
    const answer = await send(server, '/health', { method: 'GET', headers: { host: 'pod.example' } });
    expect(answer).toMatchObject({ status: 200, text: '{"status":"ok"}' });
  });

  it('needs no session', async () => {
    const answer = await send(server, '/mcp/', { headers });
    expect(answer.text).toContain('netbox_get_objects');
    expect(answer.headers['mcp-session-id']).toBeUndefined();
  });

  it.each([
    ['/mcp', {}, 401],
    ['/sse', { method: 'GET' }, 401],
    ['/messages?sessionId=x', {}, 401],
    ['/messages?sessionId=x', { headers }, 404],
    ['/mcp', { headers: { ...headers, host: 'other.example' } }, 403],
    ['/sse', { method: 'GET', headers: { ...headers, origin: 'https://other.example' } }, 403],
    ['/mcp', { method: 'GET', headers }, 405],
    ['/mcp', { headers, body: '{' }, 400],
    ['/other', { headers }, 404],
  ])('answers %s %j with %i', async (path, options, status) => {
    expect((await send(server, path, options)).status).toBe(status);
  });

  it('lets a listed origin through its preflight, and read a rejection', async () => {
    const page = { origin: 'https://chat.example', 'access-control-request-headers': 'authorization, mcp-method' };
    expect(await send(server, '/mcp', { method: 'OPTIONS', headers: page })).toMatchObject({
      status: 204,
      headers: {
        'access-control-allow-origin': page.origin,
        'access-control-allow-headers': 'authorization, mcp-method',
      },
    });
    expect((await send(server, '/mcp', { headers: page })).headers).toMatchObject({
      'access-control-allow-origin': page.origin,
      'www-authenticate': 'Bearer realm="netbox"',
    });
  });

  it('caps request bodies on both transports', async () => {
    const body = ' '.repeat(2 ** 20 + 1);
    const stream = await request(new URL('/sse', server.url), { headers });
    const { value } = await stream.body[Symbol.asyncIterator]().next();
    const messages = /data: (.*)/.exec(String(value))[1];
    expect((await send(server, messages, { headers, body: '[]' })).status).toBe(400);
    expect((await send(server, messages, { headers, body })).status).toBe(413);
    expect((await send(server, '/mcp', { headers, body })).status).toBe(413);
    stream.body.destroy();
  });

  it('names the settings when the port is taken', async () => {
    const port = Number(new URL(server.url).port);
    await expect(startMcpServer({ ...base, port })).rejects.toThrow(/EADDRINUSE.*MCP_SERVER_PORT/);
  });
});

it("answers 503 when a caller's token cannot be verified, without naming NetBox's address", async () => {
  const server = await startMcpServer(base);
  onTestFinished(server.close);
  const answer = await send(server, '/mcp', { headers: { authorization: 'Bearer own' } });
  expect(answer).toMatchObject({ status: 503, headers: { 'retry-after': '5' } });
  expect(answer.text).not.toContain(new URL(url).port);
});

it.each([
  [{ url: 'ftp://netbox.example.com' }, 'NETBOX_URL'],
  [{ token: 'two words' }, 'NETBOX_TOKEN'],
  [{ proxy: 'http://bob:pa/ss@127.0.0.1:1' }, 'proxy must be like'],
  [{ clientCert: 'missing.pem' }, 'NETBOX_CLIENT_CERT'],
  [{ clientKey: 'key.pem' }, 'needs NETBOX_CLIENT_CERT'],
  [{ caBundle: 'missing.pem' }, 'NETBOX_CA_BUNDLE'],
  [{ caBundle: fileURLToPath(import.meta.url).replace('start.test', 'index') }, 'NETBOX_CA_BUNDLE'],
])('does not start with %j', async (options, variable) => {
  await expect(startMcpServer({ ...base, ...options })).rejects.toMatchObject({
    code: 'invalid_config',
    message: expect.stringContaining(variable),
  });
});

it("lists Nautobot's tools while it is down", async () => {
  const server = await startMcpServer({ ...base, product: 'nautobot', token: 't' });
  onTestFinished(server.close);
  expect((await send(server, '/mcp')).text).toContain('nautobot_get_objects');
});
