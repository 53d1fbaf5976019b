import { anySignal } from '../abort.js';

/** One request. It can return further tasks, whose values come right after its own. */
export type Task<T> = (signal: AbortSignal) => Promise<{ value: T; rest?: Tasks<T> | undefined }>;

/** Each task is taken only when it can start, so it can be planned from the answers so far. */
export type Tasks<T> = Iterator<Task<T>, void>;

interface Started<T> {
  result?: { value: T };
}

/**
 * Runs tasks `concurrency` at a time and yields their values in the tasks' order. It starts tasks only while the
 * consumer asks for values, at most twice `concurrency` ahead, and aborts those under way when the consumer leaves.
 */
export async function* inOrder<T>(tasks: Tasks<T>, concurrency: number, signal?: AbortSignal): AsyncGenerator<T> {
  const leaving = new AbortController();
  const taskSignal = signal ? anySignal([signal, leaving.signal]) : leaving.signal;
  const queue: (Started<T> | Tasks<T>)[] = [tasks];
  let running = 0;
  let held = 0;
  let failure: { error: unknown } | undefined;
  let wake = (): void => {};

  async function run(task: Task<T>, started: Started<T>): Promise<void> {
    running++;
    held++;
    try {
      const { value, rest } = await task(taskSignal);
      started.result = { value };
      if (rest) queue.splice(queue.indexOf(started) + 1, 0, rest);
    } catch (error) {
      failure ??= { error };
      leaving.abort();
    }
    running--;
    wake();
  }

  function startTasks(): void {
    // The task at the head of the queue may start even when many values wait, since they all wait for it.
    for (let at = 0; at < queue.length && running < concurrency && (at === 0 || held < 2 * concurrency); ) {
      const entry = queue[at] as Started<T> | Tasks<T>;
      const next = 'next' in entry ? entry.next() : undefined;
      if (next?.done) {
        queue.splice(at, 1);
        continue;
      }
      if (next) {
        const started: Started<T> = {};
        queue.splice(at, 0, started);
        void run(next.value, started);
      }
      at++;
    }
  }

  try {
    for (let yielded = false; queue.length > 0; ) {
      signal?.throwIfAborted();
      if (failure) throw failure.error;
      const result = (queue[0] as Started<T>).result;
      if (result) {
        queue.shift();
        held--;
      }
      // Many callers stop after the first value, so we read ahead only once they ask for a second.
      if (yielded || !result) startTasks();
      if (result) {
        yielded = true;
        yield result.value;
      } else if (running > 0) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    }
  } finally {
    leaving.abort();
  }
}
