import { ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server';
import { version } from '../../../package.json';
import type { Caller } from './access/caller.js';
import { callTool } from './call-tool.js';
import { INSTRUCTIONS } from './instructions.js';
import type { Runtime } from './runtime.js';
import { TOOLS } from './tools/index.js';

/**
 * The SDK's server for one connection or request, bound to one caller. It is the low-level one, because `McpServer`
 * would refuse the JSON strings and numeric strings that models send for arguments.
 */
export function protocolServer(runtime: Runtime, caller: Caller): Server {
  const server = new Server(
    { name: runtime.settings.name, version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler('tools/list', () => {
    // A call usually follows, so the schema loads meanwhile. If that fails, the call tries again and reports it.
    setImmediate(() => runtime.clients.use(caller, async () => {}).catch(() => {}));
    return { tools: TOOLS.map(({ listing }) => listing) };
  });
  server.setRequestHandler('tools/call', ({ params }, { mcpReq: { signal } }) => {
    const tool = TOOLS.find(({ listing }) => listing.name === params.name);
    if (tool) return runtime.inFlight.track(callTool(runtime, tool, { caller, given: params.arguments ?? {}, signal }));
    const names = TOOLS.map(({ listing }) => listing.name).join(', ');
    throw new ProtocolError(
      ProtocolErrorCode.InvalidParams,
      `There is no tool ${params.name.slice(0, 100)}. The tools are ${names}.`,
    );
  });
  return server;
}
