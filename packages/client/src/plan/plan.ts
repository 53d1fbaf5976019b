import { matchesNothing, type Query } from '../query/query.js';
import { splitQuery } from './split.js';
/** How to read every row of a query: as the union of these queries, each of which fits in one URL. */
export function planRows(query: Query, room: number): Query[] {
  return matchesNothing(query) ? [] : splitQuery(query, room);
}

/**
 * How to read one page. Where NetBox repeats rows, its counts and offsets are wrong too, so the page is cut from the
 * list of all ids.
 */
export function planPage(query: Query): 'nothing' | 'one request' | 'ids first' {
  if (matchesNothing(query)) return 'nothing';
  return query.terms.some(({ rule }) => rule.repeatsRows) ? 'ids first' : 'one request';
}
