import type { Row } from '../base/records.js';
import type { Query } from '../query/query.js';

/** NetBox's default PAGINATE_COUNT. */
export const DEFAULT_LIMIT = 50;

/** A stretch of a list. Without a limit, the server chooses one. */
export interface Slice {
  readonly limit?: number | undefined;
  readonly offset?: number | undefined;
}

export interface CountedRows {
  /** The rows that match in all. */
  readonly count: number;
  readonly rows: Row[];
}

/** Some rows of a whole read, and how many rows they add to the expected total. */
export interface Delivery {
  readonly rows: Row[];
  readonly expected: number;
}

/** One of NetBox's APIs, as the executor sees it. Its rows may have more fields than the query names. */
export interface Source {
  /** Every row of each query, one query after the other. */
  rows(queries: readonly Query[], pageSize: number, signal: AbortSignal | undefined): AsyncGenerator<Delivery>;
}

/** A source that can answer any query, and can also count. The executor turns to it unless another is cheaper. */
export interface GeneralSource extends Source {
  page(query: Query, slice: Slice, signal: AbortSignal | undefined): Promise<CountedRows>;
  byId(query: Query, id: string, signal: AbortSignal | undefined): Promise<Row>;
  /** How many bytes one request has left for the query's terms, if it is paged. */
  room(query: Query): number;
}
