import type { Caller } from './access/caller.js';

type RequestId = string | number;

/**
 * The calls under way on stateless HTTP. A client of revision 2025-11-25 cancels a call in a request of its own, which
 * reaches another of the SDK's servers than the call did.
 */
export class Cancellations {
  readonly #calls = new Set<{ caller: Caller; id: RequestId; controller: AbortController }>();

  /** Runs `work` with a signal that {@link cancel} aborts. */
  during<T>(caller: Caller, id: RequestId, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const call = { caller, id, controller: new AbortController() };
    this.#calls.add(call);
    return work(call.controller.signal).finally(() => this.#calls.delete(call));
  }

  /** Clients that share a token number their requests alike, so an id that fits several calls cancels none. */
  cancel(caller: Caller, id: RequestId | undefined): void {
    const [only, another] = [...this.#calls].filter((call) => call.caller.id === caller.id && call.id === id);
    if (!another) only?.controller.abort();
  }
}
