import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { callerOf } from './access/caller.js';
import { serveHttp } from './http/serve-http.js';
import { protocolServer } from './protocol-server.js';
import { createRuntime } from './runtime.js';
import { settingsOf } from './settings/settings.js';
import type { McpOptions } from './settings/table.js';

/** A server that has started. */
export interface RunningMcpServer {
  /** The streamable HTTP endpoint; absent on stdio. */
  readonly url: string | undefined;
  /** Takes no more requests, gives those under way 25 s to finish, and closes every connection. */
  close(): Promise<void>;
}

/**
 * Starts the MCP server, on this process's stdio or on a port. It reads no variable, handles no signal and does not
 * wait for the API. Bad options fail with `invalid_config`.
 */
export async function startMcpServer(options: McpOptions): Promise<RunningMcpServer> {
  const runtime = createRuntime(settingsOf(options));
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
