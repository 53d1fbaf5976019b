import type { Data } from '../../../common/graphql/answer.js';

/** Rows as one request gave them. */
export interface Page {
  readonly rows: Data[];
  readonly ids: readonly string[];
  readonly milliseconds: number;
}

/** One root list, which can be asked for a page or, without `pagination`, for all of it. */
export interface PagedList {
  fetch(pagination?: { limit: number; offset?: number; start?: number }): Promise<Page>;
  /** The caller's choice of rows per request. */
  readonly pageSize: number | undefined;
  /** The most rows that one request may ask for. */
  readonly maxRows: number;
  /** How many requests to keep under way. */
  readonly ahead: number;
}

export const FIRST_PAGE = 1000;
