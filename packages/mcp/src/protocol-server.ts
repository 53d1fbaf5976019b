import { ProtocolError, ProtocolErrorCode, Server, type ServerContext } from '@modelcontextprotocol/server';
import type { Progress } from 'netbox-ts/live';
import { version } from '../../../package.json';
import type { Caller } from './access/caller.js';
import { callTool } from './call-tool.js';
import type { Cancellations } from './cancellations.js';
import { instructionsFor } from './instructions.js';
import type { Runtime } from './runtime.js';
import type { Tool } from './tools/tool.js';

/**
 * The SDK's server for one connection or request, bound to one caller. It is the low-level one, because `McpServer`
 * would refuse the JSON strings and numeric strings that models send for arguments.
 */
export function protocolServer(runtime: Runtime, caller: Caller, cancellations?: Cancellations): Server {
  const { name, codeMode } = runtime.settings;
  const { tools } = runtime;
  const instructions = instructionsFor(runtime.product, codeMode);
  const server = new Server({ name, version }, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler('tools/list', () => {
    // A call usually follows, so the schema loads meanwhile. If that fails, the call tries again and reports it.
    setImmediate(() => runtime.clients.use(caller, async () => {}).catch(() => {}));
    return { tools: tools.map(({ listing }) => listing) };
  });
  server.setRequestHandler('tools/call', ({ params }, { mcpReq }) => {
    const tool = tools.find(({ listing }) => listing.name === params.name);
    if (!tool) throw noSuchTool(params.name, tools);
    const request = { caller, given: params.arguments ?? {}, onProgress: progressReporter(mcpReq) };
    const call = (signal: AbortSignal) => runtime.inFlight.track(callTool(runtime, tool, { ...request, signal }));
    if (!cancellations) return call(mcpReq.signal);
    return cancellations.during(caller, mcpReq.id, (cancelled) => call(AbortSignal.any([mcpReq.signal, cancelled])));
  });
  if (cancellations) {
    server.setNotificationHandler('notifications/cancelled', ({ params }) =>
      cancellations.cancel(caller, params.requestId),
    );
  }
  return server;
}

/** Nothing unless the client asked for progress. */
function progressReporter(request: ServerContext['mcpReq']): ((progress: Progress) => void) | undefined {
  const progressToken = request._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  return ({ rows, total }) => {
    const params = { progressToken, progress: rows, total, message: `Read ${rows} of ${total} rows` };
    // A client that has gone needs no report, and its call is being cancelled.
    request.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
}

function noSuchTool(name: string, tools: readonly Tool[]): ProtocolError {
  const names = tools.map(({ listing }) => listing.name).join(', ');
  const message = `There is no tool ${name.slice(0, 100)}. The tools are ${names}.`;
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}
