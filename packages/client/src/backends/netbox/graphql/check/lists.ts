import { advice, orRaise } from '@netbox-ts/catalog';
import type { Rule } from '@netbox-ts/catalog/graphql-quirks';
import type { Issue } from '../../../../base/netbox-error.js';
import { isRecord } from '../../../../base/records.js';
import { everyField, type Selected } from '../document/selection.js';
import { type Condition, isModelFilter, modelName } from '../filters/condition.js';
import { isNegated, ownKeys, repeatsRows } from '../filters/tree.js';
import type { Limits } from '../limits.js';
import { type Finding, finding, type Quirks, type Words } from '../quirks.js';
import { pastLimit, placeOf } from '../refusal.js';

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

export function rowLimitIssues(list: Selected, { maxRows, clampRows }: Limits): Issue[] {
  const asked = rowsAsked(list);
  if (clampRows || asked <= maxRows || !Number.isFinite(asked)) return [];
  const reason = `${list.path} asks for ${asked} rows, and the limit is ${maxRows}.`;
  const fix = advice`Ask for fewer${orRaise('maxRows', 'the limit')}.`;
  return [{ key: 'maxRows', reason, fix, ...placeOf(list.nodes[0]) }];
}

/** Measures the filters as they will be checked: a variable or a fragment once for each list that uses it. */
export function filterSizeIssues(roots: readonly Selected[], limits: Limits): Issue[] {
  const pending = everyField(roots).flatMap(({ args }) => ('filters' in args ? [args.filters] : []));
  let conditions = 0;
  for (let values = 1; pending.length > 0; values++) {
    const value = pending.pop();
    const parts = typeof value === 'object' && value !== null ? Object.values(value) : [];
    if (!Array.isArray(value)) conditions += parts.length;
    if (conditions > limits.maxConditions) return [pastLimit('maxConditions', limits)];
    if (values + parts.length > limits.maxValues) return [pastLimit('maxValues', limits)];
    for (const part of parts) pending.push(part);
  }
  return [];
}
