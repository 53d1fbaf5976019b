import { advice, orRaise } from '@netbox-ts/catalog';
import type { Rule } from '@netbox-ts/catalog/graphql-quirks';
import type { Issue } from '../../../../base/netbox-error.js';
import { isRecord } from '../../../../base/records.js';
import type { Selected } from '../document/selection.js';
import { type Condition, isModelFilter, modelName } from '../filters/condition.js';
import { repeatsRows } from '../filters/repeats.js';
import { isNegated, ownKeys } from '../filters/tree.js';
import type { Limits } from '../limits.js';
import { type Finding, finding, type Quirks } from '../quirks.js';
import { placeOf } from '../refusal.js';

export function paginationOf({ args }: Selected): Readonly<Record<string, unknown>> | undefined {
  return isRecord(args.pagination) ? args.pagination : undefined;
}

/** The rows that the caller asks for: a null or negative limit, like none, means all. */
export function rowsAsked(list: Selected): number {
  const limit = paginationOf(list)?.limit;
  return typeof limit === 'number' && limit >= 0 ? limit : Number.POSITIVE_INFINITY;
}

/** How a quirk names a list. */
export function subjectOf({ parentType, field, type }: Selected, detail: string = type.name): string {
  return `${parentType.name}.${field.name}: ${detail}`;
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
  const findings = Object.entries(met).flatMap(([rule, isMet]) => {
    const quirk = isMet && quirks.rule(rule as Rule, subjectOf(list));
    return quirk ? [finding(quirk, list.path, list.nodes[0])] : [];
  });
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

export function rowLimitIssues(list: Selected, { maxRows, clampRows }: Limits): Issue[] {
  const asked = rowsAsked(list);
  if (clampRows || asked <= maxRows || !Number.isFinite(asked)) return [];
  const reason = `${list.path} asks for ${asked} rows, and the limit is ${maxRows}.`;
  return [
    {
      key: 'maxRows',
      reason,
      fix: advice`Ask for fewer${orRaise('maxRows', 'the limit')}.`,
      ...placeOf(list.nodes[0]),
    },
  ];
}
