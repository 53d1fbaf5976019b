import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { afterAll, expect, it, onTestFinished, vi } from 'vitest';
import { SITES } from '../../netbox/seed/known.js';
import { live } from '../netbox.js';
import { CLIENTS, COMMAND, connectTo, HTTP } from './clients.js';
import { serve, startRelay } from './serve.js';

const ALPHA = { object_type: 'dcim.site', filters: { slug: SITES.alpha.slug }, fields: ['name'] };
const FOUND = { count: 1, next: null, results: [{ name: SITES.alpha.name }] };

const server = await serve();
afterAll(() => server.close());

it.each(CLIENTS)('$name lists the tools, reads and is refused', async (kind) => {
  const env = { NETBOX_URL: live.url, NETBOX_TOKEN: live.token };
  const mcp = await connectTo(kind, { url: server.url, token: live.token, env });
  onTestFinished(mcp.close);
  if (kind.sdk === 2) expect(mcp.client.getNegotiatedProtocolVersion()).toBe(kind.revision);
  expect(mcp.client.getInstructions()).toContain('one call');
  expect((await mcp.client.listTools()).tools).toHaveLength(11);

  const result = await mcp.callTool('netbox_get_objects', ALPHA);
  expect(result.content).toEqual([{ type: 'text', text: JSON.stringify(FOUND) }]);
  expect(result.structuredContent).toEqual(FOUND);
  expect(await mcp.refusal('netbox_get_objects', { ...ALPHA, filters: { name__contains: 'a' } })).toContain('name__ic');
});

it('serves one client from two replicas in turn', async () => {
  const other = await serve();
  onTestFinished(other.close);
  const ports = [server, other].map(({ url }) => new URL(url).port);
  const seen = [];
  const balance = (url, init) => {
    seen.push(ports[seen.length % 2]);
    return fetch(Object.assign(new URL(url), { port: seen.at(-1) }), init);
  };
  const mcp = await connectTo(HTTP, { url: server.url, token: live.token, fetch: balance });
  onTestFinished(mcp.close);
  for (const _ of ports) expect(await mcp.call('netbox_get_objects', ALPHA)).toEqual(FOUND);
  expect(new Set(seen).size).toBe(2);
});

function run(env, flags = []) {
  const { command, args, cwd } = COMMAND;
  const child = execa(command, [...args, ...flags], {
    cwd,
    env: { ...COMMAND.env, ...env },
    extendEnv: false,
    reject: false,
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

it("takes the official server's flags, and finishes calls on both transports after SIGTERM", async () => {
  const relay = await startRelay();
  onTestFinished(relay.close);
  const guard = 'a-guard-of-full-length';
  const flags = ['--netbox-url', relay.url, '--netbox-token', `Token ${live.token}\n`, '--mcp-auth-token', guard];
  flags.push('--transport', 'http', '--host', '127.0.0.1', '--port', '0', '--cors-origins', 'https://chat.example');
  flags.push('--verify-ssl', '--enable-plugin-discovery', '--log-level', 'DEBUG');
  const child = run({ LOG_FORMAT: 'json', PORT: 'overridden' }, flags);
  const [line] = await once(createInterface(child.stderr), 'line');
  const { url } = JSON.parse(line);
  const callers = await Promise.all(
    ['http', 'sse'].map((transport) => connectTo({ ...HTTP, transport }, { url, token: guard })),
  );
  for (const { close } of callers) onTestFinished(close);
  await callers[0].call('netbox_get_objects', ALPHA);

  const held = [];
  relay.before = (path) => path.includes('/sites/') && new Promise((release) => held.push(release));
  const answers = Promise.all(callers.map(({ call }) => call('netbox_get_objects', ALPHA)));
  await vi.waitUntil(() => held.length === 2, 60_000);
  child.kill('SIGTERM');
  const isHealthy = () =>
    fetch(new URL('/health', url)).then(
      ({ ok }) => ok,
      () => false,
    );
  await vi.waitUntil(async () => !(await isHealthy()), 60_000);
  for (const release of held) release();

  expect(await answers).toEqual([FOUND, FOUND]);
  const { exitCode, stdout, stderr } = await child;
  expect({ exitCode, stdout }).toEqual({ exitCode: 0, stdout: '' });
  expect(stderr.split('\n').map((one) => JSON.parse(one).message)).toContain('Tool call');
  expect(stderr).not.toContain(live.token);
  expect(stderr).not.toContain(guard);
});

it('keeps stdout for the protocol, and ends with stdin while NetBox hangs', async () => {
  const relay = await startRelay();
  onTestFinished(relay.close);
  relay.before = () => new Promise(() => {});
  const child = run({ NETBOX_URL: relay.url, NETBOX_TOKEN: live.token, NETBOX_TIMEOUT: '5000', LOG_LEVEL: 'debug' });
  child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' })}\n`);
  await vi.waitUntil(() => relay.requests.length > 0, 60_000);
  child.stdin.end();
  const { exitCode, stdout, stderr } = await child;
  expect(exitCode).toBe(0);
  expect(JSON.parse(stdout).result.tools).toHaveLength(11);
  expect(stderr).toContain('Serving MCP on stdio');
});

it('says that a port is ignored on stdio', async () => {
  const child = run({ NETBOX_URL: live.url, NETBOX_TOKEN: live.token }, ['--port', '8123']);
  child.stdin.end();
  expect(await child).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('Add --transport http') });
});

it('names a bad variable, without a stack trace', async () => {
  const { exitCode, stderr } = await run({ NETBOX_URL: live.url, NETBOX_TOKEN: live.token, MAX_DEPTH: 'deep' });
  expect({ exitCode, stderr }).toEqual({
    exitCode: 2,
    stderr: 'error: MAX_DEPTH must be a whole number from 1 to 100.',
  });
});
