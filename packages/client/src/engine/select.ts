import { joinsToMany } from '../plan/moments.js';
import type { Matches } from '../plan/parts.js';
import { type Conjunction, queryFrom, simplify } from '../plan/simplify.js';
import { bytesOf, sum } from '../plan/split.js';
import { sharedKeys } from '../query/filters/collisions.js';
import { bare, both, changed, type Query, rawTerm, type Term, withIds } from '../query/query.js';
import type { Executor } from './executor.js';
import { byOwnFilter, nearIds, soleSome, takesOwnFilter } from './related-rows.js';
import { amongExisting } from './writes.js';

/**
 * Works out a query's joins, by reads of ids and set operations on them. What is left is plain queries, so that NetBox
 * still decides what each filter matches. Each round turns some joins into terms, which narrow the reads of the next.
 */
export async function select(executor: Executor, query: Query, isBounded = false): Promise<Matches> {
  const room = executor.room(query);
  const parts = simplify(query, room);
  const { base, apart, related, alternatives, excluded } = parts;
  // A row that is added later is in no list of rows to leave out, and its far row may no longer meet the condition.
  const judgesEarly = related.some(
    ({ relation, far }) => relation.direction === 'forward' && joinsToMany(far).length > 0,
  );
  if (!isBounded && (excluded.length > 0 || judgesEarly))
    return amongExisting(executor, query, () => select(executor, query, true));
  const near = bare(base);
  const goOn = (left: Partial<Conjunction>, found: readonly Query[]): Promise<Matches> =>
    select(
      executor,
      found.reduce((all, each) => both(all, each), queryFrom({ ...parts, ...left })),
      isBounded,
    );
  const amongIds = async (ids: Promise<number[]>): Promise<Query> => withIds(near, await ids);

  const toOne = related.filter((join) => takesOwnFilter(query.type, join));
  if (toOne.length > 0) {
    const found = await Promise.all(toOne.map((join) => byOwnFilter(executor, near, join)));
    return goOn({ related: related.filter((join) => !toOne.includes(join)) }, found);
  }
  if (apart.length > 0 || related.length > 0) {
    const sets = [
      ...apart.map((term) => executor.ids(withTerm(near, term))),
      ...related.map((join) => nearIds(executor, near, join)),
    ];
    return goOn({ apart: [], related: [] }, await Promise.all(sets.map(amongIds)));
  }
  if (excluded.length > 0) {
    const unwanted = await Promise.all(excluded.map((inner) => excludedIds(executor, near, inner)));
    return without(await goOn({ excluded: [] }, []), new Set(unwanted.flat()), room);
  }
  const [branches, ...further] = alternatives;
  if (!branches) return withOneLongList(base, room);
  if (further.length > 0) {
    // Only one OR stays a union of reads, since several would multiply.
    const sets = further.map((others) => executor.ids(changed(near, { joins: [{ is: 'or', branches: others }] })));
    return goOn({ alternatives: [branches] }, await Promise.all(sets.map(amongIds)));
  }
  const each = branches.map(async (branch) => {
    const matches = await select(executor, both(base, branch), isBounded);
    return matches.keeps ? [withIds(base, await executor.idsIn(matches))] : matches.queries;
  });
  return { queries: (await Promise.all(each)).flat() };
}

/** The term, narrowed by those of the query that NetBox can take beside it. */
function withTerm(query: Query, term: Term): Query {
  const others = term.rule.alone ? [] : query.terms.filter((other) => sharedKeys([other, term]).length === 0);
  return changed(query, { terms: [term, ...others] });
}

/** The rows to leave out. A `none` needs no second read of the near side, as any other negated condition does. */
function excludedIds(executor: Executor, near: Query, inner: Query): Promise<number[]> {
  const some = soleSome(inner);
  return some ? nearIds(executor, near, some) : executor.ids(both(near, inner));
}

/** NetBox leaves the ids out where they fit in its URL. Otherwise they are dropped as the rows come. */
function without({ queries, keeps }: Matches, unwanted: ReadonlySet<number>, room: number): Matches {
  if (unwanted.size === 0) return { queries, keeps };
  const term = rawTerm('id__n', [...unwanted], 'none');
  const spare = room - bytesOf(term);
  const takesIt = ({ type, terms }: Query): boolean =>
    type.filters.has('id__n') && sum(terms.map(bytesOf)) <= spare && !terms.some(({ rule }) => rule.alone);
  if (spare < room / 2 || !queries.every(takesIt))
    return { queries, keeps: (id) => !unwanted.has(id) && (keeps?.(id) ?? true) };
  return { queries: queries.map((query) => changed(query, { terms: [...query.terms, term] })), keeps };
}

/** Two long lists would take a request for each pair of their parts, so a list of ids beside another is applied here. */
function withOneLongList(query: Query, room: number): Matches {
  const long = query.terms.filter((term) => bytesOf(term) > room);
  const ids = long.length > 1 ? long.find(({ rule }) => rule.key === 'id') : undefined;
  if (!ids) return { queries: [query] };
  const wanted = new Set(ids.values.map(Number));
  return {
    queries: [changed(query, { terms: query.terms.filter((term) => term !== ids) })],
    keeps: (id) => wanted.has(id),
  };
}
