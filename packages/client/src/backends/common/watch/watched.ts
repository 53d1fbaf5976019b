import { type Id, idOf, isRecord, type Row } from '../../../base/records.js';
import type { Backend, Executor } from '../../../engine/backend.js';
import { run } from '../../../engine/call.js';
import { executorOf } from '../../../engine/executor.js';
import { getAll } from '../../../methods/lists.js';
import { isRelativeTime } from '../../../query/filters/values/relative-time.js';
import { both, type Query, queryOf, sortField, withIds } from '../../../query/query.js';
import { orderingTerms } from '../../../query/selection.js';

/** The rows that a watch has. */
export interface Held {
  readonly size: number;
  /** Whether the JSON of any of them has this text. */
  mentions(text: string): boolean;
}

/** How a back end tells which rows of one query may have changed. */
export interface Follower<E = Executor> {
  /**
   * Plain JSON for the moment before a whole read. Nothing where only whole reads are right. `recent` is a mark that
   * `since` has just given, which saves asking again.
   */
  mark(executor: E, recent?: unknown): Promise<unknown>;
  since(executor: E, mark: unknown, held: Held): Promise<Found>;
}

export interface Found {
  /** The mark of now, if the earlier one could be followed. */
  readonly mark?: unknown;
  /** The ids to ask about again. Nothing if all rows must be read. */
  readonly ids?: readonly Id[] | undefined;
}

export type Follow = (query: Query, checks: boolean) => Follower<never>;

type Signal = AbortSignal | undefined;

/** The reads of one watch. Their rows always have an id. */
export class Watched {
  readonly #options: Row;
  #follower: Follower | undefined;
  /** The caller's rows have no id. */
  readonly hidesId: boolean;

  constructor(
    private readonly backend: Backend,
    private readonly type: unknown,
    options: Row,
    private readonly following: { follow: Follow | undefined; checks: boolean },
  ) {
    const { fields, omit } = options;
    const lacksId = Array.isArray(fields) && fields.length > 0 && !fields.includes('id');
    const omitsId = Array.isArray(omit) && omit.includes('id');
    this.hidesId = lacksId || omitsId;
    this.#options = {
      ...options,
      ...(lacksId && { fields: [...fields, 'id'] }),
      ...(omitsId && { omit: omit.filter((name) => name !== 'id') }),
    };
  }

  /** The keys of the sort. None for the order of ids. */
  get sortKeys(): string[] {
    const terms = orderingTerms(this.#options.ordering) as string[];
    return (terms[0] ?? 'id') === 'id' ? [] : terms.map(sortField);
  }

  /** Checks the read, and gives the back end's follower of it. */
  async check(signal: Signal): Promise<Follower | undefined> {
    const { follow, checks } = this.following;
    const query = await run(this.backend, this.#call(signal), this.#options, async ({ sent }) => sent);
    // The answer to a relative time changes with the clock.
    this.#follower = hasRelativeTime(this.#options) ? undefined : (follow?.(query, checks) as Follower | undefined);
    return this.#follower;
  }

  /** The mark comes first, so that a write during the read is seen again. */
  async whole(signal: Signal, recent?: unknown): Promise<{ rows: Row[]; mark: unknown }> {
    const follower = this.following.follow && (await this.check(signal));
    const mark = await follower?.mark(executorOf(this.backend, { signal }), recent);
    return { mark, rows: await getAll(this.backend, this.type, { ...this.#options, signal }) };
  }

  async since(mark: unknown, held: Held, signal: Signal): Promise<Found> {
    const found = (await this.#follower?.since(executorOf(this.backend, { signal }), mark, held)) ?? {};
    // Under a limit, a change to one row can bring in or push out any other.
    return found.ids?.length && this.#options.limit !== undefined ? { mark: found.mark } : found;
  }

  /** Those of these rows that match now. */
  among(ids: readonly Id[], signal: Signal): Promise<Row[]> {
    const call = this.#call(signal, { ordering: undefined });
    return run(this.backend, call, this.#options, async ({ executor, sent, complete }) =>
      complete(await executor.all(both(sent, withIds(queryOf(sent.type), ids)))),
    );
  }

  async idsInOrder(signal: Signal): Promise<Id[]> {
    const shape = { fields: ['id'], omit: undefined, brief: undefined, include: undefined };
    return (await getAll(this.backend, this.type, { ...this.#options, ...shape, signal })).map(idOf);
  }

  #call(signal: Signal, other: Row = {}): Parameters<typeof run>[1] {
    return { type: this.type, options: { ...this.#options, ...other, signal } };
  }
}

function hasRelativeTime(value: unknown): boolean {
  return Array.isArray(value) || isRecord(value) ? Object.values(value).some(hasRelativeTime) : isRelativeTime(value);
}
