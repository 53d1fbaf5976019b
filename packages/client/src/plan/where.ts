import { changed, type Join, type Query, type Where } from '../query/query.js';

/** A query as the conditions that the client judges, and the rest, which says what rows it must read for that. */
export interface Judged {
  readonly wheres: readonly Where[];
  readonly rest: Query;
}

/** Nothing unless the query has a `WHERE` that every row must meet. */
export function judgedPart(query: Query): Judged | undefined {
  const wheres: Where[] = [];
  const without = (inner: Query): Query =>
    changed(inner, {
      joins: inner.joins.flatMap((join): Join | [] => {
        if (join.is === 'where') wheres.push(join);
        return join.is === 'where' ? [] : join.is === 'and' ? { is: 'and', query: without(join.query) } : join;
      }),
    });
  const rest = query.joins.length > 0 ? without(query) : query;
  return wheres.length > 0 ? { wheres, rest } : undefined;
}
