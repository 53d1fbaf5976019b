import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { connectionOf } from '@netbox-ts/shared/settings/connection';
import { PRODUCTS } from '@netbox-ts/shared/settings/product';
import { findProduct, loadProduct, type ProductKey } from 'netbox-ts/live';
import { callerOf } from './access/caller.js';
import { serveHttp } from './http/serve-http.js';
import { protocolServer } from './protocol-server.js';
import { createRuntime } from './runtime.js';
import { type Settings, settingsOf } from './settings/settings.js';
import type { McpOptions } from './settings/table.js';

const IDENTIFY_MS = 2000;

/** A server that has started. */
export interface RunningMcpServer {
  /** The streamable HTTP endpoint; absent on stdio. */
  readonly url: string | undefined;
  /** Takes no more requests, gives those under way 25 s to finish, and closes every connection. */
  close(): Promise<void>;
}

/**
 * Starts the MCP server, on this process's stdio or on a port. It reads no variable and handles no signal. Only without
 * `product` does it wait for the API, for 2 s at most. Bad options fail with `invalid_config`.
 */
export async function startMcpServer(options: McpOptions): Promise<RunningMcpServer> {
  const product = options.product ?? (await productAt(settingsOf(options)));
  const runtime = createRuntime(settingsOf({ ...options, product }), await loadProduct(product));
  const { settings, log } = runtime;
  let closing: Promise<void> | undefined;
  const closingAfter = (stop: () => Promise<void>) => (): Promise<void> => (closing ??= stop().then(runtime.close));
  if (settings.transport === 'http') {
    const { url, close } = await serveHttp(runtime);
    return { url, close: closingAfter(close) };
  }
  if (options.port !== undefined) {
    log('warning', 'The port is ignored, since the transport is stdio. Add --transport http to listen on it');
  }
  const caller = callerOf(settings.token as string);
  const connection = serveStdio(() => protocolServer(runtime, caller), {
    onerror: (error) => log('warning', 'Protocol error', { error: error.message }),
  });
  log('info', 'Serving MCP on stdio');
  const close = closingAfter(() => runtime.inFlight.drain().then(() => connection.close()));
  // The client has gone, and a request to the API must not keep the process alive.
  process.stdin.once('end', close);
  return { url: undefined, close };
}

/** The tools must be listed while the API is down too, so a server that does not answer is taken for the usual product. */
function productAt(settings: Settings): Promise<ProductKey> {
  const asked = { ...connectionOf(settings), url: settings.url, token: 'unused', timeout: IDENTIFY_MS, retries: 0 };
  return findProduct(asked).catch(() => PRODUCTS[0]);
}
