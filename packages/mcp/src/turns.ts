import { setImmediate } from 'node:timers/promises';

/**
 * Starts one call in each turn of the event loop, taking the callers in rotation. Checking a large call keeps the
 * process busy, so many that arrive together would otherwise hold up every other request, /health included.
 */
export class Turns {
  readonly #lastOfCaller = new Map<string, Promise<void>>();
  #last: Promise<void> = Promise.resolve();

  /** Resolves when it is this caller's turn. A caller stands in the common queue with one call at a time. */
  async take(callerId: string): Promise<void> {
    const queue = (): Promise<void> => (this.#last = this.#last.then(() => setImmediate()));
    const turn = this.#lastOfCaller.get(callerId)?.then(queue) ?? queue();
    this.#lastOfCaller.set(callerId, turn);
    await turn;
    if (this.#lastOfCaller.get(callerId) === turn) this.#lastOfCaller.delete(callerId);
  }
}
