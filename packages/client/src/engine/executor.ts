import { mergeById } from '../base/paging/merge.js';
import { collect, type Id, idOf, type Row } from '../base/records.js';
import { type OnWarning, oncePerWarning, type Warn } from '../base/warnings.js';
import type { Ground } from '../plan/abilities.js';
import { PAGE_SIZE, pageSizeInMerge } from '../plan/costs.js';
import { areInOrder, isPlain, type Matches, mustReadById, planParts } from '../plan/parts.js';
import { sum } from '../plan/split.js';
import { judgedPart } from '../plan/where.js';
import { bare, changed, idDirection, type Query, type Sort, withIds } from '../query/query.js';
import type { Backend, Executor, StepOption, WholeReadOptions } from './backend.js';
import { Budget } from './budget.js';
import { Completer } from './complete.js';
import { type CountedRows, DEFAULT_LIMIT, type Opening, type Slice, type Source } from './source.js';

const later = (): Promise<typeof import('./on-demand.js')> => import('./on-demand.js');

export interface ExecutorOptions extends StepOption, Partial<Opening> {
  onWarning?: OnWarning | undefined;
}

export function executorOf<B extends Backend, I extends Id = Id>(
  backend: B,
  options: ExecutorOptions = {},
): Executor<B, I> {
  return new Run(backend, options) as Executor as Executor<B, I>;
}

class Run implements Executor {
  readonly signal: AbortSignal | undefined;
  readonly budget: Budget;
  readonly source: Source;
  readonly warn: Warn;
  readonly #completer = new Completer(this);
  readonly #onStep: StepOption['onStep'];

  constructor(
    readonly backend: Backend,
    { signal, budget = new Budget(backend.limits), streams = false, onStep, onWarning = () => {} }: ExecutorOptions,
  ) {
    this.signal = signal;
    this.budget = budget;
    this.source = backend.source({ signal, budget, streams });
    this.warn = oncePerWarning(onWarning);
    this.#onStep = onStep;
  }

  aside(): Executor {
    return new Run(this.backend, { signal: this.signal, budget: new Budget(this.budget.limits) });
  }

  ground(query: Query): Ground {
    return { ...this.backend.abilities, room: this.source.room(query) };
  }

  async page(query: Query, slice: Slice): Promise<CountedRows> {
    const { limit = DEFAULT_LIMIT, offset = 0 } = slice;
    if (query.sort) {
      const all = await this.#sortedIds(query, query.sort);
      return this.#pageWithIds(query, all.length, all.slice(offset, offset + limit));
    }
    if (judgedPart(query)) {
      const all = await this.ids(query);
      return this.#pageWithIds(
        query,
        all.length,
        (await (await later()).inOrderOf(this, query, all, offset + limit)).slice(offset, offset + limit),
      );
    }
    const matches = await this.#select(query);
    const { parts, addsUp } = planParts(matches, this.ground(query));
    const [only] = parts;
    if (!only) return { count: 0, rows: [] };
    if (parts.length === 1 && addsUp) {
      const page = await this.source.page(only, slice).catch(this.#explained(only));
      // A plugin's filter can repeat rows without our knowing.
      if (new Set(page.rows.map((row) => row.id ?? row)).size === page.rows.length) return page;
    }
    const uncounted = parts.length === 1 ? { ...matches, keeps: matches.keeps ?? (() => true) } : matches;
    const { count, ids } = await (await later()).sliceOfIds(this, query, uncounted, offset + limit);
    return this.#pageWithIds(query, count, ids.slice(offset));
  }

