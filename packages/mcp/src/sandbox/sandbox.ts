import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { callerOf } from '../access/caller.js';
import type { Settings } from '../settings/settings.js';
import { tooLarge } from '../too-large.js';
import type { FromWorker, Job, ToWorker } from './messages.js';

type Limits = Pick<Settings, 'codeTimeoutSeconds' | 'codeMemoryMb' | 'codeConcurrency' | 'maxResponseKb' | 'token'>;

/** A script's own failure, or a limit that ended it. Its message is for the script's author. */
export class ScriptError extends Error {
  constructor(
    readonly code: 'script_failed' | 'script_timeout' | 'script_out_of_memory' | 'too_many_scripts',
    message: string,
  ) {
    super(message);
  }
}

/** What a script can reach. */
export interface Host extends Pick<Job, 'name' | 'methods'> {
  /** Answers one of the script's reads. A rejection ends the script, which cannot catch it. */
  read(request: string, signal: AbortSignal): Promise<Omit<ToWorker, 'id'>>;
}

/**
 * Runs scripts, each in a fresh QuickJS in a thread of its own. QuickJS can only be interrupted between two of its
 * steps, and one step can take minutes, so a script is ended by terminating its thread.
 */
export class Sandbox {
  /** Each running script's thread, with the id of its caller. */
  readonly #workers = new Map<Worker, string>();

  constructor(private readonly limits: Limits) {}

  /** The script's result as JSON; nothing if it returned nothing. */
  async run(code: string, host: Host, callerId: string, signal: AbortSignal): Promise<string | undefined> {
    const { codeTimeoutSeconds, codeMemoryMb, maxResponseKb } = this.limits;
    signal.throwIfAborted();
    this.#checkPlace(callerId);
    const { name, methods } = host;
    const worker = startWorker({ code, name, methods, memoryMb: codeMemoryMb, maxResultBytes: maxResponseKb * 1024 });
    this.#workers.set(worker, callerId);
    const ending = new AbortController();
    let deadline: NodeJS.Timeout | undefined;
    try {
      return await new Promise((resolve, reject) => {
        const late = `The script was ended after ${codeTimeoutSeconds} s (MCP_CODE_TIMEOUT). Look for an endless loop, and let filters, include and groupBy do the work instead of a read for each row.`;
        deadline = setTimeout(() => reject(new ScriptError('script_timeout', late)), codeTimeoutSeconds * 1000);
        signal.addEventListener('abort', () => reject(signal.reason), { signal: ending.signal });
        worker.on('error', (error) => reject(crashOf(error)));
        worker.on('exit', () => reject(new ScriptError('script_failed', 'The server ended the script.')));
        worker.on('message', (message: FromWorker) => {
          if (message.is === 'result') resolve(message.json);
          else if (message.is !== 'read') reject(errorOf(message, this.limits));
          else {
            const reply = (answer: Omit<ToWorker, 'id'>): void => worker.postMessage({ ...answer, id: message.id });
            host.read(message.request, ending.signal).then(reply, reject);
          }
        });
      });
    } finally {
      clearTimeout(deadline);
      ending.abort();
      await worker.terminate();
      this.#workers.delete(worker);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#workers.keys()].map((worker) => worker.terminate()));
  }

  /** A caller with a token of their own gets half the places at most, so that their stuck scripts shut nobody out. */
  #checkPlace(callerId: string): void {
    const { codeConcurrency, token } = this.limits;
    const isShared = token !== undefined && callerOf(token).id === callerId;
    const share = isShared ? codeConcurrency : Math.ceil(codeConcurrency / 2);
    const own = [...this.#workers.values()].filter((id) => id === callerId).length;
    if (this.#workers.size < codeConcurrency && own < share) return;
    const each = isShared ? '' : `, and ${share} for one token`;
    const message = `This server runs ${codeConcurrency} at once (MCP_CODE_CONCURRENCY)${each}. Repeat the call shortly.`;
    throw new ScriptError('too_many_scripts', message);
  }
}

function startWorker(workerData: Job): Worker {
  // The thread gets neither the variables nor the flags, which may hold tokens, nor stdout, which the protocol may own.
  const options = { workerData, env: {}, execArgv: [], stdout: true, stderr: true };
  if (!import.meta.url.endsWith('.ts')) return new Worker(new URL('./script-worker.js', import.meta.url), options);
  // In a checkout the source runs, and a new thread does not inherit the loader that reads TypeScript.
  const file = fileURLToPath(new URL('./worker.ts', import.meta.url));
  const load = `const load = require('node:module').createRequire(${JSON.stringify(file)}); load('tsx/cjs'); load('./worker.ts');`;
  return new Worker(load, { ...options, eval: true });
}

function errorOf(outcome: Exclude<FromWorker, { is: 'read' | 'result' }>, limits: Limits): Error {
  if (outcome.is === 'too-large') return tooLarge('The result is', outcome.bytes, limits.maxResponseKb);
  if (outcome.is === 'error') {
    return new ScriptError('script_failed', `${outcome.line ? `Line ${outcome.line}: ` : ''}${outcome.message}`);
  }
  const message = `The script needs more than ${limits.codeMemoryMb} MB (MCP_CODE_MEMORY_MB). Read fewer fields or rows, or use groupBy.`;
  return new ScriptError('script_out_of_memory', message);
}

/** A script can break its own engine, as by nesting too deeply for the parser. Any other crash is the server's fault. */
function crashOf(error: Error): Error {
  const isOwn = error.name === 'RangeError' || error.name === 'RuntimeError';
  return isOwn ? new ScriptError('script_failed', `The script broke its engine: ${error.message}.`) : error;
}
