import type { ConditionMatch, ConditionTest } from '@netbox-ts/catalog/graphql-quirks';
import { UNKNOWN } from '../../../common/graphql/values.js';
import { type Finding, finding, type Quirks, type Words } from '../quirks.js';
import type { Condition } from './condition.js';
import * as addresses from './detectors/addresses.js';
import * as customFields from './detectors/custom-fields.js';
import type { Detector, Facts } from './detectors/detector.js';
import * as dropped from './detectors/dropped.js';
import * as logic from './detectors/logic.js';
import * as values from './detectors/values.js';
import { columnOf, isBelow, itemsOf, lineOf } from './tree.js';

const TESTS: Record<ConditionTest, Detector> = { ...dropped, ...logic, ...values, ...addresses, ...customFields };

const BELOW: Record<NonNullable<ConditionMatch['below']>, (ancestor: Condition) => boolean> = {
  relation: ({ role }) => role === 'relation',
  toMany: ({ isToMany }) => isToMany,
  NOT: ({ key }) => key === 'NOT',
};

const LONGEST_SHOWN = 100;

/** The quirks that a list's filter meets. Below a refused condition, nothing more is looked for. */
export function conditionFindings(condition: Condition, list: string, quirks: Quirks, facts: Facts): Finding[] {
  const findings: Finding[] = [];
  for (const quirk of quirks.conditions) {
    const words = matches(quirk.match, condition, facts);
    if (!words) continue;
    const key = [list, ...lineOf(condition).map((step) => step.key)].join('.');
    const own = { key: condition.key, column: columnOf(condition).key, ...words };
    const value = (words.value ?? '').slice(0, LONGEST_SHOWN);
    const found = finding(quirk, key, condition.node, { ...own, value });
    if (quirk.effect === 'refuse') return [found];
    findings.push(found);
  }
  return [...findings, ...condition.children.flatMap((child) => conditionFindings(child, list, quirks, facts))];
}

function matches(match: ConditionMatch, condition: Condition, facts: Facts): Words | undefined {
  const { path, type, within, value, below, test } = match;
  if (path && !path.test(condition.path)) return undefined;
  if (type && !type.test(condition.type.name)) return undefined;
  if (within && !within.test(condition.parent?.type.name ?? '')) return undefined;
  if (below && !isBelow(condition, BELOW[below])) return undefined;
  const item = value && itemsOf(condition).find((each) => each !== UNKNOWN && value.test(String(each)));
  if (value && item === undefined) return undefined;
  const verdict = test ? TESTS[test](condition, facts) : true;
  if (!verdict) return undefined;
  return { ...(value && { value: String(item) }), ...(verdict !== true && verdict) };
}
