import type { Row } from '../../base/records.js';
import type { Query } from '../../query/query.js';
import type { Executor } from '../executor.js';
import { recount } from '../recount.js';
import { standIns } from '../stand-in.js';

/** A value that NetBox can send wrongly, and how the client corrects it or warns of it. */
export interface Amendment {
  /** The fields that it needs beside those that the query names. */
  needs?(query: Query): readonly string[];
  /** Changes NetBox's rows in place, or calls `executor.warn`. */
  apply(executor: Executor, query: Query, rows: readonly Row[]): Promise<void> | void;
}

const AMENDMENTS: readonly Amendment[] = [{ apply: recount }];

export function amendmentNeeds(query: Query): string[] {
  return AMENDMENTS.flatMap(({ needs }) => needs?.(query) ?? []);
}

export async function amend(executor: Executor, query: Query, rows: readonly Row[]): Promise<void> {
  if (standIns.has(executor.session)) return;
  await Promise.all(AMENDMENTS.map(({ apply }) => apply(executor, query, rows)));
}
