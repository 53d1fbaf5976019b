import { filterOf, type TypeModel } from '@netbox-ts/catalog';
import type { Id } from '../base/records.js';
import { sharedKeys } from '../query/filters/collisions.js';
import { bare, both, changed, type Query, type Related, rawTerm, type Term } from '../query/query.js';
import { joinsToMany, typesToWatch } from './moments.js';
import type { Matches } from './parts.js';
import { type Conjunction, queryFrom, simplify } from './simplify.js';
import { bytesOf, sum } from './split.js';

/** A way to find which of the near rows meet one condition. */
export type Step =
  /** Read the ids of a query. */
  | { readonly by: 'ids'; readonly query: Query }
  /**
   * `filter`: hand the far ids to the server's filter for the link. `links`: read the near rows' links, and look them up
   * among the far ids. `anyLink`: read the near rows' links, and keep those that are set. `holders`: read the far rows,
   * which name the near ones.
   */
  | { readonly by: 'filter' | 'links' | 'anyLink' | 'holders'; readonly join: Related };

/**
 * The next round of work on a query's joins. A round's steps run side by side, and what they find narrows `rest`, which
 * is planned in turn. What is left at the end is plain queries, so the server still decides what each filter matches.
 */
export type Plan = {
  /** The steps judge only the rows that exist when they start, so a later row must stay out of the answer. */
  readonly judgesEarly: boolean;
} & (
  | { readonly is: 'read'; readonly matches: Matches }
  | { readonly is: 'keep' | 'leaveOut'; readonly near: Query; readonly steps: readonly Step[]; readonly rest: Query }
  | { readonly is: 'union'; readonly base: Query; readonly branches: readonly Query[] }
);

export function planOf(query: Query, room: number): Plan {
  const parts = simplify(query, room);
  const { base, apart, related, alternatives, excluded } = parts;
  const near = bare(base);
  const judgesEarly =
    excluded.length > 0 ||
    related.some(({ relation, far }) => relation.direction === 'forward' && joinsToMany(far).length > 0);
  const round = (is: 'keep' | 'leaveOut', steps: Step[], left: Partial<Conjunction>): Plan => {
    return { is, judgesEarly, near, steps, rest: queryFrom({ ...parts, ...left }) };
  };

  if (parts.wheres.length > 0) {
    // The executor judges them as it reads, so their ids stand for the whole condition.
    const rest = changed(query, { terms: [], joins: [] });
    return { is: 'keep', judgesEarly: false, near, steps: [idsOf(bare(queryFrom(parts)))], rest };
  }
  const byFilter = related.filter((join) => takesOwnFilter(query.type, join));
  if (byFilter.length > 0) {
    const steps = byFilter.map((join): Step => ({ by: 'filter', join }));
    return round('keep', steps, { related: related.filter((join) => !byFilter.includes(join)) });
  }
  if (apart.length > 0 || related.length > 0) {
    const steps = [...apart.map((term) => idsOf(withTerm(near, term))), ...related.map(stepThrough)];
    return round('keep', steps, { apart: [], related: [] });
  }
  if (excluded.length > 0) {
    const steps = excluded.map((inner) => {
      // A `none` needs no second read of the near side, as any other negated condition does.
      const some = soleSome(inner);
      return some ? stepThrough(some) : idsOf(both(near, inner));
    });
    return round('leaveOut', steps, { excluded: [] });
  }
  const [branches, ...further] = alternatives;
  if (!branches) return { is: 'read', judgesEarly, matches: withOneLongList(base, room) };
  if (further.length === 0) return { is: 'union', judgesEarly, base, branches };
  // Only one OR stays a union of reads, since several would multiply.
  const steps = further.map((others) => idsOf(changed(near, { joins: [{ is: 'or', branches: others }] })));
  return round('keep', steps, { alternatives: [branches] });
}

/**
 * The joins of a narrow query that has only `none`s. Its rows can be read first, so that they need not be read once for
 * their ids and again for their fields.
 */
export function nonesAfterRows(query: Query): Related[] | undefined {
  if (query.joins.length === 0 || query.terms.length === 0 || typesToWatch(query).length > 0) return undefined;
  const joins = query.joins.map((join) => (join.is === 'not' ? soleSome(join.query) : undefined));
  const isFollowed = (join: Related | undefined): join is Related =>
    join?.relation.direction === 'backward' && filterOf(query.type.model, join.link) !== undefined;
  return joins.every(isFollowed) ? joins : undefined;
}

/** The negated condition of a query that has no other join. Its count is then the difference of two counts. */
export function soleNegation(query: Query): Query | undefined {
  const [join, more] = query.joins;
  return !more && join?.is === 'not' && typesToWatch(query).length === 0 ? join.query : undefined;
}

/** The server leaves the ids out where they fit in its URL. Otherwise they are dropped as the rows come. */
export function without({ queries, keeps }: Matches, unwanted: ReadonlySet<Id>, room: number): Matches {
  if (unwanted.size === 0) return { queries, keeps };
  const term = rawTerm('id__n', [...unwanted], 'none');
  const spare = room - bytesOf(term);
  const takesIt = ({ type, terms }: Query): boolean =>
    type.filters.has('id__n') && sum(terms.map(bytesOf)) <= spare && !terms.some(({ rule }) => rule.alone);
  if (spare < room / 2 || !queries.every(takesIt))
    return { queries, keeps: (id) => !unwanted.has(id) && (keeps?.(id) ?? true) };
  return { queries: queries.map((query) => changed(query, { terms: [...query.terms, term] })), keeps };
}

export function takesList({ filters }: TypeModel, key: string): boolean {
  return filters.get(key)?.list === 'any';
}

function takesOwnFilter(type: TypeModel, { relation, link, reach = 'descendants' }: Related): boolean {
  const filter = reach === 'descendants' && !relation.toMany ? filterOf(type.model, link) : undefined;
  return filter !== undefined && filter.finds !== 'wider' && takesList(type, filter.key);
}

function idsOf(query: Query): Step {
  return { by: 'ids', query };
}

function stepThrough(join: Related): Step {
  if (join.reach === 'any') return { by: 'anyLink', join };
  return { by: join.relation.direction === 'forward' ? 'links' : 'holders', join };
}

/** The join of a query that is only `some` on a relation to many rows, as the inside of a `none` is. */
export function soleSome({ terms, joins: [join, more] }: Query): Related | undefined {
  return terms.length === 0 && !more && join?.is === 'related' && join.relation.toMany ? join : undefined;
}

/** The term, narrowed by those of the query that the server can take beside it. */
function withTerm(query: Query, term: Term): Query {
  const others = term.rule.alone ? [] : query.terms.filter((other) => sharedKeys([other, term]).length === 0);
  return changed(query, { terms: [term, ...others] });
}

/** Two long lists would take a request for each pair of their parts, so a list of ids beside another is applied here. */
function withOneLongList(query: Query, room: number): Matches {
  const long = query.terms.filter((term) => bytesOf(term) > room);
  const ids = long.length > 1 ? long.find(({ rule }) => rule.key === 'id') : undefined;
  if (!ids) return { queries: [query] };
  const wanted = new Set(ids.values);
  return {
    queries: [changed(query, { terms: query.terms.filter((term) => term !== ids) })],
    keeps: (id) => wanted.has(String(id)),
  };
}
