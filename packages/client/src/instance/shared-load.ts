import { untilAborted } from '../base/abort.js';
import { NetBoxError } from '../base/netbox-error.js';
import type { Transport } from '../http/types.js';

interface Flight<T> {
  result: Promise<T>;
  transport: Transport;
  controller: AbortController;
  waiting: number;
}

/** A fact about the instance that all callers and tokens share. It is loaded once, and a failure is never kept. */
export class SharedLoad<T> {
  #kept: { value: T; until: number } | undefined;
  #flight: Flight<T> | undefined;

  constructor(
    private readonly load: (transport: Transport, signal: AbortSignal) => Promise<T>,
    private readonly lifetime = Number.POSITIVE_INFINITY,
  ) {}

  forget(): void {
    this.#kept = undefined;
  }

  async get(transport: Transport, signal: AbortSignal | undefined): Promise<T> {
    signal?.throwIfAborted();
    if (this.#kept && Date.now() < this.#kept.until) return this.#kept.value;
    if (!this.#flight || this.#flight.controller.signal.aborted) this.#flight = this.#start(transport);
    const flight = this.#flight;
    flight.waiting++;
    try {
      return await untilAborted(flight.result, signal);
    } catch (error) {
      // Another token's failure says nothing of this one, and is not this caller's to see.
      if (flight.transport !== transport && error instanceof NetBoxError) return this.get(transport, signal);
      throw error;
    } finally {
      if (--flight.waiting === 0) flight.controller.abort();
    }
  }

  #start(transport: Transport): Flight<T> {
    const controller = new AbortController();
    const result = this.load(transport, controller.signal)
      .then((value) => {
        this.#kept = { value, until: Date.now() + this.lifetime };
        return value;
      })
      .finally(() => controller.abort());
    return { result, transport, controller, waiting: 0 };
  }
}
