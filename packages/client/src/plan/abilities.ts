import type { Id } from '../base/records.js';
import type { Query } from '../query/query.js';

/** What a back end can do. The planner does the rest itself. */
export interface Abilities {
  /** The order in which the server sorts ids. A filter's values hold them as text. */
  compareIds(a: Id, b: Id): number;
  /**
   * The query held to the ids from `from` up to `to`, or nothing where this query cannot be. Only a back end whose new
   * rows get ever higher ids has it.
   */
  boundIds?(query: Query, bounds: { from?: Id | undefined; to: Id }): Query | undefined;
  /** Rows can be added and deleted while a call runs. */
  readonly takesWrites: boolean;
}

/** What the plan of one query is made for. */
export interface Ground extends Abilities {
  /** The bytes that one request has left for the query's terms. */
  readonly room: number;
}