  async count(whole: Query): Promise<number> {
    const query = bare(whole);
    if (judgedPart(query)) {
      let count = 0;
      for await (const rows of this.rowsInAnyOrder(query)) count += rows.length;
      return count;
    }
    const difference = query.joins.length > 0 ? await (await later()).countByNegation(this, query) : undefined;
    if (difference !== undefined) return difference;
    const matches = await this.#select(query);
    const { parts, addsUp } = planParts(matches, this.ground(query));
    if (!addsUp) return (await this.idsIn(matches)).length;
    const pages = parts.map((part) => this.source.page(part, { limit: 1 }).catch(this.#explained(part)));
    return sum((await Promise.all(pages)).map(({ count }) => count));
  }

  rows(query: Query, options: WholeReadOptions = {}): AsyncGenerator<Row[]> {
    return this.#rows(query, options, true);
  }

  rowsInAnyOrder(query: Query, options: WholeReadOptions = {}): AsyncGenerator<Row[]> {
    return this.#rows(query, options, false);
  }

  async all(query: Query, options: WholeReadOptions = {}): Promise<Row[]> {
    if (query.sort && !query.fields) return collect(this.rows(query, options));
    if (query.sort) return (await later()).sortedRows(this, query, query.sort, options);
    const early = query.joins.length > 0 && (await (await later()).rowsWithNone(this, query, options.pageSize));
    if (early) {
      options.onProgress?.({ rows: early.length, total: early.length });
      return early;
    }
    const direction = query.type.fields.has('id') ? idDirection(query) : undefined;
    if (!direction) return collect(this.rows(query, options));
    // With all rows at hand, ids can be sorted at the end instead of merged on the way.
    return (await collect(this.rowsInAnyOrder(query, options))).sort(this.#byId(direction));
  }

  async step(query: Query): Promise<Row[]> {
    this.signal?.throwIfAborted();
    if (query.fields && judgedPart(query)) {
      // Only the rows that are kept stay in memory.
      const { onProgress } = this.#asStep(query);
      return collect(this.rowsInAnyOrder(query, { onProgress: ({ rows }) => onProgress?.({ rows, total: rows }) }));
    }
    const matches = isPlain(query, this.ground(query).room)
      ? { queries: [query] }
      : await (await later()).select(this, query);
    return collect(this.#rowsIn(query, matches, this.#asStep(query), false));
  }

  async ids(query: Query): Promise<Id[]> {
    return (await this.step(bare(query))).map(idOf);
  }

  shown(reading: Query, rows: readonly Row[]): Promise<Row[]> {
    return this.#completer.complete(
      reading,
      rows.map((row) => ({ ...row })),
    );
  }

  async idsIn({ queries, keeps }: Matches): Promise<Id[]> {
    const [first] = queries;
    if (!first) return [];
    const matches = { queries: queries.map((query) => bare(query)), keeps };
    return (await collect(this.#rowsIn(first, matches, this.#asStep(first), false))).map(idOf);
  }

  /** Whole rows are costly, so under a `WHERE` the plan finds their ids first. */
  async *#rows(query: Query, options: WholeReadOptions, inOrder: boolean): AsyncGenerator<Row[]> {
    if (query.sort && inOrder) return yield* this.#rowsInSort(query, query.sort, options);
    const judged = query.fields && judgedPart(query);
    if (judged) yield* (await later()).judgedRows(this, judged, options, inOrder);
    else yield* this.#rowsIn(query, await this.#select(query), options, inOrder);
  }

  async *#rowsInSort(
    query: Query,
    sort: Sort,
    { pageSize = PAGE_SIZE, onProgress }: WholeReadOptions,
  ): AsyncGenerator<Row[]> {
    const ids = await this.#sortedIds(query, sort);
    let count = 0;
    for await (const rows of this.#pagesWithIds(query, ids, pageSize)) {
      count += rows.length;
      onProgress?.({ rows: count, total: ids.length });
      if (rows.length > 0) yield rows;
    }
    if (count !== ids.length || count === 0) onProgress?.({ rows: count, total: count });
  }

  /** Only the ids and the keys are read for this. They stay in memory, as a step's rows do. */
  async #sortedIds(query: Query, sort: Sort): Promise<Id[]> {
    return (await (await later()).sortedRows(this, bare(query), sort, this.#asStep(query))).map(idOf);
  }

  async #select(query: Query): Promise<Matches> {
    this.signal?.throwIfAborted();
    if (mustReadById(query)) return { queries: [withIds(query, await this.idsIn(await this.#select(bare(query))))] };
    return isPlain(query, this.ground(query).room)
      ? { queries: [query] }
      : (await later()).selectUndisturbed(this, query);
  }

  async *#rowsIn(query: Query, matches: Matches, options: WholeReadOptions, inOrder: boolean): AsyncGenerator<Row[]> {
    const { pageSize = PAGE_SIZE, onProgress } = options;
    const { keeps } = matches;
    const ground = this.ground(matches.queries[0] ?? query);
    const { parts, addsUp } = planParts(matches, ground);
    const direction = idDirection(query);
    const progress = { rows: 0, total: 0 };
    const read = (some: readonly Query[], size: number): AsyncGenerator<Row[]> =>
      this.#read(some, size, (expected) => (progress.total += expected));
    // A row can match values in several parts.
    const seen = parts.length > 1 && !addsUp && !inOrder ? new Set<Id>() : undefined;
    const isFresh = (row: Row): boolean =>
      (keeps?.(idOf(row)) ?? true) && (!seen || seen.size < seen.add(idOf(row)).size);

    let pages: AsyncIterable<Row[]>;
    if (!inOrder || areInOrder(parts, ground)) pages = read(parts, pageSize);
    else if (direction) {
      const lists = parts.map((part) => read([part], pageSizeInMerge(pageSize, parts.length)));
      pages = mergeById(lists, this.#byId(direction));
    } else {
      const ids = await (await later()).inOrderOf(this, query, await this.idsIn(matches));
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
    try {
      for await (const { rows, expected } of this.source.rows(parts, pageSize)) {
        this.budget.spendRows(expected);
        expect(expected);
        yield rows;
      }
    } catch (error) {
      await this.#explained(...parts)(error);
    }
  }

  async #pageWithIds(query: Query, count: number, ids: readonly Id[]): Promise<CountedRows> {
    const rows = await this.#rowsWithIds(query, ids);
    return { count: count - (ids.length - rows.length), rows };
  }

  async *#pagesWithIds(query: Query, ids: readonly Id[], size: number): AsyncGenerator<Row[]> {
    for (let at = 0; at < ids.length; at += size) yield await this.#rowsWithIds(query, ids.slice(at, at + size));
  }

  /** The rows in the order of `ids`. One that has been deleted since is left out. */
  async #rowsWithIds(query: Query, ids: readonly Id[]): Promise<Row[]> {
    const rows =
      query.fields?.join() === 'id'
        ? ids.map((id) => ({ id }))
        : await this.all(changed(withIds(query, ids), { ordering: [], sort: undefined }));
    const byId = new Map(rows.map((row) => [row.id, row]));
    return ids.map((id) => byId.get(id)).filter((row) => row !== undefined);
  }

  #byId(direction: 1 | -1): (a: Row, b: Row) => number {
    const { compareIds } = this.backend.abilities;
    return (a, b) => direction * compareIds(idOf(a), idOf(b));
  }

  #asStep({ type }: Query): WholeReadOptions {
    let told = 0;
    return {
      onProgress: ({ rows, total }) => {
        if (rows > told) this.#onStep?.(rows - told);
        told = rows;
        this.budget.holdStep(type.label, total);
      },
    };
  }

  #explained(...queries: readonly Query[]): (error: unknown) => Promise<never> {
    return async (error) => {
      throw (await this.backend.verification?.explain(this, queries, error)) ?? error;
    };
  }
}
