import type { FilterSet, TypeModel } from '@netbox-ts/catalog';
import type { Issue } from '../../base/netbox-error.js';
import { isPlainObject } from '../../base/records.js';
import { show } from '../../base/show.js';
import type { Term } from '../query.js';
import { checkTerm } from './term.js';
import { unknownKey } from './unknown-key.js';

const LONGEST_KEY = 200;
const MOST_KEYS = 500;

export interface CheckedFilters {
  readonly terms: Term[];
  /** The `cf_*` keys, which only the instance can judge. */
  readonly custom: string[];
  readonly issues: Issue[];
}

/** Checks the supplied keys against one type, without I/O. */
export function checkFilters(type: TypeModel, filters: unknown): CheckedFilters {
  const checked: CheckedFilters = { terms: [], custom: [], issues: [] };
  if (filters === undefined) return checked;
  const keys = isPlainObject(filters) ? Object.keys(filters) : undefined;
  if (!keys || keys.length > MOST_KEYS) {
    const reason = keys
      ? `There are ${keys.length} keys, and the limit is ${MOST_KEYS}.`
      : `${show(filters)} is not a plain object.`;
    checked.issues.push({ key: 'filters', reason, fix: "Give an object such as { name: 'x' }, or leave it out." });
    return checked;
  }
  const given = filters as Record<string, unknown>;
  for (const key of keys) {
    const rule = type.filters.get(key);
    if (!rule) {
      if (isCustomKey(type, key)) checked.custom.push(key);
      else checked.issues.push({ key: key.slice(0, LONGEST_KEY), ...unknownKey(type, key.slice(0, LONGEST_KEY)) });
      continue;
    }
    const term = checkTerm(given[key], rule, type);
    if (!('rule' in term)) checked.issues.push({ key, ...term });
    else if (!rule.needs || rule.needs.keys.some((other) => keys.includes(other))) checked.terms.push(term);
    else checked.issues.push({ key, reason: rule.needs.reason, fix: rule.needs.fix });
  }
  return checked;
}

/** The type as it is with the filters of some custom fields. */
export function withFilters(type: TypeModel, sets: readonly FilterSet[]): TypeModel {
  return {
    ...type,
    filters: new Map([type, ...sets].flatMap(({ filters }) => [...filters])),
    refused: new Map([type, ...sets].flatMap(({ refused }) => [...refused])),
    fields: new Map([...type.fields].filter(([name]) => name !== 'custom_fields')),
  };
}

function isCustomKey(type: TypeModel, key: string): boolean {
  return key.length <= LONGEST_KEY && /^cf_\w+$/.test(key) && type.fields.has('custom_fields');
}
