import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCA, createCert } from 'mkcert';
import { getGlobalDispatcher, ProxyAgent, setGlobalDispatcher } from 'undici';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { createTransport } from '../../packages/client/src/http/transport.js';
import { runCli } from '../cli/run.js';
import { scratchFolders } from '../codegen/scratch.js';
import { startForwardProxy } from './forward-proxy.js';
import { closedAfterTest, failureOf, TOKEN } from './harness.js';
import { echo, serve } from './loopback.js';

const folder = scratchFolders();
const subject = { countryCode: 'XX', state: 'Test', locality: 'Test', validity: 2 };
const authority = await createCA({ organization: 'CA', ...subject });
const ofServer = await createCert({ ca: authority, domains: ['127.0.0.1'], validity: 1 });
const [caFile, absent] = ['ca.pem', 'absent.pem'].map((name) => join(folder(), name));
writeFileSync(caFile, authority.cert);

/** An answer that ends a command after one request, and shows that it came through. */
const REACHED = 'Token expired';
const netbox = async (tls?) =>
  closedAfterTest(await serve((_, response) => response.writeHead(403).end(`{"detail":"${REACHED}"}`), tls)).url;

function setVariables(variables: Record<string, string | undefined>): void {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/_proxy$|^SSL_CERT_FILE$/i.test(name)) vi.stubEnv(name, undefined);
  setVariables({ NETBOX_URL: '', NETBOX_TOKEN: TOKEN, XDG_CACHE_HOME: folder() });
});
afterEach(() => {
  vi.unstubAllEnvs();
});

test.each([
  ['count', (url) => ['dcim.site', '--url', url]],
  ['pull', (url) => ['--url', url, '--out', folder()]],
  ['generate', (url) => ['--from', url, '--out', folder()]],
  ['diff', (url) => [url, '4.3']],
])('%s follows HTTPS_PROXY, NO_PROXY and SSL_CERT_FILE', async (command, argumentsFor) => {
  const [url, proxy] = [await netbox(ofServer), closedAfterTest(await startForwardProxy())];
  setVariables({ HTTPS_PROXY: proxy.url, SSL_CERT_FILE: caFile, no_proxy: '127.0.0.1' });
  expect((await runCli([command, ...argumentsFor(url)])).stderr).toContain(REACHED);
  expect(proxy.seen).toEqual([]);
  setVariables({ no_proxy: 'localhost' });
  expect((await runCli([command, ...argumentsFor(url)])).stderr).toContain(REACHED);
  expect([...new Set(proxy.seen)]).toEqual([expect.stringMatching(/^CONNECT /)]);
});

test('NETBOX_PROXY and NETBOX_CA_BUNDLE win over the standard variables', async () => {
  const url = await netbox(ofServer);
  const [own, general] = [closedAfterTest(await startForwardProxy()), closedAfterTest(await startForwardProxy())];
  setVariables({ NETBOX_PROXY: own.url, HTTPS_PROXY: general.url, NO_PROXY: '*' });
  setVariables({ NETBOX_CA_BUNDLE: caFile, SSL_CERT_FILE: absent });
  expect((await runCli(['count', 'dcim.site', '--url', url])).stderr).toContain(REACHED);
  expect([new Set(own.seen).size, general.seen.length]).toEqual([1, 0]);
});

test('an SSL_CERT_FILE that is missing is named, but only where a certificate would be checked', async () => {
  const [plain, secure] = [await netbox(), await netbox(ofServer)];
  setVariables({ SSL_CERT_FILE: absent, NETBOX_URL: secure });
  expect(await runCli(['count', 'dcim.site'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('SSL_CERT_FILE'),
  });
  expect((await runCli(['count', 'dcim.site', '--no-verify-ssl'])).stderr).toContain(REACHED);
  expect((await runCli(['diff', 'absent', 'absent'])).stderr).not.toContain('SSL_CERT_FILE');
  setVariables({ NETBOX_URL: plain });
  expect((await runCli(['count', 'dcim.site'])).stderr).toContain(REACHED);
});

test("proxy: false goes around the process's own proxy, which a client without the option keeps", async () => {
  const [{ url }, proxy] = [closedAfterTest(await serve(echo)), closedAfterTest(await startForwardProxy())];
  const before = getGlobalDispatcher();
  setGlobalDispatcher(new ProxyAgent(proxy.url));
  const direct = createTransport({ url, proxy: false });
  onTestFinished(() => setGlobalDispatcher(before));
  onTestFinished(direct.close);
  await direct.get('status');
  expect(proxy.seen).toEqual([]);
  await createTransport({ url }).get('status');
  expect(new Set(proxy.seen).size).toBe(1);
});

test.each([
  [{ deno: '2.0.0' }, 'need Node.js'],
  [{ bun: '1.2.0' }, 'Bun 1.5'],
])('a runtime that may ignore the proxy, %j, refuses it', async (runtime, cause) => {
  const { url } = closedAfterTest(await serve(echo));
  Object.assign(process.versions, runtime);
  onTestFinished(() => void Reflect.deleteProperty(process.versions, Object.keys(runtime)[0]));
  const status = (proxy) => createTransport({ url, proxy }).get('status');
  expect((await failureOf(status(url))).message).toContain(cause);
  expect(await status(false)).toMatchObject({ url: '/api/status/' });
  setVariables({ HTTP_PROXY: url });
  expect((await failureOf(status(false))).message).toContain(cause);
});
