import type { Executor } from '../../../engine/executor.js';
import { standIns } from '../../../engine/stand-in.js';
import { treeWarnings, valueWarnings } from '../../../query/filters/warnings.js';
import { everyQuery, matchesNothing, type Query, queryOf } from '../../../query/query.js';
import { noteWarnings } from './notes.js';
import { verifyReferences } from './references.js';

/** Refuses a read that names something which does not exist, at any depth, and gives its warnings if they are wanted. */
export async function review(
  executor: Executor,
  query: Query,
  isEmpty: boolean,
  wantsWarnings: boolean,
): Promise<string[]> {
  const queries = [...everyQuery(query)].filter((each) => !matchesNothing(each));
  // A test's rows are only a few of the world's, so side reads on them would prove nothing.
  const looked = standIns.has(executor.session) ? [] : queries;
  const found = await Promise.all([
    ...looked.map((each) => (wantsWarnings ? noteWarnings(executor, each, isEmpty) : [])),
    // A nested condition that matches nothing does not show in the answer, so its names are always looked up.
    ...looked.map((each) => verifyReferences(executor, each, isEmpty || each !== query)),
    ...looked.map((each) => (wantsWarnings && !isEmpty && each !== query ? nestedHints(executor, each) : [])),
  ]);
  const onValues = queries.flatMap(({ type, terms }) => terms.flatMap((term) => valueWarnings(type, term, isEmpty)));
  return [...found.flat(), ...onValues, ...queries.flatMap(treeWarnings)];
}

/** The likely causes of an empty answer, for each nested term that matches nothing by itself. */
async function nestedHints(executor: Executor, { type, terms }: Query): Promise<string[]> {
  const doubtful = terms.filter(
    (term) => valueWarnings(type, term, true).length > valueWarnings(type, term, false).length,
  );
  const counts = await Promise.all(doubtful.map((term) => executor.count(queryOf(type, { terms: [term] }))));
  return doubtful.flatMap((term, at) => (counts[at] === 0 ? valueWarnings(type, term, true) : []));
}
