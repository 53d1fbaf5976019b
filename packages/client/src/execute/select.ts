import { filterOf, type TypeModel } from '@netbox-ts/catalog';
import { idOf } from '../base/records.js';
import type { Matches } from '../plan/plan.js';
import { simplify } from '../plan/simplify.js';
import { bytesOf, sum } from '../plan/split.js';
import { sharedKeys } from '../query/filters/collisions.js';
import { bare, both, changed, type Join, type Query, queryOf, rawTerm, type Term, withIds } from '../query/query.js';
import { linkedIds, linkFields } from '../query/relations.js';
import type { Executor } from './executor.js';
import { linkQuery } from './links.js';

/** Reading the near side first pays off when the far side has more than this many rows, and several times as many. */
const CHEAP_FAR_ROWS = 1000;

/**
 * Works out a query's joins, by reads of ids and set operations on them. What is left is plain queries, so that NetBox
 * still decides what each filter matches.
 */
export async function select(executor: Executor, query: Query): Promise<Matches> {
  const room = executor.room(query);
  const { base, apart, related, alternatives, excluded } = simplify(query, room);
  const rest = (joins: readonly Join[]): Join[] => [
    ...joins,
    ...alternatives.map((branches) => ({ is: 'or', branches }) as const),
    ...excluded.map((inner) => ({ is: 'not', query: inner }) as const),
  ];
  const where = (terms: readonly Term[]): Query => queryOf(query.type, { terms });
  const and = (inner: Query): Join => ({ is: 'and', query: inner });

  // Each step turns some joins into terms, which then narrow the reads of the next step.
  const byFilter = related.filter((join) => takesOwnFilter(query.type, join));
  if (byFilter.length > 0) {
    const terms = await Promise.all(
      byFilter.map(async ({ link, far }) => linkQuery(executor, far.type, link, await executor.ids(far))),
    );
    const others = related.filter((join) => !byFilter.includes(join));
    return select(
      executor,
      changed(base, { joins: rest([...others, ...[...terms, ...apart.map((term) => where([term]))].map(and)]) }),
    );
  }
  if (apart.length > 0 || related.length > 0) {
    const sets = await Promise.all([
      ...apart.map((term) =>
        executor.ids(
          where(
            term.rule.alone ? [term] : [term, ...base.terms.filter((other) => sharedKeys([other, term]).length === 0)],
          ),
        ),
      ),
      ...related.map((join) => nearIds(executor, bare(base), join)),
    ]);
    return select(executor, changed(base, { joins: rest(sets.map((ids) => and(withIds(where([]), ids)))) }));
  }
  if (excluded.length > 0) {
    const sets = await Promise.all(excluded.map((inner) => excludedIds(executor, bare(base), inner)));
    const unwanted = new Set(sets.flat());
    return without(
      await select(executor, changed(base, { joins: rest([]).filter(({ is }) => is === 'or') })),
      unwanted,
      room,
    );
  }
  const [branches, ...further] = alternatives;
  if (!branches) return withOneLongList(base, room);
  if (further.length > 0) {
    // Only one OR stays a union of reads, since several would multiply.
    const sets = await Promise.all(
      further.map((others) => executor.ids(changed(base, { joins: [{ is: 'or', branches: others }] }))),
    );
    return select(
      executor,
      changed(base, { joins: [{ is: 'or', branches }, ...sets.map((ids) => and(withIds(where([]), ids)))] }),
    );
  }
  const each = await Promise.all(
    branches.map(async (branch) => {
      const matches = await select(executor, both(base, branch));
      return matches.keeps ? [withIds(base, await executor.idsIn(matches))] : matches.queries;
    }),
  );
  return { queries: each.flat() };
}

/** A condition on a to-one relation means what NetBox's own id filter means, descendants and all. */
function takesOwnFilter({ model }: TypeModel, { relation, link }: Related): boolean {
  const finds = filterOf(model, link)?.finds;
  return !relation.toMany && (finds === 'exact' || finds === 'tree');
}

/** The ids of the rows that a join keeps, going by the values of the link's field. They may include rows outside `near`. */
async function nearIds(executor: Executor, near: Query, { relation, link, far }: Related): Promise<number[]> {
  if (relation.direction === 'forward') {
    const wanted = new Set(await executor.ids(far));
    const holders = await executor.step(
      bare(both(near, await linkQuery(executor, far.type, link, [...wanted])), ['id', ...linkFields(link)]),
    );
    return holders.filter((row) => linkedIds(row, link).some((id) => wanted.has(id))).map(idOf);
  }
  const isNarrow =
    near.terms.length > 0 && filterOf(near.type.model, link) && (await paysToNarrow(executor, near, far));
  const holders = both(far, await linkQuery(executor, far.type, link, isNarrow ? await executor.ids(near) : undefined));
  return [...new Set((await executor.step(bare(holders, linkFields(link)))).flatMap((row) => linkedIds(row, link)))];
}

async function paysToNarrow(executor: Executor, near: Query, far: Query): Promise<boolean> {
  // Counting a join costs as much as reading it, so only its own terms are counted.
  const [nearCount, farCount] = await Promise.all([executor.count(near), executor.count(changed(far, { joins: [] }))]);
  return farCount > CHEAP_FAR_ROWS && nearCount * 2 < (await executor.count(queryOf(near.type)));
}

/** The rows to leave out. A `none` needs no second read of the near side, as any other negated condition does. */
function excludedIds(executor: Executor, base: Query, inner: Query): Promise<number[]> {
  const [join] = inner.joins;
  const isNone = inner.terms.length === 0 && inner.joins.length === 1 && join?.is === 'related' && join.relation.toMany;
  return isNone ? nearIds(executor, base, join) : executor.ids(both(base, inner));
}

function without({ queries, keeps }: Matches, unwanted: ReadonlySet<number>, room: number): Matches {
  const term = rawTerm('id__n', [...unwanted], 'none');
  const canSend =
    bytesOf(term) <= room / 2 &&
    queries.every(
      (query) =>
        query.type.filters.has('id__n') &&
        bytesOf(term) + sum(query.terms.map(bytesOf)) <= room &&
        !query.terms.some(({ rule }) => rule.alone),
    );
  if (unwanted.size === 0) return { queries, keeps };
  if (canSend) return { queries: queries.map((query) => changed(query, { terms: [...query.terms, term] })), keeps };
  return { queries, keeps: (id) => !unwanted.has(id) && (keeps?.(id) ?? true) };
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

type Related = Extract<Join, { is: 'related' }>;
