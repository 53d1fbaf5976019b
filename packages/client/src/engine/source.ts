import type { Id, Row } from '../base/records.js';
import type { Query } from '../query/query.js';
import type { Budget } from './budget.js';

/** The rows in a page where the caller names no limit, and the server cannot be left to choose. */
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

/** The call that a source is opened for. */
export interface Opening {
  readonly signal: AbortSignal | undefined;
  /** The source spends a request from it for each that it sends. */
  readonly budget: Budget;
  /** The caller does not keep the rows, so the source must not hold them all either. */
  readonly streams: boolean;
}

/** Answers the plain queries of one call: those without joins. Its rows may have more fields than a query names. */
export interface Source {
  page(query: Query, slice: Slice): Promise<CountedRows>;
  /** Every row of each query, one query after the other. */
  rows(queries: readonly Query[], pageSize: number): AsyncGenerator<Delivery>;
  byId(query: Query, id: string): Promise<Row>;
  /** How many bytes one request has left for the query's terms. */
  room(query: Query): number;
  /** Gives a function that says how `rows` would reach the server, as the end of a sentence. */
  route?(): Promise<(queries: readonly Query[]) => string>;
  /** Whether it has learnt that a row which the call read is gone. */
  isDeleted?(query: Query, id: Id): boolean;
}
