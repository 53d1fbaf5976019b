import { isDeleted } from '../backends/netbox/rest/deleted-ids.js';
import { restSource } from '../backends/netbox/rest/source.js';
import { routedRows } from '../backends/netbox/route/rows.js';
import type { Session } from '../backends/netbox/session.js';
import { explainRejection } from '../backends/netbox/verify/rejections.js';
import { refuse } from '../base/options.js';
import { mergeById } from '../base/paging/merge.js';
import { collect, idOf, type Row } from '../base/records.js';
import { type OnWarning, oncePerWarning } from '../base/warnings.js';
import { PAGE_SIZE } from '../http/lists.js';
import type { Transport } from '../http/types.js';
import { typesToWatch } from '../plan/moments.js';
import { areInOrder, type Matches, mustReadById, planParts, recountedOrder } from '../plan/parts.js';
import { sum } from '../plan/split.js';
import { type Limits, limitIssue } from '../query/limits.js';
import { bare, both, changed, idDirection, type Query, withIds } from '../query/query.js';
import { inOrderOf, sliceOfIds } from './order.js';
import { rowsWithNone } from './related-rows.js';
import { select } from './select.js';
import { type CountedRows, DEFAULT_LIMIT, type GeneralSource, type Slice } from './source.js';
import { standIns } from './stand-in.js';
import { isSameMark, markOf, undisturbed } from './writes.js';

/** How far a whole read has come. */
export interface Progress {
  /** The rows so far. */
  rows: number;
  /** The rows expected. It can change during the read, and equals `rows` in the last report. */
  total: number;
}

/** How a whole read runs. */
export interface WholeReadOptions {
  /** The most rows in one request; the server may allow fewer. Default: 1,000. */
  pageSize?: number | undefined;
  /** Called after each page. */
  onProgress?: ((progress: Progress) => void) | undefined;
}

/** For a read that can have joins. */
export interface StepOption {
  /** Told the number of rows in each page that a join's steps read. They come before `onProgress`, which leaves them out. */
  onStep?: ((rows: number) => void) | undefined;
}

/** The rows that a merge holds among all its lists, unless that would make their pages tiny. */
const ROWS_IN_A_MERGE = 20_000;
const SMALLEST_PAGE = 100;

/** What a call has used of its limits. A call with two executors gives both the same. */
export interface Spent {
  rows: number;
  requests: number;
}

export interface ExecutorOptions extends StepOption {
  spent?: Spent | undefined;
  onWarning?: OnWarning | undefined;
  signal?: AbortSignal | undefined;
  limits?: Limits | undefined;
  /** The caller does not keep the rows, so a source must not hold them all either. */
  streams?: boolean | undefined;
}

/** Runs the queries of one call: the caller's own, the steps of its joins, and the side reads that check it. */
export class Executor {
  readonly transport: Transport;
  readonly signal: AbortSignal | undefined;
  readonly limits: Limits;
  /** Adds a warning to the call's, unless it has that one already. */
  readonly warn: OnWarning;
  readonly #own: Transport;
  readonly #rest: GeneralSource;
  readonly #streams: boolean;
  readonly #spent: Spent;
  readonly #onStep: StepOption['onStep'];

  constructor(
    readonly session: Session,
    {
      signal,
      limits = session.limits,
      streams = false,
      spent = { rows: 0, requests: 0 },
      onStep,
      onWarning = () => {},
    }: ExecutorOptions = {},
  ) {
    this.transport = session.transport;
    this.signal = signal;
    this.limits = limits;
    this.warn = oncePerWarning(onWarning);
    this.#streams = streams;
    this.#spent = spent;
    this.#onStep = onStep;
    this.#own = this.#counted(session.transport);
    this.#rest = standIns.get(session)?.source ?? restSource(this.#own);
  }

