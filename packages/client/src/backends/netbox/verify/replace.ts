import { changed, type Join, type Query, queryOf, type Term } from '../../../query/query.js';
import type { Executor } from '../session.js';
import { truePlace } from './places.js';
import { byValues } from './unset-values.js';

/**
 * The query with a true condition in place of each that NetBox would answer wrongly, as side reads show. `around` are
 * terms that the rows must meet anyway, and `isExcluded` says that the query's rows will be left out of the answer.
 */
export async function replaceMisread(
  executor: Executor,
  query: Query,
  around: readonly Term[] = [],
  isExcluded = false,
): Promise<Query> {
  const { type, terms, joins, include } = query;
  const goesByPath = ({ rule }: Term): boolean => rule.key === 'connected' && type.fields.has('connected_endpoints');
  const isSure = (term: Term): boolean => !term.rule.readsValues && !term.rule.copiedFrom && !goesByPath(term);
  const sure = [...around, ...terms.filter(isSure)];
  const within = (inner: Query, flips = false): Promise<Query> =>
    replaceMisread(executor, inner, sure, isExcluded !== flips);

  async function ofJoin(join: Join): Promise<Join> {
    if (join.is === 'or') return { ...join, branches: await Promise.all(join.branches.map((each) => within(each))) };
    if (join.is !== 'related') return { ...join, query: await within(join.query, join.is === 'not') };
    const related = { ...join, far: await replaceMisread(executor, join.far, [], isExcluded) };
    const placed = await truePlace(executor, type, related);
    return placed ? { is: 'and', query: placed } : related;
  }
  async function ofTerm(term: Term): Promise<Query | undefined> {
    const among = queryOf(type, { terms: sure });
    if (term.rule.readsValues) return byValues(executor, among, term, isExcluded);
    if (goesByPath(term)) return (await import('../on-demand.js')).trueConnected(executor, among, term);
    return truePlace(executor, type, term);
  }
  const ofInclude = async ({ relation, targets }: Query['include'][number]): Promise<Query['include'][number]> => ({
    relation,
    targets: await Promise.all(
      targets.map(async (each) => ({ ...each, query: await replaceMisread(executor, each.query) })),
    ),
  });

  const [replaced, joined, included] = await Promise.all([
    Promise.all(terms.map(ofTerm)),
    Promise.all(joins.map(ofJoin)),
    Promise.all(include.map(ofInclude)),
  ]);
  return changed(query, {
    terms: terms.filter((_term, at) => !replaced[at]),
    joins: [...joined, ...replaced.flatMap((each): Join[] => (each ? [{ is: 'and', query: each }] : []))],
    include: included,
  });
}
