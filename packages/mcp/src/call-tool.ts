import type { CallToolResult } from '@modelcontextprotocol/server';
import { NetBoxError } from 'netbox-ts/live';
import type { Caller } from './access/caller.js';
import type { Runtime } from './runtime.js';
import { tooLarge } from './too-large.js';
import { graphql } from './tools/graphql.js';
import type { Tool } from './tools/tool.js';
import { messageOf } from './wording.js';

interface Request {
  readonly caller: Caller;
  readonly given: Readonly<Record<string, unknown>>;
  readonly signal: AbortSignal;
}

/** The answer as JSON text, once; or a tool error, which unlike a protocol error reaches the model. */
export async function callTool(runtime: Runtime, tool: Tool, request: Request): Promise<CallToolResult> {
  const { settings, clients, verdicts, log } = runtime;
  const { caller, given, signal } = request;
  const started = performance.now();
  const record = (outcome: string): void => {
    const ms = Math.round(performance.now() - started);
    log('info', 'Tool call', { tool: tool.listing.name, caller: caller.id.slice(0, 8), outcome, ms });
  };
  try {
    const work = tool.prepare(given);
    const text = JSON.stringify(
      await clients.use(caller, async (netbox) => {
        // Calls that waited for a schema would all be checked at once when it arrives, so the turn is taken after that.
        if (tool === graphql) await netbox.graphqlSchema({ signal });
        await runtime.turns.take(caller.id);
        signal.throwIfAborted();
        return work({ netbox, settings, signal });
      }),
    );
    checkSize(text, settings.maxResponseKb);
    record('ok');
    return { content: [{ type: 'text', text }] };
  } catch (error) {
    if (error instanceof NetBoxError) {
      if (error.code === 'unauthorized') verdicts.forget(caller);
      record(error.code);
      return toolError(`${error.code}: ${messageOf(error)} ${hintFor(error, tool)}`.trimEnd());
    }
    if (signal.aborted) {
      record('cancelled');
      return toolError('cancelled: The call was cancelled.');
    }
    log('error', 'A tool failed', { tool: tool.listing.name, error: (error as Error).stack });
    return toolError('internal_error: The server failed, and has logged why.');
  }
}

function checkSize(text: string, limitKb: number): void {
  const bytes = Buffer.byteLength(text);
  if (bytes > limitKb * 1024) throw tooLarge('The answer is', bytes, limitKb);
}

/** What only the server knows of the way out. */
function hintFor({ code }: NetBoxError, tool: Tool): string {
  if (code === 'response_too_large') return tool.whenTooLarge;
  return code === 'timeout' ? "This server's time limit is NETBOX_TIMEOUT." : '';
}

function toolError(text: string): CallToolResult {
  return { isError: true, content: [{ type: 'text', text }] };
}