  async page(query: Query, slice: Slice): Promise<CountedRows> {
    const matches = await this.#select(query);
    const { parts, addsUp } = planParts(matches, this.room(query));
    const [only] = parts;
    if (!only) return { count: 0, rows: [] };
    if (parts.length === 1 && addsUp && !recountedOrder(query)) {
      const page = await this.#rest.page(only, slice, this.signal).catch(this.#explained(only));
      // A plugin's filter can repeat rows without our knowing.
      if (new Set(page.rows.map(({ id }, index) => id ?? index.toString())).size === page.rows.length) return page;
    }
    const { limit = DEFAULT_LIMIT, offset = 0 } = slice;
    const uncounted = parts.length === 1 ? { ...matches, keeps: matches.keeps ?? (() => true) } : matches;
    const { count, ids } = await sliceOfIds(this, query, uncounted, offset + limit);
    const rows = await this.#rowsWithIds(query, ids.slice(offset));
    return { count: count - (ids.slice(offset).length - rows.length), rows };
  }

  async count(whole: Query): Promise<number> {
    const query = bare(whole);
    const [join] = query.joins;
    if (query.joins.length === 1 && join?.is === 'not' && typesToWatch(query).length === 0) {
      const base = changed(query, { joins: [] });
      const before = await markOf(this, base);
      const excluded = await this.count(both(base, join.query));
      if (isSameMark(before, await markOf(this, base))) return Math.max(before.count - excluded, 0);
    }
    const matches = await this.#select(query);
    const { parts, addsUp } = planParts(matches, this.room(query));
    if (!addsUp) return (await this.idsIn(matches)).length;
    const pages = parts.map((part) => this.#rest.page(part, { limit: 1 }, this.signal).catch(this.#explained(part)));
    return sum((await Promise.all(pages)).map(({ count }) => count));
  }

  byId(query: Query, id: string): Promise<Row> {
    return this.#rest.byId(query, id, this.signal);
  }

  /** Every row, once, in pages and in the query's order. */
  async *rows(query: Query, options: WholeReadOptions = {}): AsyncGenerator<Row[]> {
    yield* this.#rowsIn(query, await this.#select(query), options, true);
  }

  /** Every row, once, in whatever order is fastest. */
  async *rowsInAnyOrder(query: Query, options: WholeReadOptions = {}): AsyncGenerator<Row[]> {
    yield* this.#rowsIn(query, await this.#select(query), options, false);
  }

  /** Every row, in the query's order. With all rows at hand, ids can be sorted at the end instead of merged on the way. */
  async all(query: Query, options?: WholeReadOptions): Promise<Row[]> {
    // Progress would count the rows that are dropped afterwards.
    const early = options?.onProgress ? undefined : await rowsWithNone(this, query);
    if (early) return early;
    const direction = query.type.fields.has('id') ? idDirection(query) : undefined;
    if (!direction) return collect(this.rows(query, options));
    return (await collect(this.rowsInAnyOrder(query, options))).sort((a, b) => direction * (idOf(a) - idOf(b)));
  }

  /** The rows of one step of a join, which has a limit of its own since they stay in memory. */
  async step(query: Query): Promise<Row[]> {
    this.signal?.throwIfAborted();
    return collect(this.#rowsIn(query, await select(this, query), this.#asStep(query), false));
  }

  async ids(query: Query): Promise<number[]> {
    return (await this.step(bare(query))).map(idOf);
  }

  async idsIn({ queries, keeps }: Matches): Promise<number[]> {
    const [first] = queries;
    if (!first) return [];
    const rows = this.#rowsIn(
      first,
      { queries: queries.map((query) => bare(query)), keeps },
      this.#asStep(first),
      false,
    );
    return (await collect(rows)).map(idOf);
  }

  /** Whether the call has learnt that a row which it read is gone. */
  isDeleted({ type }: Query, id: number): boolean {
    return isDeleted(this.#own, type, id);
  }

  /** How many bytes one request has left for the query's terms. */
  room(query: Query): number {
    return this.#rest.room(query);
  }

  async #select(query: Query): Promise<Matches> {
    this.signal?.throwIfAborted();
    if (mustReadById(query)) return { queries: [withIds(query, await this.idsIn(await this.#select(bare(query))))] };
    return undisturbed(this, query, () => select(this, query));
  }

  async *#rowsIn(query: Query, matches: Matches, options: WholeReadOptions, inOrder: boolean): AsyncGenerator<Row[]> {
    const { pageSize = PAGE_SIZE, onProgress } = options;
    const { keeps } = matches;
    const { parts, addsUp } = planParts(matches, this.room(matches.queries[0] ?? query));
    const direction = idDirection(query);
    const progress = { rows: 0, total: 0 };
    const read = (some: readonly Query[], size: number): AsyncGenerator<Row[]> =>
      this.#read(some, size, (expected) => (progress.total += expected));
    // A row can match values in several parts.
    const seen = parts.length > 1 && !addsUp && !inOrder ? new Set<number>() : undefined;
    const isFresh = (row: Row): boolean =>
      (keeps?.(idOf(row)) ?? true) && (!seen || seen.size < seen.add(idOf(row)).size);

    let pages: AsyncIterable<Row[]>;
    if (!inOrder || areInOrder(parts)) pages = read(parts, pageSize);
    else if (direction) {
      const size = Math.min(pageSize, Math.max(Math.floor(ROWS_IN_A_MERGE / parts.length), SMALLEST_PAGE));
      pages = mergeById(
        parts.map((part) => read([part], size)),
        direction,
      );
    } else {
      const ids = await inOrderOf(this, query, await this.idsIn(matches));
      progress.total = ids.length;
      pages = this.#pagesWithIds(query, ids, pageSize);
    }
    for await (const page of pages) {
      const fresh = page.filter(isFresh);
      progress.rows += fresh.length;
      progress.total = Math.max(progress.total - (page.length - fresh.length), progress.rows);
      if (fresh.length === 0) continue;
      onProgress?.({ ...progress });
      yield fresh;
    }
    if (progress.rows === 0 || progress.rows !== progress.total)
      onProgress?.({ rows: progress.rows, total: progress.rows });
  }

  /** The one way from plain queries to a source's rows. */
  async *#read(parts: readonly Query[], pageSize: number, expect: (rows: number) => void): AsyncGenerator<Row[]> {
    const read = { parts, pageSize, streams: this.#streams, signal: this.signal };
    try {
      for await (const { rows, expected } of routedRows(this.session, this.#rest, read)) {
        this.#spend(expected);
        expect(expected);
        yield rows;
      }
    } catch (error) {
      await this.#explained(...parts)(error);
    }
  }

  async *#pagesWithIds(query: Query, ids: readonly number[], size: number): AsyncGenerator<Row[]> {
    for (let at = 0; at < ids.length; at += size) yield await this.#rowsWithIds(query, ids.slice(at, at + size));
  }

  /** The rows in the order of `ids`. One that has been deleted since is left out. */
  async #rowsWithIds(query: Query, ids: readonly number[]): Promise<Row[]> {
    const rows =
      query.fields?.join() === 'id'
        ? ids.map((id) => ({ id }))
        : await this.all(changed(withIds(query, ids), { ordering: [] }));
    const byId = new Map(rows.map((row) => [row.id, row]));
    return ids.map((id) => byId.get(id)).filter((row) => row !== undefined);
  }

  /** A read's first page tells how many rows will follow, so a read past the limit stops there. */
  #spend(rows: number): void {
    this.#spent.rows += rows;
    if (this.#spent.rows <= this.limits.maxRows) return;
    refuse('The read', [
      limitIssue('maxRows', `It needs at least ${this.#spent.rows} rows`, this.limits, 'Narrow it with filters'),
    ]);
  }

  #counted(transport: Transport): Transport {
    const get: Transport['get'] = async (...request) => {
      if (++this.#spent.requests > this.limits.maxRequests) {
        refuse('The read', [
          limitIssue('maxRequests', 'It needs too many requests', this.limits, 'Give fewer branches or values'),
        ]);
      }
      return transport.get(...request);
    };
    return { ...transport, get };
  }

  #asStep({ type }: Query): WholeReadOptions {
    let told = 0;
    return {
      onProgress: ({ rows, total }) => {
        if (rows > told) this.#onStep?.(rows - told);
        told = rows;
        if (total <= this.limits.maxJoinRows) return;
        refuse('The read', [
          limitIssue(
            'maxJoinRows',
            `One of its steps matches ${total} rows of ${type.label}`,
            this.limits,
            'Narrow that condition',
          ),
        ]);
      },
    };
  }

  #explained(...queries: readonly Query[]): (error: unknown) => Promise<never> {
    return async (error) => {
      throw await explainRejection(error, this, queries);
    };
  }
}
