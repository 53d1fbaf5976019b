import { checkSignal, untilAborted } from '../../../base/abort.js';
import { checkOptionKeys, integerIssues, refuse, typeIssues } from '../../../base/options.js';
import type { Id, Row } from '../../../base/records.js';
import { within } from '../../../base/shared-load.js';
import type { Delta, PollOptions, RefreshOptions, Watch, WatchState } from '../../../methods/types/watch.js';
import type { WatchedRows } from './rows.js';
import type { Saved } from './state.js';
import type { Found, Watched } from './watched.js';

const DEFAULT_EVERY = 30_000;
/** The longest time that a timer takes. */
const LONGEST_WAIT = 2 ** 31 - 1;

/** All that a refresh replaces, which it does in one step at its end. */
export interface Moment extends Omit<Saved, 'rows'> {
  readonly rows: WatchedRows;
}

export interface Setting {
  readonly watched: Watched;
  readonly wholeEvery: number;
  compareIds(a: Id, b: Id): number;
  stateOf(saved: Saved): WatchState;
}

type Signal = AbortSignal | undefined;

export class RunningWatch implements Watch<Row> {
  readonly #setting: Setting;
  #now: Moment;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(setting: Setting, now: Moment) {
    this.#setting = setting;
    this.#now = now;
  }

  get rows(): readonly Row[] {
    return this.#now.rows.shown;
  }

  state(): WatchState {
    return this.#setting.stateOf({ ...this.#now, rows: this.#now.rows.saved() });
  }

  async refresh(options: RefreshOptions = {}): Promise<Delta<Row>> {
    checkOptionKeys(options, ['whole', 'signal'], 'refresh');
    refuse('refresh', typeIssues('whole', options.whole, 'boolean'));
    const signal = checkSignal(options.signal);
    // Refreshes take turns, so that each change is reported by one of them.
    const earlier = this.#turn;
    const own = untilAborted(earlier, signal).then(async () => {
      const found = options.whole ? {} : await this.#find(signal);
      const { next, delta } = (await this.#inPart(found, signal)) ?? (await this.#whole(found, signal));
      signal?.throwIfAborted();
      this.#now = next;
      return delta;
    });
    this.#turn = Promise.allSettled([earlier, own]).then(() => {});
    return own;
  }

  async *poll(options: PollOptions = {}): AsyncGenerator<Delta<Row>, void, undefined> {
    checkOptionKeys(options, ['every', 'signal'], 'poll');
    const { every = DEFAULT_EVERY, signal } = options;
    refuse('poll', integerIssues('every', every, 1));
    for (;;) {
      const delta = await this.refresh({ signal });
      if (delta.added.length + delta.changed.length + delta.removed.length > 0) yield delta;
      await within(Math.min(every, LONGEST_WAIT), new Promise(() => {}), signal);
    }
  }

  async #find(signal: Signal): Promise<Found> {
    const { rows, mark, wholeAt } = this.#now;
    const age = Date.now() - wholeAt;
    return age >= 0 && age < this.#setting.wholeEvery ? this.#setting.watched.since(mark, rows, signal) : {};
  }

  async #whole({ mark }: Found, signal: Signal): Promise<{ next: Moment; delta: Delta<Row> }> {
    const next = await wholeMoment(this.#setting.watched, this.#now.rows, signal, mark);
    return { next, delta: this.#now.rows.deltaTo(next.rows) };
  }

  /** Reads only the rows that the back end names. Nothing where that is not known to be enough. */
  async #inPart(found: Found, signal: Signal): Promise<{ next: Moment; delta: Delta<Row> } | undefined> {
    const { watched, compareIds } = this.#setting;
    const { rows: held, wholeAt } = this.#now;
    if (!found.ids) return undefined;
    const ids = found.ids.toSorted(compareIds);
    const fresh = ids.length > 0 ? await watched.among(ids, signal) : [];
    const patched = ids.length > 0 ? held.patched(ids, fresh) : held;
    const delta = held.deltaTo(patched, ids);
    const rows = fresh.length > 0 ? await this.#ordered(patched, delta, fresh, signal) : patched;
    return rows && { next: { rows, mark: found.mark, wholeAt }, delta };
  }

  async #ordered(
    rows: WatchedRows,
    delta: Delta<Row>,
    fresh: readonly Row[],
    signal: Signal,
  ): Promise<WatchedRows | undefined> {
    const { watched, compareIds } = this.#setting;
    const keys = watched.sortKeys;
    if (keys.length === 0) return delta.added.length > 0 ? rows.inOrder(rows.ids.sort(compareIds)) : rows;
    // A number's unit, and an included row's name, can change its place without showing in the rows.
    const isPlain = (key: string): boolean => fresh.every((row) => typeof row[key] === 'string');
    const keepsPlace = (key: string): boolean =>
      isPlain(key) && delta.changed.every(({ before, after }) => before[key] === after[key]);
    return delta.added.length === 0 && keys.every(keepsPlace) ? rows : rows.inOrder(await watched.idsInOrder(signal));
  }
}

export async function wholeMoment(
  watched: Watched,
  earlier: WatchedRows,
  signal: Signal,
  recent?: unknown,
): Promise<Moment> {
  const wholeAt = Date.now();
  const { rows, mark } = await watched.whole(signal, recent);
  return { rows: earlier.replacedBy(rows), mark, wholeAt };
}
