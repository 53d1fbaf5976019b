import type { CallToolResult } from '@modelcontextprotocol/server';
import { variableOf } from '@netbox-ts/shared/settings/product';
import { NetBoxError, type ProductKey, type Progress } from 'netbox-ts/live';
import type { Caller } from './access/caller.js';
import { RowMeter } from './row-meter.js';
import type { Runtime } from './runtime.js';
import { ScriptError } from './sandbox/sandbox.js';
import { tooLarge } from './too-large.js';
import type { Tool } from './tools/tool.js';
import { wordingOf } from './wording.js';

interface Request {
  readonly caller: Caller;
  readonly given: Readonly<Record<string, unknown>>;
  readonly signal: AbortSignal;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

const MOST_NOTES = 50;

/** The answer as JSON text; or a tool error, which unlike a protocol error reaches the model. */
export async function callTool(runtime: Runtime, tool: Tool, request: Request): Promise<CallToolResult> {
  const { settings, product, clients, verdicts, sandbox, log } = runtime;
  const { caller, given, signal, onProgress } = request;
  const started = performance.now();
  const record = (outcome: string): void => {
    const ms = Math.round(performance.now() - started);
    log('info', 'Tool call', { tool: tool.listing.name, caller: caller.id.slice(0, 8), outcome, ms });
  };
  const notes = new Set<string>();
  const note = (warning: string): void =>
    void notes.add(notes.size < MOST_NOTES || notes.has(warning) ? warning : 'There are more warnings than these.');
  function content(answer: string): CallToolResult['content'] {
    const texts = notes.size > 0 ? [answer, JSON.stringify({ warnings: [...notes] })] : [answer];
    return texts.map((text) => ({ type: 'text', text }));
  }
  function failure(code: string, message: string): CallToolResult {
    record(code);
    // A warning may be why a script failed, so the warnings go with the error too.
    return { isError: true, content: content(`${code}: ${message}`) };
  }
  try {
    const work = tool.prepare(given);
    const call = { settings, signal, sandbox, note, meter: new RowMeter(settings.maxRowsPerCall, onProgress) };
    const text = JSON.stringify(
      await clients.use(caller, async (netbox) => {
        // Calls that waited for a schema would all be checked at once when it arrives, so the turn is taken after that.
        if (tool.needsGraphql) await netbox.graphqlSchema({ signal });
        await runtime.turns.take(caller.id);
        signal.throwIfAborted();
        return work({ ...call, netbox, callerId: caller.id });
      }),
    );
    const bytes = Buffer.byteLength(text);
    if (bytes > settings.maxResponseKb * 1024) throw tooLarge('The answer is', bytes, settings.maxResponseKb);
    record('ok');
    return { content: content(text), ...(tool.isStructured && { structuredContent: JSON.parse(text) }) };
  } catch (error) {
    if (error instanceof ScriptError) return failure(error.code, error.message);
    if (error instanceof NetBoxError) {
      if (error.code === 'unauthorized') verdicts.forget(caller);
      return failure(
        error.code,
        `${wordingOf(product.key).messageOf(error)} ${hintFor(error, tool, product.key)}`.trimEnd(),
      );
    }
    if (signal.aborted) return failure('cancelled', 'The call was cancelled.');
    log('error', 'A tool failed', { tool: tool.listing.name, error: (error as Error).stack });
    return failure('internal_error', 'The server failed, and has logged why.');
  }
}

/** What only the server knows of the way out. */
function hintFor({ code, issues }: NetBoxError, tool: Tool, product: ProductKey): string {
  if (issues.some(({ key }) => key === 'maxRows' || key === 'maxJoinRows')) {
    return `Ask about one site, tenant or parent prefix at a time. The count of ${product}_get_objects with plain filters reads no rows. This server's limit is MAX_ROWS_PER_CALL.`;
  }
  if (code === 'response_too_large') return tool.whenTooLarge;
  return code === 'timeout' ? `This server's time limit is ${variableOf(product, 'TIMEOUT')}.` : '';
}
