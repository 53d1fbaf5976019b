import { type Id, idOf } from '../base/records.js';
import { typesToWatch } from '../plan/moments.js';
import type { Matches } from '../plan/parts.js';
import { bare, both, changed, type Query, queryOf, withIds } from '../query/query.js';
import type { Executor } from './backend.js';

/*
 * A join takes several requests, and no snapshot spans them. These are the guards against rows that are added or deleted
 * in between.
 */

const MOST_PASSES = 3;

/** A list's length, and ids that change when a row is added: the newest where ids rise, or else all of them. */
async function markOf(executor: Executor, query: Query): Promise<{ count: number; ids: Id[] }> {
  if (!executor.backend.abilities.boundIds) {
    const ids = await executor.ids(query);
    return { count: ids.length, ids: ids.sort(executor.backend.abilities.compareIds) };
  }
  const { count, rows } = await executor.page(changed(bare(query), { ordering: ['-id'] }), { limit: 1 });
  return { count, ids: rows.map(idOf) };
}

function isSame(before: unknown, after: unknown): boolean {
  return JSON.stringify(before) === JSON.stringify(after);
}

/** The matches among the rows that exist before `select` begins. Its steps cannot have judged a later one. */
export async function amongExisting(
  executor: Executor,
  query: Query,
  select: () => Promise<Matches>,
): Promise<Matches> {
  const { takesWrites, boundIds, compareIds } = executor.backend.abilities;
  if (!takesWrites) return select();
  const { ids } = await markOf(executor, queryOf(query.type));
  const { queries, keeps } = await select();
  const [newest] = ids;
  if (newest === undefined) return { queries: [] };
  const bounded = queries.flatMap((each) => boundIds?.(each, { to: newest }) ?? []);
  if (bounded.length === queries.length) return { queries: bounded, keeps };
  const known = new Set(ids);
  const existed = (id: Id): boolean => (boundIds ? compareIds(id, newest) <= 0 : known.has(id));
  return { queries, keeps: (id) => existed(id) && (keeps?.(id) ?? true) };
}

/** Runs the steps again if a write fell among them. While writes go on, it keeps the rows that every pass agrees on. */
export async function undisturbed(executor: Executor, query: Query, select: () => Promise<Matches>): Promise<Matches> {
  const watched = executor.backend.abilities.takesWrites && query.joins.length > 0 ? typesToWatch(bare(query)) : [];
  if (watched.length === 0) return select();
  const look = (): Promise<unknown> => Promise.all(watched.map((type) => markOf(executor, queryOf(type))));
  let agreed: ReadonlySet<Id> | undefined;
  for (let pass = 0, before = await look(); pass < MOST_PASSES; pass++) {
    const matches = await select();
    const after = await look();
    if (isSame(before, after)) return matches;
    const earlier = agreed;
    agreed = new Set((await executor.idsIn(matches)).filter((id) => earlier?.has(id) ?? true));
    before = after;
  }
  return { queries: [withIds(query, agreed ?? [])] };
}

/** The rows of `base` that do not meet `excluded`, as a difference of counts. Nothing if a write fell between those. */
export async function countWithout(executor: Executor, base: Query, excluded: Query): Promise<number | undefined> {
  const before = await markOf(executor, base);
  const fewer = await executor.count(both(base, excluded));
  return isSame(before, await markOf(executor, base)) ? Math.max(before.count - fewer, 0) : undefined;
}

/** Which of the ids that a read of `query` gave are still there. Where ids rise, one count tells that none has gone. */
export async function stillThere(executor: Executor, query: Query, ids: readonly Id[]): Promise<Set<Id>> {
  const { takesWrites, boundIds, compareIds } = executor.backend.abilities;
  if (ids.length === 0 || !takesWrites) return new Set(ids);
  const asRead = boundIds?.(query, { to: ids.reduce((a, b) => (compareIds(a, b) > 0 ? a : b)) });
  const isWhole = asRead && (await executor.count(asRead)) === ids.length;
  return new Set(isWhole ? ids : await executor.ids(withIds(query, ids)));
}
