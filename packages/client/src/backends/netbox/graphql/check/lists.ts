import type { Rule } from '@netbox-ts/catalog/graphql-quirks';
import { isRecord } from '../../../../base/records.js';
import type { Selected } from '../../../common/graphql/document/selection.js';
import type { Limits } from '../../../common/graphql/limits.js';
import { type Condition, isModelFilter, modelName } from '../filters/condition.js';
import { isNegated, ownKeys, repeatsRows } from '../filters/tree.js';
import { type Finding, finding, type Quirks, type Words } from '../quirks.js';

export function paginationOf({ args }: Selected): Readonly<Record<string, unknown>> | undefined {
  return isRecord(args.pagination) ? args.pagination : undefined;
}

/** The rows that the caller asks for: a null or negative limit, like none, means all. */
export function rowsAsked(list: Selected): number {
  const limit = paginationOf(list)?.limit;
  return typeof limit === 'number' && limit >= 0 ? limit : Number.POSITIVE_INFINITY;
}

/** How a quirk names a list. */
function subjectOf({ parentType, field, type }: Selected, detail: string = type.name): string {
  return `${parentType.name}.${field.name}: ${detail}`;
}

/** The finding for a field that meets a rule, if this release has that quirk there. */
export function findingsOn(field: Selected, rule: Rule, quirks: Quirks, words?: Words): Finding[] {
  const quirk = quirks.rule(rule, subjectOf(field));
  return quirk ? [finding(quirk, field.path, field.nodes[0], words)] : [];
}

export function listFindings(list: Selected, filter: Condition | undefined, quirks: Quirks, limits: Limits): Finding[] {
  const pagination = paginationOf(list);
  const offset = typeof pagination?.offset === 'number' ? pagination.offset : 0;
  const getsLimit = list.isRoot && limits.clampRows && Number.isFinite(limits.maxRows);
  const met: Partial<Record<Rule, boolean>> = {
    missingLimit: pagination && pagination.limit === undefined && !getsLimit,
    zeroLimit: pagination?.limit === 0,
    negativeOffset: offset < 0,
    tiedOrder: offset > 0,
    directMembers: true,
    [pagination ? 'repeatedPagedRows' : 'repeatedNestedRows']: filter && !list.isRoot && repeatsRows(filter),
    pagedAcrossParents: list.isInList && (offset > 0 || Number.isFinite(rowsAsked(list))),
  };
  const findings = Object.entries(met).flatMap(([rule, isMet]) =>
    isMet ? findingsOn(list, rule as Rule, quirks) : [],
  );
  return [...(filter ? rejoinFindings(list, filter, quirks) : []), ...findings];
}

/** A many-to-many list is tied to its parent by the very join that a filter on the way back uses. */
function rejoinFindings(list: Selected, filter: Condition, quirks: Quirks): Finding[] {
  if (list.type === list.parentType) return [];
  return ownKeys(filter).flatMap((condition) => {
    const { key, type, isToMany, node } = condition;
    const leadsBack = isToMany && isModelFilter(type) && `${modelName(type)}Type` === list.parentType.name;
    const quirk = leadsBack && !isNegated(condition) && quirks.rule('rejoinedParent', subjectOf(list, key));
    return quirk ? [finding(quirk, `${list.path}.filters.${key}`, node, { key })] : [];
  });
}
