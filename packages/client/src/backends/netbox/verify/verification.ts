import type { Text } from '@netbox-ts/catalog';
import type { Verification } from '../../../engine/backend.js';
import { valueWarnings } from '../../../query/filters/warnings.js';
import { everyQuery, matchesNothing, type Query, queryOf } from '../../../query/query.js';
import { mayMeetRareFault } from '../../common/rare-faults.js';
import { amend, amendmentNeeds } from '../amend/amend.js';
import type { Executor } from '../session.js';
import { noteWarnings } from './notes.js';
import { verifyReferences } from './references.js';

export const VERIFICATION: Verification = {
  customFields: async (executor: Executor, keys) => (await import('../on-demand.js')).customFieldsFor(executor, keys),
  customNames: async (executor: Executor, type) => (await import('../on-demand.js')).customFieldNames(executor, type),
  async confirm(executor: Executor, query) {
    const asksConnected = [...everyQuery(query)].some(({ terms }) =>
      terms.some(({ rule }) => rule.key === 'connected'),
    );
    if (!asksConnected && !mayMeetRareFault(query)) return query;
    const { withRemedies, OWN_CHECKS } = await import('../on-demand.js');
    return withRemedies(executor, query, OWN_CHECKS);
  },
  explain: async (executor: Executor, ...failed) =>
    (await import('../on-demand.js')).explainRejection(executor, ...failed),
  review,
  needs: amendmentNeeds,
  amend,
  confirmContainers: async (executor: Executor, ...asked) =>
    (await import('../on-demand.js')).confirmContainers(executor, ...asked),
};

/** Refuses a read that names something which does not exist, at any depth, and gives its warnings. */
async function review(executor: Executor, query: Query, isEmpty: boolean): Promise<Text[]> {
  const queries = [...everyQuery(query)].filter((each) => !matchesNothing(each));
  const found = await Promise.all([
    ...queries.map((each) => noteWarnings(executor, each, isEmpty)),
    // A nested condition that matches nothing does not show in the answer, so its names are always looked up.
    ...queries.map((each) => verifyReferences(executor, each, isEmpty || each !== query)),
    ...queries.map((each) => (!isEmpty && each !== query ? nestedHints(executor, each) : [])),
  ]);
  return found.flat();
}

/** The likely causes of an empty answer, for each nested term that matches nothing by itself. */
async function nestedHints(executor: Executor, { type, terms }: Query): Promise<Text[]> {
  const doubtful = terms.filter(
    (term) => valueWarnings(type, term, true).length > valueWarnings(type, term, false).length,
  );
  const counts = await Promise.all(doubtful.map((term) => executor.count(queryOf(type, { terms: [term] }))));
  return doubtful.flatMap((term, at) => (counts[at] === 0 ? valueWarnings(type, term, true) : []));
}
