import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { startMcpServer } from 'netbox-ts/mcp';
import { live, raw } from '../netbox.js';
import { connectTo, HTTP } from './clients.js';

/** An MCP server on the live NetBox, where each caller brings their own token. */
export function serve(options = {}) {
  // On a busy machine the default minute would make the first call a timed test.
  return startMcpServer({
    url: live.url,
    product: 'netbox',
    timeoutSeconds: 600,
    transport: 'http',
    port: 0,
    logLevel: 'error',
    ...options,
  });
}

/** A server and the administrator's connection to it. */
export async function serveAdministrator(options = {}) {
  const server = await serve(options);
  const mcp = await connectTo(HTTP, { url: server.url, token: live.token });
  return { ...mcp, url: server.url, close: () => mcp.close().then(server.close) };
}

export async function idOf(pathAndQuery) {
  return (await raw(pathAndQuery)).body.results[0].id;
}

/** Passes requests on to the live NetBox and notes them. `before` may hold one back, or cut it off by failing. */
export async function startRelay() {
  const relay = { requests: [], before: async () => {}, open: 0, mostOpen: 0 };
  const server = createServer(async (incoming, outgoing) => {
    relay.requests.push({ path: incoming.url, authorization: incoming.headers.authorization });
    relay.mostOpen = Math.max(relay.mostOpen, ++relay.open);
    outgoing.once('close', () => relay.open--);
    try {
      await relay.before(incoming.url);
      const headers = { ...incoming.headers, host: new URL(live.url).host };
      const onward = request(live.url + incoming.url, { method: incoming.method, headers, agent: false });
      const [answer] = await once(incoming.pipe(onward), 'response');
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    } catch {
      outgoing.destroy();
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => server.close().closeAllConnections();
  return Object.assign(relay, { url: `http://127.0.0.1:${server.address().port}`, close });
}
