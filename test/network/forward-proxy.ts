import { once } from 'node:events';
import { createServer, type RequestListener, request } from 'node:http';
import { createServer as createTlsServer, type ServerOptions } from 'node:https';
import { type AddressInfo, connect } from 'node:net';
import type { Duplex } from 'node:stream';
import type { Loopback } from './loopback.js';

/** A company's proxy: it forwards plain HTTP, tunnels TLS, and wants `login` if that is given. With `tls` its address is https. */
export async function startForwardProxy(login?: string, tls?: ServerOptions): Promise<Loopback & { seen: string[] }> {
  const seen: string[] = [];
  const tunnels = new Set<Duplex>();
  const admits = ({ method, url, headers }): boolean => {
    seen.push(`${method} ${url}`);
    return !login || headers['proxy-authorization'] === `Basic ${Buffer.from(login).toString('base64')}`;
  };
  const forward: RequestListener = (incoming, outgoing) => {
    if (!admits(incoming)) return void outgoing.writeHead(407).end();
    const { 'proxy-authorization': _, ...headers } = incoming.headers;
    const onward = request(incoming.url, { method: incoming.method, headers, agent: false }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward).on('error', () => outgoing.destroy());
  };
  const server = tls ? createTlsServer(tls, forward) : createServer(forward);
  server.on('connect', (incoming, socket) => {
    tunnels.add(socket.on('error', () => socket.destroy()));
    if (!admits(incoming)) return void socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    const { hostname, port } = new URL(`http://${incoming.url}`);
    const onward = connect(Number(port), hostname, () => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(onward).pipe(socket);
    });
    onward.on('error', () => socket.destroy());
    socket.on('error', () => onward.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`,
    seen,
    async close() {
      for (const tunnel of tunnels) tunnel.destroy();
      server.close().closeAllConnections();
    },
  };
}
