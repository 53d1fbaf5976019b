import type { Text } from '@netbox-ts/catalog';
import { everyQuery, matchesNothing, type Query } from '../../../query/query.js';
import type { Executor } from '../session.js';
import { noteWarnings } from './notes.js';
import { verifyReferences } from './references.js';

/** Refuses a read that names something which does not exist, at any depth, and gives its warnings. */
export async function reviewFilters(executor: Executor, query: Query, isEmpty: boolean): Promise<Text[]> {
  const queries = [...everyQuery(query)].filter((each) => !matchesNothing(each));
  const found = await Promise.all([
    ...queries.map((each) => noteWarnings(executor, each)),
    // A nested condition that matches nothing does not show in the answer, so its names are always looked up.
    ...queries.map((each) => verifyReferences(executor, each, isEmpty || each !== query)),
  ]);
  return found.flat();
}
