import type { TypeModel } from '@netbox-ts/catalog';
import type { Issue } from '../errors/netbox-error.js';
import { checkFilters } from '../filters/check.js';
import { collisionIssues } from '../filters/collisions.js';
import { conditionsOf, type Term } from '../filters/condition.js';
import { checkUnchecked } from '../filters/unchecked.js';
import type { Condition } from './list-read.js';
import { orderingIssues, orderingTerms, selectionIssues } from './selection.js';

/** What a caller asked of a list, in any shape that plain JavaScript allows. */
export interface Question {
  filters?: unknown;
  unchecked?: unknown;
  fields?: unknown;
  brief?: unknown;
  ordering?: unknown;
}

export interface CheckedRead {
  readonly type: TypeModel;
  readonly terms: readonly Term[];
  /** The `cf_*` keys, still to be checked against the instance. */
  readonly custom: readonly string[];
  readonly raw: readonly Condition[];
  readonly ordering: readonly string[];
  readonly issues: readonly Issue[];
}

/** Everything that can be told of a read without asking NetBox. */
export function checkRead(type: TypeModel, { filters, unchecked, fields, brief, ordering }: Question): CheckedRead {
  const { terms, custom, issues } = checkFilters(type, filters);
  const raw = checkUnchecked(unchecked);
  const sort = orderingTerms(ordering);
  return {
    type,
    terms,
    custom,
    raw: raw.conditions,
    ordering: sort as string[],
    issues: [
      ...issues,
      ...raw.issues,
      ...collisionIssues([...terms.flatMap(conditionsOf), ...raw.conditions]),
      ...selectionIssues(type, fields, brief),
      ...orderingIssues(type, sort, brief),
    ],
  };
}

export function matchesNothing(terms: readonly Term[]): boolean {
  return terms.some(({ rule, values }) => rule.list === 'any' && values.length === 0);
}
