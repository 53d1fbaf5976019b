import { collect, type Row } from '../base/records.js';
import { PAGE_SIZE } from '../http/lists.js';
import type { Transport } from '../http/types.js';
import { planPage, planRows } from '../plan/plan.js';
import { changed, inStableOrder, type Query, rawTerm } from '../query/query.js';
import { restSource } from '../sources/rest/source.js';
import type { CountedRows, GeneralSource, Slice } from '../sources/source.js';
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

/** NetBox's default PAGINATE_COUNT. */
const DEFAULT_LIMIT = 50;

/** Runs the queries of one call: the caller's own, and the side reads that check it. */
export class Executor {
  readonly #rest: GeneralSource;

  constructor(
    readonly transport: Transport,
    readonly signal: AbortSignal | undefined,
  ) {
    this.#rest = restSource(transport);
  }

  async page(query: Query, slice: Slice): Promise<CountedRows> {
    const plan = planPage(query);
    if (plan === 'nothing') return { count: 0, rows: [] };
    if (plan === 'ids first') return this.#pageFromIds(query, slice);
    const page = await this.#rest.page(query, slice, this.signal);
    // A plugin's filter can repeat rows without our knowing.
    const repeats = new Set(page.rows.map(({ id }, index) => id ?? index.toString())).size < page.rows.length;
    return repeats ? this.#pageFromIds(query, slice) : page;
  }

  async count(query: Query): Promise<number> {
    return (await this.page(changed(query, { fields: ['id'] }), { limit: 1 })).count;
  }

  byId(query: Query, id: string): Promise<Row> {
    return this.#rest.byId(query, id, this.signal);
  }

  /** Every row, once, in pages. */
  async *rows(query: Query, { pageSize = PAGE_SIZE, onProgress }: WholeReadOptions = {}): AsyncGenerator<Row[]> {
    this.signal?.throwIfAborted();
    const parts = planRows(query, this.#rest.room(query));
    // A row can match values in several parts.
    const seen = parts.length > 1 ? new Set<unknown>() : undefined;
    let rows = 0;
    let expected = 0;
    for await (const delivery of this.#rest.rows(parts, pageSize, this.signal)) {
      const fresh = seen ? delivery.rows.filter(({ id }) => !seen.has(id) && seen.add(id)) : delivery.rows;
      expected += delivery.expected - (delivery.rows.length - fresh.length);
      if (fresh.length === 0) continue;
      rows += fresh.length;
      expected = Math.max(expected, rows);
      onProgress?.({ rows, total: expected });
      yield fresh;
    }
    if (rows === 0 || rows !== expected) onProgress?.({ rows, total: rows });
  }

  all(query: Query): Promise<Row[]> {
    return collect(this.rows(query));
  }

  async #pageFromIds(query: Query, { limit = DEFAULT_LIMIT, offset = 0 }: Slice): Promise<CountedRows> {
    const ids = (await this.all(changed(inStableOrder(query), { fields: ['id'], brief: false }))).map(({ id }) => id);
    const wanted = ids.slice(offset, offset + limit);
    const rows = await this.all(changed(query, { terms: [rawTerm('id', wanted, 'any')], ordering: [] }));
    const byId = new Map(rows.map((row) => [row.id, row]));
    return { count: ids.length, rows: wanted.map((id) => byId.get(id)).filter((row) => row !== undefined) };
  }
}
