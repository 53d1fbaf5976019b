import type { TypeModel } from '@netbox-ts/catalog';
import type { Issue } from '../base/netbox-error.js';
import { checkFilters } from './filters/check.js';
import { collisionIssues } from './filters/collisions.js';
import { checkUnchecked } from './filters/unchecked.js';
import { type Query, queryOf } from './query.js';
import { orderingIssues, orderingTerms, selectionIssues } from './selection.js';

/** The options that describe a read, in any shape that plain JavaScript allows. */
export interface QueryOptions {
  filters?: unknown;
  unchecked?: unknown;
  fields?: unknown;
  brief?: unknown;
  ordering?: unknown;
}

/** Everything that can be told of a read without asking NetBox. The query is of use only if there are no issues. */
export function checkQuery(
  type: TypeModel,
  { filters, unchecked, fields, brief, ordering }: QueryOptions,
): { query: Query; customKeys: string[]; issues: Issue[] } {
  const checked = checkFilters(type, filters);
  const raw = checkUnchecked(unchecked);
  const terms = [...checked.terms, ...raw.terms];
  const sort = orderingTerms(ordering);
  return {
    query: queryOf(type, {
      terms,
      fields: Array.isArray(fields) ? fields : undefined,
      brief: brief === true,
      ordering: sort as string[],
    }),
    customKeys: checked.custom,
    issues: [
      ...checked.issues,
      ...raw.issues,
      ...collisionIssues(terms),
      ...selectionIssues(type, fields, brief),
      ...orderingIssues(type, sort, brief),
    ],
  };
}
