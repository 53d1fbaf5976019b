import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { NetBoxError } from 'netbox-ts/live';
import type { Runtime } from '../runtime.js';
import { isLoopback } from '../settings/settings.js';
import { messageOf } from '../wording.js';
import { createListener } from './listener.js';

/** Longer than the 60 s for which load balancers keep an idle connection, so that they close it first. */
const KEEP_ALIVE_MS = 65_000;

export async function serveHttp(runtime: Runtime): Promise<{ url: string; close(): Promise<void> }> {
  const { host, port, token, authToken, corsOrigins } = runtime.settings;
  const listener = createListener(runtime);
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, listener.handle).listen(port, host);
  await once(server, 'listening').catch((error: unknown) => {
    throw new NetBoxError('invalid_config', `${messageOf(error)}. Change MCP_SERVER_HOST or MCP_SERVER_PORT.`);
  });
  const url = `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/mcp`;
  const sharing = authToken === undefined ? 'shared token, open to this machine' : 'shared token behind MCP_AUTH_TOKEN';
  runtime.log('info', 'Serving MCP over HTTP', { url, access: token === undefined ? 'token of each caller' : sharing });
  if (!isLoopback(host)) runtime.log('warning', 'Tokens arrive unencrypted: put a TLS proxy in front');
  if (token !== undefined && authToken === undefined && corsOrigins.includes('*')) {
    runtime.log('warning', 'CORS_ORIGINS lets any web page in a browser here use NETBOX_TOKEN: set MCP_AUTH_TOKEN');
  }
  return {
    url,
    async close() {
      const closed = once(server.close(), 'close');
      await listener.close();
      // What has been written gets a moment to leave before the connections that remain are cut.
      const sweep = setInterval(() => server.closeIdleConnections(), 20);
      const cut = setTimeout(() => server.closeAllConnections(), 2000);
      await closed;
      clearInterval(sweep);
      clearTimeout(cut);
    },
  };
}
