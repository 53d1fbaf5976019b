import { createCA, createCert } from 'mkcert';
import { startMcpServer } from 'netbox-ts/mcp';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { connectTo, HTTP } from '../live/mcp/clients.js';
import { echo, serve } from '../network/loopback.js';
import { runCli } from './run.js';

const ca = await createCA({ organization: 'Private', countryCode: 'XX', state: 'Test', locality: 'Test', validity: 2 });
const netbox = await serve(echo, await createCert({ ca, domains: ['127.0.0.1'], validity: 1 }));
afterAll(netbox.close);

// The path holds the names of options, as a host such as localhost does.
const url = `${netbox.url}/local/ca/cert/token`;
const whole = (name) =>
  new RegExp(
    `GET ${url}/api/\\S* met a certificate that is not trusted \\(\\w+: [a-z -]+certificate[^)]*\\)\\. For a private certificate authority, pass its certificate as ${name}; check the host's name too\\.$`,
  );

it.each([
  ['count', 'dcim.site'],
  ['search', 'a'],
])('%s gives the message about an untrusted certificate whole', async (...words) => {
  const { code, stderr } = await runCli([...words, '--url', url, '--token', 'made-up']);
  expect(stderr.trim()).toMatch(whole('--ca-bundle'));
  expect(code).toBe(3);
});

it('so does a tool of the MCP server', async () => {
  const server = await startMcpServer({ url, token: 'made-up', transport: 'http', port: 0, logLevel: 'error' });
  const mcp = await connectTo(HTTP, { url: server.url });
  onTestFinished(() => mcp.close().then(server.close));
  expect(await mcp.refusal('netbox_get_objects', { object_type: 'dcim.site' })).toMatch(
    whole("the server's NETBOX_CA_BUNDLE"),
  );
});
