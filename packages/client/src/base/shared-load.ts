import { untilAborted } from './abort.js';
import { NetBoxError } from './netbox-error.js';

/** How long a caller waits for a refresh before it goes on with the old value. */
const REFRESH_WAIT = 2000;
/** When a refresh that failed or stalled is tried again. */
const RETRY_AFTER = 60_000;
/** A load counts as stalled once it has taken this share of a waiting caller's time limit. */
const STALLED_SHARE = 1 / 3;
/** A server that is merely slow must not be given the same work again and again. */
const MOST_AT_ONCE = 2;

/** One try at the value, with one caller's rights. */
interface Attempt<T, By> {
  readonly by: By;
  readonly began: number;
  readonly result: Promise<T>;
  hasFailed: boolean;
}

/** The attempts that callers are waiting for. The first to succeed ends them all. */
class Round<T, By> {
  readonly controller = new AbortController();
  latest: Attempt<T, By> | undefined;
  waiting = 0;
  running = 0;
  win!: (value: T) => void;
  readonly won = new Promise<T>((resolve) => {
    this.win = resolve;
  });
}

/**
 * A fact about the instance that all callers and tokens share. It is loaded once, and a failure is never kept.
 * No caller waits for another's load past their own time limit, and an old value serves while a refresh fails.
 */
export class SharedLoad<T, By> {
  #kept: { value: T; until: number } | undefined;
  #round: Round<T, By> | undefined;

  constructor(
    private readonly load: (by: By, signal: AbortSignal) => Promise<T>,
    private readonly lifetime = Number.POSITIVE_INFINITY,
  ) {}

  forget(): void {
    this.#kept = undefined;
  }

  /** `timeout` is how long this caller may wait for a load that another began. */
  async get(by: By, signal: AbortSignal | undefined, timeout = Number.POSITIVE_INFINITY): Promise<T> {
    signal?.throwIfAborted();
    const kept = this.#kept;
    if (kept) return Date.now() < kept.until ? kept.value : this.#refresh(kept, by, signal, timeout);
    if (!this.#round || this.#round.controller.signal.aborted) this.#round = new Round();
    const round = this.#round;
    round.waiting++;
    try {
      if (round.latest) return await this.#join(round, by, signal, timeout);
      return await untilAborted(Promise.race([round.won, this.#attempt(round, by).result]), signal);
    } finally {
      if (--round.waiting === 0) round.controller.abort();
    }
  }

  /** Waits for the attempt under way, and makes a new one if that stalls, or fails for another token. */
  async #join(round: Round<T, By>, by: By, signal: AbortSignal | undefined, timeout: number): Promise<T> {
    const deadline = Date.now() + timeout;
    const stallsAt = ({ began }: Attempt<T, By>): number =>
      round.running < MOST_AT_ONCE ? began + timeout * STALLED_SHARE : deadline;
    while (Date.now() < deadline) {
      const { latest } = round;
      const attempt = latest && !latest.hasFailed && Date.now() < stallsAt(latest) ? latest : this.#attempt(round, by);
      try {
        const wait = Math.min(deadline, stallsAt(attempt)) - Date.now();
        const outcome = await within(wait, Promise.race([round.won, attempt.result]), signal);
        if (outcome) return outcome.value;
      } catch (error) {
        // Another token's failure says nothing of this one, and is not this caller's to see.
        if (attempt.by === by || signal?.aborted) throw error;
      }
    }
    throw new NetBoxError('timeout', `The server did not give its schema or status within ${timeout} ms. Try again.`);
  }

  #attempt(round: Round<T, By>, by: By): Attempt<T, By> {
    const attempt = { by, began: Date.now(), result: this.#load(by, round.controller.signal), hasFailed: false };
    attempt.result.then(round.win, () => {
      attempt.hasFailed = true;
      round.running--;
    });
    round.running++;
    round.latest = attempt;
    return attempt;
  }

  /** The refresh goes on when its caller stops waiting, so that a slow server is still refreshed. */
  async #refresh(
    old: { value: T; until: number },
    by: By,
    signal: AbortSignal | undefined,
    timeout: number,
  ): Promise<T> {
    old.until = Date.now() + RETRY_AFTER;
    const fresh = this.#load(by, new AbortController().signal).catch((error: unknown) => {
      // A bad token must not put off the refresh for the others.
      if (error instanceof NetBoxError && error.code === 'unauthorized') old.until = 0;
      return old.value;
    });
    return ((await within(Math.min(REFRESH_WAIT, timeout * STALLED_SHARE), fresh, signal)) ?? old).value;
  }

  async #load(by: By, signal: AbortSignal): Promise<T> {
    const value = await this.load(by, signal);
    this.#kept = { value, until: Date.now() + this.lifetime };
    return value;
  }
}

/** The value of `work`, or nothing if it takes longer than `milliseconds`. */
export async function within<T>(
  milliseconds: number,
  work: Promise<T>,
  signal?: AbortSignal,
): Promise<{ value: T } | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeUp = new Promise<undefined>((resolve) => {
    if (Number.isFinite(milliseconds)) timer = setTimeout(() => resolve(undefined), milliseconds);
  });
  try {
    return await untilAborted(Promise.race([work.then((value) => ({ value })), timeUp]), signal);
  } finally {
    clearTimeout(timer);
  }
}
