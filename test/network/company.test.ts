import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCA, createCert } from 'mkcert';
import { startMcpServer } from 'netbox-ts/mcp';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { createProgram } from '../../packages/cli/src/program.js';
import { createTransport } from '../../packages/client/src/http/transport.js';
import { scratchFolders } from '../codegen/scratch.js';
import { startForwardProxy } from './forward-proxy.js';
import { closedAfterTest, everythingIn, failureOf, TOKEN } from './harness.js';
import { echo, serve } from './loopback.js';

const PASSWORD = 'pa/ss wörd';
const folder = scratchFolders();
const authority = await createCA({
  organization: 'CA',
  countryCode: 'XX',
  state: 'Test',
  locality: 'Test',
  validity: 2,
});
const ca = authority.cert;
const ofServer = await createCert({ ca: authority, domains: ['127.0.0.1'], validity: 1 });
const ofClient = await createCert({ ca: authority, domains: ['client.invalid'], validity: 1 });
const MUTUAL = { ...ofServer, ca, requestCert: true };

afterEach(() => vi.unstubAllEnvs());

async function network(tls?, listener = echo) {
  const received = [];
  const record = (request, response) => {
    received.push(request.headers);
    listener(request, response);
  };
  const { url } = closedAfterTest(await serve(record, tls));
  const { url: bare, seen } = closedAfterTest(await startForwardProxy(`bob:${PASSWORD}`));
  const proxyWith = (password) => bare.replace('//', `//bob:${encodeURIComponent(password)}@`);
  return { url, received, seen, proxyWith, proxy: proxyWith(PASSWORD) };
}

function transportOf(options) {
  const transport = createTransport({ token: TOKEN, retries: 0, ...options });
  onTestFinished(transport.close);
  return transport;
}

test.each([
  ['HTTP', undefined, /^GET http:/],
  ['TLS with a client certificate', MUTUAL, /^CONNECT /],
])('%s goes through the proxy, whose password NetBox never gets', async (_name, tls, first) => {
  const { url, proxy, seen, received } = await network(tls);
  const transport = transportOf({ url, proxy, ca, ...ofClient });
  expect(await transport.get('status')).toMatchObject({ url: '/api/status/' });
  expect(await transport.withToken('other').postGraphql({ query: '{a}' })).toMatchObject({ body: '{"query":"{a}"}' });
  expect(seen[0]).toMatch(first);
  expect(received.map((headers) => headers['proxy-authorization'])).toEqual([undefined, undefined]);
  expect(everythingIn(transport)).not.toMatch(/ss%20w|ss w|PRIVATE KEY/);
});

test('only NETBOX_PROXY opts in, and proxy: false opts out again', async () => {
  const { url, proxy, seen } = await network();
  for (const name of ['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy']) vi.stubEnv(name, proxy);
  await transportOf({ url }).get('status');
  vi.stubEnv('NETBOX_PROXY', proxy);
  await transportOf({ url, proxy: false }).get('status');
  expect(seen).toEqual([]);
  await transportOf({ url }).get('status');
  expect(seen).toHaveLength(1);
});

test.each([undefined, ofServer])('a wrong proxy password is named, not shown and not tried again', async (tls) => {
  const { url, proxyWith, seen } = await network(tls);
  const transport = transportOf({ url, ca, proxy: proxyWith('wrong-password'), retries: 2 });
  const error = await failureOf(transport.get('status'), 'wrong-password');
  expect([error.code, error.message, seen.length]).toEqual(['network', expect.stringContaining('407 by the proxy'), 1]);
});

test('a proxy that repeats its login in an error page does not get it into ours', async () => {
  const { url } = closedAfterTest(
    await serve(({ headers }, response) => response.writeHead(403).end(`${headers['proxy-authorization']} hunter22`)),
  );
  const error = await failureOf(
    transportOf({ url, proxy: url.replace('//', '//bob:hunter22@') }).get('status'),
    'hunter22',
  );
  expect(error.message).toContain('Basic [password] [password]');
});

test('a proxy that is down is told from a NetBox that is', async () => {
  const [{ url }, gone] = [await network(), await serve(echo)];
  await gone.close();
  expect((await failureOf(transportOf({ url, proxy: gone.url }).get('status'))).message).toContain('reach the proxy');
});

test("NetBox's certificate is checked inside a tunnel too", async () => {
  const { url, proxy } = await network(ofServer);
  expect((await failureOf(transportOf({ url, proxy }).get('status'))).code).toBe('tls');
});

test('a missing client certificate is named, and so is a key that is not its own', async () => {
  // In TLS 1.3, Node's own server closes the connection without saying why.
  const { url } = await network({ ...MUTUAL, maxVersion: 'TLSv1.2' });
  expect(await transportOf({ url, ca, ...ofClient }).get('status')).toMatchObject({ url: '/api/status/' });
  const missing = await failureOf(transportOf({ url, ca }).get('status'));
  expect(missing).toMatchObject({ code: 'tls', message: expect.stringContaining('client certificate') });
  const mismatched = await failureOf(transportOf({ url, ca, cert: ofClient.cert, key: ofServer.key }).get('status'));
  expect(mismatched).toMatchObject({ code: 'invalid_config', message: expect.stringContaining('Is the key its own?') });
});

test.each([
  { proxy: 'http://bob:hunter/22@127.0.0.1:1' },
  { proxy: 'http://bob:12/hunter@127.0.0.1:1' },
  { proxy: 'http://bob:hunter%@127.0.0.1:1' },
  { proxy: 'socks5://bob:hunter@127.0.0.1:1' },
  { proxy: true },
  { cert: 'client.pem', key: 'hunter.pem' },
  { key: '-----BEGIN PRIVATE KEY-----hunter' },
  { cert: '-----BEGIN CERTIFICATE-----', key: '-----BEGIN ENCRYPTED PRIVATE KEY-----hunter' },
])('%j is refused without being repeated', async (options) => {
  const error = await failureOf((async () => createTransport({ url: '127.0.0.1:1', ...options }))(), 'hunter');
  expect(error.code).toBe('invalid_config');
});

test('the CLI and the MCP server take the proxy and the client certificate', async () => {
  const refuseToken = (_request, response) => response.writeHead(403).end('{"detail":"Invalid token"}');
  const { url, proxy, seen, received } = await network(MUTUAL, refuseToken);
  const [caBundle, clientCert] = ['ca.pem', 'client.pem'].map((name) => join(folder(), name));
  writeFileSync(caBundle, ca);
  writeFileSync(clientCert, `${ofClient.cert}\n${ofClient.key}`);

  const options = { url, proxy, caBundle, clientCert, transport: 'http', port: 0, logLevel: 'error' };
  const server = await startMcpServer({ ...options, product: 'netbox' });
  onTestFinished(server.close);
  expect((await fetch(server.url, { method: 'POST', headers: { authorization: 'Bearer own' } })).status).toBe(401);

  for (const [name, value] of Object.entries({ URL: url, TOKEN, PROXY: proxy })) vi.stubEnv(`NETBOX_${name}`, value);
  const args = ['pull', '--out', folder(), '--ca-bundle', caBundle, '--client-cert', clientCert];
  await expect(createProgram().parseAsync(args, { from: 'user' })).rejects.toMatchObject({ code: 'unauthorized' });
  expect([seen.length, received.length]).toEqual([2, 2]);
});

test('a proxy that answers a bad password with 401, as tinyproxy does, is named', async () => {
  const { url } = closedAfterTest(await serve((_request, response) => response.writeHead(401).end()));
  expect((await failureOf(transportOf({ url, proxy: url }).get('status'))).message).toContain("in the proxy's address");
});
