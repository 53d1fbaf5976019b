import { createModel, type FilterRule, isNegated, isSubstring, type Model, splitKey } from '@netbox-ts/catalog';
import { ABSENT, lookupCandidates } from '../candidates.js';
import { type Ids, type Judgement, type Trial, unprovable } from '../finding.js';
import type { Value } from '../oracle.js';
import { rawFailure } from '../raw.js';
import type { Subject } from '../subject.js';

const MOST_TRIES = 6;
const mendedModels = new WeakMap<Model, Model>();

/** NetBox must reject, crash on, ignore or misread each key that we refuse. */
export function refusedKeyTrials(subject: Subject): Trial[] {
  return [...subject.type.refused.keys()].map((key) => ({ name: key, run: () => judge(subject, key) }));
}

async function judge(subject: Subject, key: string): Promise<Judgement> {
  const { base, lookup } = splitKey(key);
  const baseRule = ruleOf(subject, base);
  if (!baseRule) {
    // A key that filters at all cannot keep every row for a value that no row holds.
    const value = lookup === 'empty' ? true : ABSENT.text;
    const failure = await rawFailure(subject, { [key.replace('*', 'x')]: value }, new Set());
    const isDeclared = base in (subject.type.model.catalog.types[subject.type.label]?.filters ?? {});
    const isTelling = failure && (!isDeclared || failure.evidence !== 'rejected');
    return isTelling ? failure : unprovable('the rows do not tell what it should give');
  }
  const rule: FilterRule = { ...baseRule, key, lookup };
  const probe = await subject.probe(baseRule);
  const values = [
    ...lookupCandidates(rule, probe.values).slice(0, MOST_TRIES),
    ...(baseRule.key === 'q' ? [NONE] : []),
  ];
  let rightAnswers = 0;
  for (const value of values) {
    const meant = value === NONE ? new Set() : (probe.predict(rule, value) ?? (await byOpposite(subject, rule, value)));
    const failure = await rawFailure(subject, { [key]: value }, meant);
    if (failure) return failure;
    if (meant && meant.size > 0 && meant.size < probe.all.size) rightAnswers++;
  }
  if (rightAnswers === 0) return unprovable('the rows do not tell what it should give');
  // NetBox compares a list by its first member, which is right for this bound while that is the least.
  if (lookup === 'lt' && subject.type.fields.get(`${base}s`)?.kind === 'list')
    return unprovable('the data has no list that is out of order');
  return { verdict: 'needless', detail: `NetBox answered ${rightAnswers} values right` };
}

const NONE = ABSENT.text as Value;

/** A refused filter has no rule, but the catalog has one for a release that has mended it. */
function ruleOf({ type }: Subject, base: string): FilterRule | undefined {
  const mended = mendedModels.get(type.model) ?? createModel({ ...type.model.catalog, netboxVersion: '99.0' });
  mendedModels.set(type.model, mended);
  return type.filters.get(base) ?? mended.type(type.label)?.filters.get(base);
}

/** A negation means the rows that the bare key leaves. */
async function byOpposite(subject: Subject, { base, lookup }: FilterRule, value: Value): Promise<Ids | undefined> {
  if (!isNegated(lookup) || isSubstring(lookup) || !subject.type.filters.has(base)) return undefined;
  const ids = await subject.read({ [base]: value });
  return new Set([...(await subject.all())].filter((id) => !ids.has(id)));
}
