import type { Caller } from './access/caller.js';

type RequestId = string | number;

/**
 * The calls under way on stateless HTTP. A client of revision 2025-11-25 cancels a call in a request of its own, which
 * reaches another of the SDK's servers than the call did.
 */
export class Cancellations {
  readonly #calls = new Map<string, Set<AbortController>>();

  /** Runs `work` with a signal that {@link cancel} aborts. */
  async during<T>(caller: Caller, id: RequestId, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const key = keyOf(caller, id);
    const controller = new AbortController();
    const calls = this.#calls.get(key) ?? new Set();
    this.#calls.set(key, calls.add(controller));
    try {
      return await work(controller.signal);
    } finally {
      calls.delete(controller);
      if (calls.size === 0) this.#calls.delete(key);
    }
  }

  /** Clients that share a token number their requests alike, so an id that fits several calls cancels none. */
  cancel(caller: Caller, id: RequestId | undefined): void {
    const [only, another] = this.#calls.get(keyOf(caller, id)) ?? [];
    if (!another) only?.abort();
  }
}

function keyOf(caller: Caller, id: RequestId | undefined): string {
  return JSON.stringify([caller.id, id]);
}
