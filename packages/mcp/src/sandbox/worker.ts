// The thread of one script. It never stops itself: the server terminates it at the first outcome, or at the deadline.
import { inspect } from 'node:util';
import { parentPort, workerData } from 'node:worker_threads';
import variant from '@jitl/quickjs-wasmfile-release-sync';
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSHandle } from 'quickjs-emscripten-core';
import { localize } from './locales.js';
import type { FromWorker, Job, ToWorker } from './messages.js';
import { PRELUDE } from './prelude.js';

const PAGES_PER_MB = 16;
const FIRST_MB = 16;
/** Small enough that QuickJS reports an overflow before the thread's own stack runs out. */
const STACK_BYTES = 256 * 1024;
/** Further reads wait here, so that a script cannot flood the server's thread. */
const READS_AT_ONCE = 4;
const MOST_WAITING_READS = 20_000;
const MOST_WAITING_CHARACTERS = 4_000_000;
const LONGEST_MESSAGE = 8000;

async function main({ code, name = 'netbox', methods, memoryMb, maxResultBytes }: Job): Promise<void> {
  // QuickJS's own memory limit cannot measure its blocks in WebAssembly; a memory that cannot grow further is exact.
  const wasmMemory = new WebAssembly.Memory({ initial: FIRST_MB * PAGES_PER_MB, maximum: memoryMb * PAGES_PER_MB });
  const isFull = watchGrowth(wasmMemory);
  const vm = (await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }))).newContext();
  vm.runtime.setMaxStackSize(STACK_BYTES);

  const waiting: { id: number; request: string }[] = [];
  let waitingCharacters = 0;
  let underWay = 0;
  let hasEnded = false;

  function end(outcome: FromWorker): void {
    if (!hasEnded) parentPort?.postMessage(outcome);
    hasEnded = true;
  }

  /** The handle's value; or nothing, once its error has ended the script. */
  function unwrap(outcome: { value?: QuickJSHandle; error?: QuickJSHandle | undefined }): QuickJSHandle | undefined {
    if (outcome.error) end(failureOf(vm.dump(outcome.error), isFull()));
    return outcome.value;
  }

  const send = vm.newFunction('send', (id, text) => {
    const request = vm.getString(text);
    if (waiting.length >= MOST_WAITING_READS || waitingCharacters + request.length > MOST_WAITING_CHARACTERS) {
      throw new RangeError('Too many or too large reads are waiting. Ask for many objects in one read.');
    }
    waitingCharacters += request.length;
    waiting.push({ id: vm.getNumber(id), request });
  });
  const succeed = vm.newFunction('succeed', (text) => {
    const json = vm.typeof(text) === 'string' ? vm.getString(text) : undefined;
    const bytes = Buffer.byteLength(json ?? '');
    // JSON is never empty, but a string is read as empty when there is no room to copy it.
    if (json === '') end({ is: 'out-of-memory' });
    end(bytes > maxResultBytes ? { is: 'too-large', bytes } : { is: 'result', json });
  });
  const fail = vm.newFunction('fail', (error) => end(failureOf(vm.dump(error), isFull())));
  const locale = vm.newFunction('localize', (...texts) =>
    vm.newString(localize(...(texts.map((text) => vm.getString(text)) as Parameters<typeof localize>))),
  );

  const prelude = vm.unwrapResult(vm.evalCode(PRELUDE, 'prelude.js'));
  const given = [send, succeed, fail, locale, vm.newString(JSON.stringify(methods)), vm.newString(name)];
  const inside = vm.unwrapResult(vm.callFunction(prelude, vm.undefined, given));

  function call(name: string, ...handles: QuickJSHandle[]): void {
    unwrap(vm.callMethod(inside, name, handles))?.dispose();
    for (const handle of handles) handle.dispose();
  }

  /** Lets the script run until it waits, and sends the reads that it waits for. */
  function advance(): void {
    if (!hasEnded) unwrap({ error: vm.runtime.executePendingJobs().error });
    if (hasEnded) return;
    for (const read of waiting.splice(0, READS_AT_ONCE - underWay)) {
      underWay += 1;
      waitingCharacters -= read.request.length;
      parentPort?.postMessage({ is: 'read', ...read } satisfies FromWorker);
    }
    if (underWay === 0) end({ is: 'error', message: 'The script waits for a promise that nothing can settle.' });
  }

  parentPort?.on('message', ({ id, isError, json }: ToWorker) => {
    underWay -= 1;
    // The library does not notice when there is no room to copy a string in, so the script makes sure of the room first.
    call('reserve', vm.newNumber(3 * Buffer.byteLength(json)));
    if (hasEnded) return;
    call('answer', vm.newNumber(id), isError ? vm.true : vm.false, vm.newString(json));
    advance();
  });

  // The code starts on the first line, so that its line numbers are the author's.
  const script = unwrap(vm.evalCode(`(async function () {${code}\n})`, 'script.js'));
  if (script) call('run', script);
  advance();
}

/** Gives a test of whether the memory's last attempt to grow has failed. */
function watchGrowth(memory: WebAssembly.Memory): () => boolean {
  const grow = memory.grow.bind(memory);
  let hasFailed = false;
  memory.grow = (pages) => {
    hasFailed = true;
    const before = grow(pages);
    hasFailed = false;
    return before;
  };
  return () => hasFailed;
}

function failureOf(thrown: unknown, isFull: boolean): FromWorker {
  const { name, code, message, stack } = Object(thrown) as Record<string, unknown>;
  // With no room left for an error either, QuickJS throws null. A script may throw that too.
  if ((isFull && (thrown === null || thrown === '')) || (name === 'InternalError' && message === 'out of memory')) {
    return { is: 'out-of-memory' };
  }
  const text =
    typeof message === 'string'
      ? `${code ?? name ?? 'Error'}: ${message}`
      : `It threw ${inspect(thrown, { breakLength: Infinity })}, which is not an Error.`;
  const line = /script\.js:(\d+)/.exec(String(stack))?.[1];
  return { is: 'error', message: text.slice(0, LONGEST_MESSAGE), line: line ? Number(line) : undefined };
}

void main(workerData);
