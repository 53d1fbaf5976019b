import { serveHttp } from './http/serve-http.js';
import { createRuntime } from './runtime.js';
import { serveStdio } from './serve-stdio.js';
import type { McpOptions } from './settings/options.js';
import { settingsOf } from './settings/settings.js';

/** A server that has started. */
export interface RunningMcpServer {
  /** The streamable HTTP endpoint; absent on stdio. */
  readonly url: string | undefined;
  /** Takes no more requests, gives those under way 25 s to finish, and closes every connection. */
  close(): Promise<void>;
}

/**
 * Starts the MCP server, on this process's stdio or on a port. It reads no variable, handles no signal and does not
 * wait for NetBox. Bad options fail with `invalid_config`.
 */
export async function startMcpServer(options: McpOptions): Promise<RunningMcpServer> {
  const runtime = createRuntime(settingsOf(options));
  const { transport, token } = runtime.settings;
  if (transport === 'stdio' && options.port !== undefined) {
    runtime.log('warning', 'The port is ignored, since the transport is stdio. Add --transport http to listen on it');
  }
  const serving = transport === 'stdio' ? serveStdio(runtime, token as string) : await serveHttp(runtime);
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= serving.close().then(runtime.close));
  // The client has gone, and a request to NetBox must not keep the process alive.
  if (transport === 'stdio') process.stdin.once('end', close);
  return { url: serving.url, close };
}
