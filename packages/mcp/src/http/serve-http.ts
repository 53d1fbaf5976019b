import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { variableOf } from '@netbox-ts/shared/settings/product';
import { NetBoxError } from 'netbox-ts/live';
import { admit } from '../access/admit.js';
import type { Caller } from '../access/caller.js';
import { Cancellations } from '../cancellations.js';
import { protocolServer } from '../protocol-server.js';
import type { Runtime } from '../runtime.js';
import { isLoopback } from '../settings/settings.js';
import { wordingOf } from '../wording.js';
import { addressProblem, corsHeaders, MAX_BODY_BYTES, refuse } from './guards.js';
import { SseSessions } from './sse.js';

/** Longer than the 60 s for which load balancers keep an idle connection, so that they close it first. */
const KEEP_ALIVE_MS = 65_000;

const METHODS = new Map([
  ['/mcp', 'POST'],
  ['/sse', 'GET'],
  ['/messages', 'POST'],
]);

export async function serveHttp(runtime: Runtime): Promise<{ url: string; close(): Promise<void> }> {
  const { settings, product, log, inFlight } = runtime;
  const { messageOf } = wordingOf(product.key);
  const sessions = new SseSessions();
  const cancellations = new Cancellations();
  const limits = {
    maxRequestBodySize: MAX_BODY_BYTES,
    onerror: (error: Error) => log('debug', 'Protocol error', { error: error.message }),
  };
  const streamable = createMcpHandler(
    ({ authInfo }) => protocolServer(runtime, authInfo?.extra?.caller as Caller, cancellations),
    // The tools never change, so a subscription would only hold a connection open.
    { ...limits, maxSubscriptions: 0 },
  );
  const serveStreamable = toNodeHandler(streamable, limits);
  let isClosing = false;

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [rawPath = '', query] = (request.url ?? '').split('?');
    const path = rawPath.replace(/\/$/, '');
    if (isClosing) return refuse(response, 503, 'The server is stopping.', { connection: 'close', 'retry-after': '1' });
    if (path === '/health') return void response.setHeader('content-type', 'application/json').end('{"status":"ok"}');

    const problem = addressProblem(request.headers, settings);
    if (problem) return refuse(response, 403, problem);
    for (const [name, value] of Object.entries(corsHeaders(request.headers))) response.setHeader(name, value);
    const method = METHODS.get(path);
    if (method === undefined) return refuse(response, 404, 'The endpoints are /mcp, /sse and /health.');
    if (request.method === 'OPTIONS') return void response.writeHead(204).end();
    if (request.method !== method) return refuse(response, 405, `${path} takes ${method}.`, { allow: method });

    const admission = await admit(request.headers, settings, runtime.verdicts, product.name).catch((error: unknown) => {
      log('warning', 'Could not verify a token', { error: messageOf(error) });
    });
    if (!admission) {
      const message = `${product.name} cannot be reached to verify the token. Try again shortly.`;
      return refuse(response, 503, message, { 'retry-after': '5' });
    }
    if ('rejection' in admission) {
      const { rejection, detail = rejection } = admission;
      log('info', 'Rejected a caller', { address: request.socket.remoteAddress, reason: detail });
      return refuse(response, 401, rejection, { 'www-authenticate': `Bearer realm="${product.key}"` });
    }

    const { caller } = admission;
    if (path === '/sse') return sessions.open(caller, protocolServer(runtime, caller), response);
    if (path === '/messages') {
      return sessions.post(caller, new URLSearchParams(query).get('sessionId') ?? '', request, response);
    }
    const auth = { token: caller.id, clientId: caller.id, scopes: [], extra: { caller } };
    await serveStreamable(Object.assign(request, { auth }), response);
  }

  const { host, port, token, authToken, corsOrigins } = settings;
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    inFlight.track(route(request, response)).catch((error: unknown) => {
      log('error', 'A request failed', { error: messageOf(error) });
      if (response.headersSent) response.destroy();
      else refuse(response, 500, 'The request failed; the server has logged why.');
    });
  });
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new NetBoxError('invalid_config', `${messageOf(error)}. Change MCP_SERVER_HOST or MCP_SERVER_PORT.`);
  });
  const url = `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/mcp`;
  const sharing = authToken === undefined ? 'shared token, open to this machine' : 'shared token behind MCP_AUTH_TOKEN';
  log('info', 'Serving MCP over HTTP', { url, access: token === undefined ? 'token of each caller' : sharing });
  if (!isLoopback(host)) log('warning', 'Tokens arrive unencrypted: put a TLS proxy in front');
  if (token !== undefined && authToken === undefined && corsOrigins.includes('*')) {
    log(
      'warning',
      `CORS_ORIGINS lets any web page in a browser here use ${variableOf(product.key, 'TOKEN')}: set MCP_AUTH_TOKEN`,
    );
  }
  return {
    url,
    async close() {
      const closed = once(server.close(), 'close');
      // New requests are turned away, those under way finish, and then the streams end.
      isClosing = true;
      await inFlight.drain();
      await Promise.all([sessions.close(), streamable.close()]);
      // What has been written gets a moment to leave before the connections that remain are cut.
      const sweep = setInterval(() => server.closeIdleConnections(), 20);
      const cut = setTimeout(() => server.closeAllConnections(), 2000);
      await closed;
      clearInterval(sweep);
      clearTimeout(cut);
    },
  };
}
