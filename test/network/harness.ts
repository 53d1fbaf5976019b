import { inspect } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { NetBoxError } from '../../packages/client/src/base/netbox-error.js';
import { createTransport } from '../../packages/client/src/http/transport.js';
import type { Transport, TransportOptions } from '../../packages/client/src/http/types.js';
import { echo, type Loopback, serve } from './loopback.js';
import { type FaultProxy, startProxy } from './proxy.js';

export const TOKEN = 'made-up-token-for-the-network-tests';

export function closedAfterTest<Server extends Loopback>(server: Server): Server {
  onTestFinished(server.close);
  return server;
}

/** A transport that reaches an echo server through a proxy. */
export async function proxied(options: TransportOptions = {}): Promise<{ proxy: FaultProxy; transport: Transport }> {
  const upstream = closedAfterTest(await serve(echo));
  const proxy = closedAfterTest(await startProxy(upstream.url));
  return { proxy, transport: createTransport({ url: proxy.url, token: TOKEN, ...options }) };
}

export function everythingIn(value: unknown): string {
  return inspect(value, { depth: null, showHidden: true, getters: true, maxStringLength: null });
}

/** The NetBoxError that `work` must end in, which must not hold the token. */
export async function failureOf(work: Promise<unknown>, token = TOKEN): Promise<NetBoxError> {
  const error = await work.then(
    () => undefined,
    (thrown: unknown) => thrown,
  );
  expect(error).toBeInstanceOf(NetBoxError);
  expect(everythingIn(error)).not.toContain(token);
  return error as NetBoxError;
}
