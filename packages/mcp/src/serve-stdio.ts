import { serveStdio as serve } from '@modelcontextprotocol/server/stdio';
import { callerOf } from './access/caller.js';
import { protocolServer } from './protocol-server.js';
import type { Runtime } from './runtime.js';

export function serveStdio(runtime: Runtime, token: string): { url: undefined; close(): Promise<void> } {
  const caller = callerOf(token);
  const connection = serve(() => protocolServer(runtime, caller), {
    onerror: (error) => runtime.log('warning', 'Protocol error', { error: error.message }),
  });
  runtime.log('info', 'Serving MCP on stdio');
  return {
    url: undefined,
    async close() {
      await runtime.inFlight.drain();
      await connection.close();
    },
  };
}
