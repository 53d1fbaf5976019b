import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { createServer as createTlsServer, type ServerOptions } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Loopback {
  url: string;
  close(): Promise<void>;
}

/** Closing waits for a handshake that a client has abandoned, by default for two minutes. */
const HANDSHAKE_MS = 15_000;

export async function serve(listener: RequestListener, tls?: ServerOptions): Promise<Loopback> {
  const server = tls ? createTlsServer({ handshakeTimeout: HANDSHAKE_MS, ...tls }, listener) : createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

/** Answers each request with what it was asked, for tests of the transport that need no NetBox. */
export const echo: RequestListener = async (request, response) => {
  const body = await text(request);
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify({ method: request.method, url: request.url, body, note: 'Zürich ✓' }));
};
