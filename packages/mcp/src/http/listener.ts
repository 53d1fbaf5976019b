import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { PRODUCT } from 'netbox-ts/live';
import { admit } from '../access/admit.js';
import type { Caller } from '../access/caller.js';
import { Cancellations } from '../cancellations.js';
import { protocolServer } from '../protocol-server.js';
import type { Runtime } from '../runtime.js';
import { messageOf } from '../wording.js';
import { addressProblem, corsHeaders, MAX_BODY_BYTES } from './guards.js';
import { refuse, replyJson } from './reply.js';
import { SseSessions } from './sse-sessions.js';

export interface Listener {
  handle(request: IncomingMessage, response: ServerResponse): void;
  /** Turns new requests away, lets those under way finish, then ends the streams. */
  close(): Promise<void>;
}

const METHODS = new Map([
  ['/mcp', 'POST'],
  ['/sse', 'GET'],
  ['/messages', 'POST'],
]);

export function createListener(runtime: Runtime): Listener {
  const { settings, log, inFlight } = runtime;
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
    if (path === '/health') return replyJson(response, 200, { status: 'ok' });

    const problem = addressProblem(request.headers, settings);
    if (problem) return refuse(response, 403, problem);
    for (const [name, value] of Object.entries(corsHeaders(request.headers))) response.setHeader(name, value);
    const method = METHODS.get(path);
    if (method === undefined) return refuse(response, 404, 'The endpoints are /mcp, /sse and /health.');
    if (request.method === 'OPTIONS') return void response.writeHead(204).end();
    if (request.method !== method) return refuse(response, 405, `${path} takes ${method}.`, { allow: method });

    const caller = await authenticate(request, response);
    if (caller === undefined) return;
    if (path === '/sse') return sessions.open(caller, protocolServer(runtime, caller), response);
    if (path === '/messages') {
      return sessions.post(caller, new URLSearchParams(query).get('sessionId') ?? '', request, response);
    }
    const auth = { token: caller.id, clientId: caller.id, scopes: [], extra: { caller } };
    await serveStreamable(Object.assign(request, { auth }), response);
  }

  /** The caller, or nothing once the request has been turned away. */
  async function authenticate(request: IncomingMessage, response: ServerResponse): Promise<Caller | undefined> {
    try {
      const admission = await admit(request.headers, settings, runtime.verdicts);
      if ('caller' in admission) return admission.caller;
      const { rejection, detail = rejection } = admission;
      log('info', 'Rejected a caller', { address: request.socket.remoteAddress, reason: detail });
      refuse(response, 401, rejection, { 'www-authenticate': 'Bearer realm="netbox"' });
    } catch (error) {
      log('warning', 'Could not verify a token', { error: messageOf(error) });
      const message = `${PRODUCT.name} cannot be reached to verify the token. Try again shortly.`;
      refuse(response, 503, message, { 'retry-after': '5' });
    }
    return undefined;
  }

  return {
    handle(request, response) {
      inFlight.track(route(request, response)).catch((error: unknown) => {
        log('error', 'A request failed', { error: messageOf(error) });
        if (response.headersSent) response.destroy();
        else refuse(response, 500, 'The request failed; the server has logged why.');
      });
    },
    async close() {
      isClosing = true;
      await inFlight.drain();
      await Promise.all([sessions.close(), streamable.close()]);
    },
  };
}
