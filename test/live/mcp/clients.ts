import { fileURLToPath } from 'node:url';
import * as sdk2 from '@modelcontextprotocol/client';
import { StdioClientTransport as Stdio2 } from '@modelcontextprotocol/client/stdio';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport as Sse1 } from '@modelcontextprotocol/sdk/client/sse.js';
import { StdioClientTransport as Stdio1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as Http1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import getPort from 'get-port';

const inProject = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** `netbox-ts mcp` from source. It runs in a folder without a `.env`. */
export const COMMAND = {
  command: process.execPath,
  args: ['--import', 'tsx', inProject('packages/cli/src/main.ts'), 'mcp'],
  cwd: inProject('test/live/mcp'),
  env: { TSX_TSCONFIG_PATH: inProject('tsconfig.json') },
};

const SDKS = {
  1: { Client: Client1, stdio: Stdio1, http: Http1, sse: Sse1 },
  2: { Client: sdk2.Client, stdio: Stdio2, http: sdk2.StreamableHTTPClientTransport, sse: sdk2.SSEClientTransport },
};

/** Every real client on every transport. Revision 2026-07-28 has no SSE transport. */
export const CLIENTS = [
  ...['stdio', 'http', 'sse'].flatMap((transport) => [1, 2].map((sdk) => ({ sdk, transport, revision: '2025-11-25' }))),
  ...['stdio', 'http'].map((transport) => ({ sdk: 2, transport, revision: '2026-07-28' })),
].map((kind) => ({ ...kind, name: `SDK ${kind.sdk} (${kind.revision}) over ${kind.transport}` }));

export const HTTP = { sdk: 2, transport: 'http', revision: '2025-11-25' };

/** On stdio, `env` starts a server; otherwise `url` is one that runs, and `token` the bearer. */
export async function connectTo(
  { sdk, transport, revision },
  { url, token, env, fetch, command = COMMAND, timeout = 600_000 },
) {
  const { Client, [transport]: Transport } = SDKS[sdk];
  const client = new Client(
    { name: 'test', version: '1' },
    revision === '2026-07-28' ? { versionNegotiation: { mode: { pin: revision } } } : {},
  );
  await client.connect(
    transport === 'stdio'
      ? new Transport({ ...command, env: { ...command.env, LOG_LEVEL: 'error', ...env } })
      : new Transport(new URL(transport === 'sse' ? '/sse' : '/mcp', url), {
          fetch,
          requestInit: { headers: token ? { authorization: `Bearer ${token}` } : {} },
        }),
  );

  // The SDKs' own minute would make every test a timed one. SDK 1 takes a result schema before its options.
  const callTool = (name, given) =>
    client.callTool({ name, arguments: given }, ...(sdk === 1 ? [undefined, { timeout }] : [{ timeout }]));

  async function textOf(name, given, isError) {
    const result = await callTool(name, given);
    const { text } = result.content[0];
    if (Boolean(result.isError) !== isError) throw new Error(`${name} ${JSON.stringify(given)} gave ${text}`);
    return text;
  }

  return {
    client,
    callTool,
    text: (name, given) => textOf(name, given, false),
    call: async (name, given) => JSON.parse(await textOf(name, given, false)),
    refusal: (name, given) => textOf(name, given, true),
    close: () => client.close(),
  };
}

/** A NetBox that is down. */
export async function closedPortUrl() {
  return `http://127.0.0.1:${await getPort({ host: '127.0.0.1' })}`;
}
