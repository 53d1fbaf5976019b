import { setTimeout } from 'node:timers/promises';

/** Less than the 30 s that Kubernetes waits between SIGTERM and SIGKILL. */
const DRAIN_MS = 25_000;

/** The work under way, which a stopping server lets finish. */
export class InFlight {
  readonly #work = new Set<Promise<unknown>>();

  track<T>(work: Promise<T>): Promise<T> {
    const settled: Promise<unknown> = work.catch(() => {}).then(() => this.#work.delete(settled));
    this.#work.add(settled);
    return work;
  }

  /** Resolves when nothing is left, or the time for draining is over. */
  async drain(): Promise<void> {
    const timeUp = setTimeout(DRAIN_MS, 'time up', { ref: false });
    while (this.#work.size > 0) {
      if ((await Promise.race([Promise.all(this.#work), timeUp])) === 'time up') return;
      // The SDK writes an answer a few ticks after its handler returns.
      await setTimeout();
    }
  }
}
