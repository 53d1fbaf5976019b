import type { Rule } from '@netbox-ts/catalog/graphql-quirks';
import type { Issue } from '../../errors/netbox-error.js';
import type { Selected } from '../document/selection.js';
import type { Limits } from '../limits.js';
import { type Finding, finding, type Quirks } from '../quirks.js';
import { placeOf } from '../refusal.js';
import { isRecord } from '../values.js';

export function paginationOf({ args }: Selected): Readonly<Record<string, unknown>> | undefined {
  return isRecord(args.pagination) ? args.pagination : undefined;
}

/** The rows that the caller asks for: a null or negative limit, like none, means all. */
export function rowsAsked(list: Selected): number {
  const limit = paginationOf(list)?.limit;
  return typeof limit === 'number' && limit >= 0 ? limit : Number.POSITIVE_INFINITY;
}

export function listFindings(list: Selected, repeats: boolean, quirks: Quirks, limits: Limits): Finding[] {
  const pagination = paginationOf(list);
  const offset = typeof pagination?.offset === 'number' ? pagination.offset : 0;
  const getsLimit = list.isRoot && limits.clampRows && Number.isFinite(limits.maxRows);
  const met: Partial<Record<Rule, boolean>> = {
    missingLimit: pagination && pagination.limit === undefined && !getsLimit,
    zeroLimit: pagination?.limit === 0,
    negativeOffset: offset < 0,
    tiedOrder: offset > 0,
    directMembers: true,
    [pagination ? 'repeatedPagedRows' : 'repeatedNestedRows']: repeats && !list.isRoot,
  };
  const subject = `${list.parentType.name}.${list.field.name}: ${list.type.name}`;
  return Object.entries(met).flatMap(([rule, isMet]) => {
    const quirk = isMet && quirks.rule(rule as Rule, subject);
    return quirk ? [finding(quirk, list.path, list.nodes[0])] : [];
  });
}

export function rowLimitIssues(list: Selected, { maxRows, clampRows }: Limits): Issue[] {
  const asked = rowsAsked(list);
  if (clampRows || asked <= maxRows || !Number.isFinite(asked)) return [];
  const reason = `${list.path} asks for ${asked} rows, and the limit is ${maxRows}.`;
  return [{ key: 'maxRows', reason, fix: 'Ask for fewer, or raise the limit.', ...placeOf(list.nodes[0]) }];
}
