import { type FilterRule, isNegated } from '@netbox-ts/catalog';
import { ABSENT, lookupCandidates } from '../candidates.js';
import { compared, type Ids, type Judgement, type Trial, unprovable } from '../finding.js';
import type { Value } from '../oracle.js';
import type { Probe } from '../probe.js';
import type { Subject } from '../subject.js';

const MOST_TRIES = 40;
const MOST_LISTED = 8;

/** Each accepted filter, given a value that should exclude a row, must do so. */
export function filterTrials(subject: Subject): Trial[] {
  return subject.rules.map((rule) => ({ name: rule.key, run: () => judge(subject, rule) }));
}

async function judge(subject: Subject, rule: FilterRule): Promise<Judgement> {
  const probe = await subject.probe(rule);
  if (probe.all.size === 0) return withoutRows(probe, rule);
  const judgement = (await byPrediction(probe, rule)) ?? (await byTrial(subject, probe, rule));
  if (judgement.verdict !== 'proved') return judgement;
  const fault = await listFault(probe, rule);
  if (fault) return fault;
  if (!rule.repeatsRows && subject.world.repeats.has(`${subject.type.endpoint}/?${rule.key}`))
    return { verdict: 'wrong', detail: 'repeats rows' };
  return (await nullFault(probe, rule)) ?? judgement;
}

async function withoutRows(probe: Probe, rule: FilterRule): Promise<Judgement> {
  const value = lookupCandidates(rule, probe.values)[0] ?? ABSENT[rule.kind];
  if (value !== undefined) await probe.read(rule, value);
  return unprovable('no rows');
}

/** Where the rows show the field, the answer must be the very rows that it implies. */
async function byPrediction(probe: Probe, rule: FilterRule): Promise<Judgement | undefined> {
  const values = [
    ...lookupCandidates(rule, probe.values),
    ...(rule.lookup === 'empty' ? [] : [ABSENT[rule.kind] ?? []].flat()),
  ];
  const trials = values.flatMap((value) => {
    const ids = probe.predict(rule, value);
    return ids && ids.size < probe.all.size ? { value, ids } : [];
  });
  const trial = trials.find(({ ids }) => ids.size > 0) ?? trials[0];
  if (!trial) return undefined;
  const judgement = await expecting(probe, rule, trial.value, trial.ids);
  if (judgement.evidence !== 'empty' || typeof trial.value !== 'boolean') return judgement;
  // A column that cannot be empty is proved by the pair: no row for one answer, and all for the other.
  return expecting(probe, rule, !trial.value, probe.all);
}

/** Elsewhere, values are tried until one keeps some rows and not others. A negation must give the other rows. */
async function byTrial({ type }: Subject, probe: Probe, rule: FilterRule): Promise<Judgement> {
  const { all } = probe;
  const opposite = isNegated(rule.lookup)
    ? type.filters.get(rule.key.replace(/__n$/, '').replace(/__n(?=i)/, '__'))
    : undefined;
  let hasEmptied = false;
  for (const value of lookupCandidates(rule, probe.values).slice(0, MOST_TRIES)) {
    const ids = await probe.tryRead(opposite ?? rule, value);
    if (!ids) continue;
    if (opposite && ids.size > 0) return expecting(probe, rule, value, new Set([...all].filter((id) => !ids.has(id))));
    if (ids.size > 0 && ids.size < all.size) {
      if (!rule.lookup) probe.values = [...new Set([value, ...probe.values])];
      return { verdict: 'proved', evidence: 'partial' };
    }
    hasEmptied ||= ids.size === 0 && !opposite;
  }
  if (hasEmptied) return { verdict: 'proved', evidence: 'empty' };
  if (rule.kind === 'boolean') return { verdict: 'ignored', detail: 'true and false both give every row' };
  const absent =
    rule.target || opposite || /^lt/.test(rule.lookup) || /_(before|max)$/.test(rule.key)
      ? undefined
      : ABSENT[rule.kind];
  return absent === undefined ? unprovable('no value tells the rows apart') : expecting(probe, rule, absent, new Set());
}

/** A list must keep the rows of its first and last value. Sending one also shows rows that only a list repeats. */
async function listFault(probe: Probe, rule: FilterRule): Promise<Judgement | undefined> {
  const values = probe.values.slice(0, MOST_LISTED);
  if (rule.lookup || rule.list !== 'any' || values.length < 2) return undefined;
  const ids = await probe.tryRead(rule, values);
  for (const value of ids ? [values[0], values.at(-1)] : []) {
    const lost = [...(await probe.read(rule, value as Value))].filter((id) => !ids?.has(id));
    if (lost.length > 0) return { verdict: 'wrong', detail: `a list with ${value} lacks [${lost}]` };
  }
  return undefined;
}

/** `'null'` must give the rows without a value: those that no real value gives. */
async function nullFault(probe: Probe, rule: FilterRule): Promise<Judgement | undefined> {
  if (!rule.takesNull || rule.lookup) return undefined;
  const predicted = probe.predict(rule, 'null');
  if (predicted) {
    const judgement = await expecting(probe, rule, 'null', predicted);
    return judgement.verdict === 'proved' ? undefined : { ...judgement, verdict: 'wrong' };
  }
  const ids = await probe.read(rule, 'null');
  const values = rule.target || rule.choices ? probe.values.slice(0, 100) : [];
  if (rule.list !== 'any' || values.length === 0 || rule.base.startsWith('ancestor')) return undefined;
  const both = [...(await probe.read(rule, values))].filter((id) => ids.has(id));
  return both.length > 0 ? { verdict: 'wrong', detail: `'null' gives rows that have a value: ${both}` } : undefined;
}

async function expecting(probe: Probe, rule: FilterRule, value: Value, wanted: Ids): Promise<Judgement> {
  return compared({ [rule.key]: value }, await probe.read(rule, value), wanted, probe.all);
}
