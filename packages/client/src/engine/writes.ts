import { takesBound, withBound } from '../backends/netbox/rest/id-bounds.js';
import { idOf } from '../base/records.js';
import { typesToWatch } from '../plan/moments.js';
import type { Matches } from '../plan/parts.js';
import { bare, changed, type Query, queryOf, withIds } from '../query/query.js';
import type { Executor } from './executor.js';
import { standIns } from './stand-in.js';

/*
 * A join takes several requests, and NetBox has no snapshot that spans them. These are the guards against rows that are
 * added or deleted in between.
 */

const MOST_PASSES = 3;

/** A list's length and its newest id. An add raises the id, and without one a delete lowers the length. */
export interface Mark {
  readonly count: number;
  readonly newest: number;
}

export async function markOf(executor: Executor, query: Query): Promise<Mark> {
  if (standIns.has(executor.session)) return { count: await executor.count(query), newest: Infinity };
  const { count, rows } = await executor.page(changed(bare(query), { ordering: ['-id'] }), { limit: 1 });
  return { count, newest: rows[0] ? idOf(rows[0]) : 0 };
}

export function isSameMark(a: Mark, b: Mark | undefined): boolean {
  return a.count === b?.count && a.newest === b.newest;
}

/** The matches among the rows that exist before `select` begins. Its steps cannot have judged a later one. */
export async function amongExisting(
  executor: Executor,
  query: Query,
  select: () => Promise<Matches>,
): Promise<Matches> {
  if (standIns.has(executor.session)) return select();
  const { newest } = await markOf(executor, queryOf(query.type));
  const { queries, keeps } = await select();
  if (!queries.every((each) => takesBound(each, 'id__lte')))
    return { queries, keeps: (id) => id <= newest && (keeps?.(id) ?? true) };
  return { queries: queries.map((each) => changed(each, { terms: withBound(each.terms, 'id__lte', newest) })), keeps };
}

/** Runs the steps again if a write fell among them. While writes go on, it keeps the rows that every pass agrees on. */
export async function undisturbed(executor: Executor, query: Query, select: () => Promise<Matches>): Promise<Matches> {
  const watched = standIns.has(executor.session) ? [] : typesToWatch(bare(query));
  if (watched.length === 0) return select();
  const look = (): Promise<Mark[]> => Promise.all(watched.map((type) => markOf(executor, queryOf(type))));
  let agreed: ReadonlySet<number> | undefined;
  for (let pass = 0, before = await look(); pass < MOST_PASSES; pass++) {
    const matches = await select();
    const after = await look();
    if (after.every((mark, at) => isSameMark(mark, before[at]))) return matches;
    const earlier = agreed;
    agreed = new Set((await executor.idsIn(matches)).filter((id) => earlier?.has(id) ?? true));
    before = after;
  }
  return { queries: [withIds(query, agreed ?? [])] };
}

/** Which of the ids that a read of `query` gave are still there. One count tells that none has gone. */
export async function stillThere(executor: Executor, query: Query, ids: readonly number[]): Promise<Set<number>> {
  if (ids.length === 0 || standIns.has(executor.session)) return new Set(ids);
  const newest = ids.reduce((a, b) => Math.max(a, b));
  const asRead = changed(query, { terms: withBound(query.terms, 'id__lte', newest) });
  const isWhole = takesBound(query, 'id__lte') && (await executor.count(asRead)) === ids.length;
  return new Set(isWhole ? ids : await executor.ids(withIds(query, ids)));
}
