import { refuse } from '../../../base/options.js';
import type { Verification } from '../../../engine/backend.js';
import { everyQuery } from '../../../query/query.js';
import { amend, amendmentNeeds } from '../amend/amend.js';
import type { Executor } from '../session.js';
import { customFieldsFor, droppedRowIssues } from './custom-fields.js';
import { customFieldNames } from './probe.js';
import { replaceMisread } from './replace.js';
import { review } from './review.js';

export const VERIFICATION: Verification = {
  customFields: customFieldsFor,
  customNames: customFieldNames,
  async confirm(executor: Executor, query) {
    const issues = await Promise.all([...everyQuery(query)].map((each) => droppedRowIssues(executor, each)));
    refuse(`This read of ${query.type.label}`, issues.flat());
    return replaceMisread(executor, query);
  },
  explain: async (executor: Executor, ...failed) =>
    (await import('../on-demand.js')).explainRejection(executor, ...failed),
  review,
  needs: amendmentNeeds,
  amend,
};
