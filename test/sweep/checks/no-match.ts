import { type FilterKind, type FilterRule, isNegated } from '@netbox-ts/catalog';
import { ABSENT } from '../candidates.js';
import { compared, guarded, hasCode, type Judgement, type Trial, unprovable } from '../finding.js';
import type { Value } from '../oracle.js';
import type { Subject } from '../subject.js';

const LOWEST: Partial<Record<FilterKind, Value>> = {
  integer: -31_999,
  decimal: -31_999,
  date: '1901-01-01',
  datetime: '1901-01-01T00:00:00Z',
};
const UNUSED: Partial<Record<FilterKind, Value>> = {
  ...ABSENT,
  id: 31_999,
  reference: 'no-such-name',
  maskedAddress: '240.0.0.1/30',
  macPart: 'FE:FF:FF',
  timeZone: 'Antarctica/Troll',
  contentType: 'sessions.session',
  contentTypeId: 'users.userconfig',
};
const ABOVE_ANY_NUMBER = 9_999_999_999;

/** A well-formed value that matches nothing must give no rows, and under a negation every row. */
export function noMatchTrials(subject: Subject): Trial[] {
  // A tag that is not restricted to some types is for every type.
  const rules = subject.rules.filter(({ kind, base }) => kind !== 'boolean' && base !== 'for_object_type_id');
  const shared = new Map<string, Promise<Judgement>>();
  return rules.map((rule) => ({
    name: rule.key,
    async run() {
      if ((await subject.all()).size === 0) return unprovable('no rows');
      const group = groupOf(rule);
      if (!group) return judge(subject, rule);
      if ((await unmatched(subject, rule)) === undefined) return unprovable('no value is known to match nothing');
      const members = rules.filter((other) => groupOf(other) === group);
      const together = shared.get(group) ?? guarded(() => judgeTogether(subject, members));
      shared.set(group, together);
      return (await together).verdict === 'proved' ? together : judgeTogether(subject, [rule]);
    },
  }));
}

/**
 * Lookups share a read unless it fails. Negations that each keep every row do so together. The other lookups of one
 * filter show together that none is refused or crashes; the check on filters shows that each excludes rows.
 */
function groupOf(rule: FilterRule): string | undefined {
  if (isNegated(rule.lookup)) return 'the negations';
  return rule.lookup && !namesAnObject(rule) ? rule.base : undefined;
}

async function judge(subject: Subject, rule: FilterRule): Promise<Judgement> {
  const value = await unmatched(subject, rule);
  const judgement = value === undefined ? undefined : await givesNone(subject, rule, value);
  // A bound on a type's id names no object, and other types lie on either side of it.
  const isBoundOnType = rule.kind === 'contentTypeId' && /^[gl]te?$/.test(rule.lookup);
  if (!namesAnObject(rule) || isBoundOnType || (judgement && judgement.verdict !== 'proved'))
    return judgement ?? unprovable('no value is known to match nothing');
  try {
    return await givesNone(subject, rule, UNUSED[rule.kind] as Value);
  } catch (error) {
    // Our own refusal counts only for an id or a name, since the catalog may be wrong that anything else is a relation.
    const isOurs = hasCode(error, 'refused') && /^(id|reference)$/.test(rule.kind);
    if (!isOurs && !hasCode(error, 'bad_request')) throw error;
    return judgement ?? { verdict: 'proved', evidence: 'rejected' };
  }
}

async function givesNone(subject: Subject, rule: FilterRule, value: Value): Promise<Judgement> {
  const filters = { [rule.key]: value };
  return compared(filters, await subject.read(filters), new Set(), await subject.all());
}

async function judgeTogether(subject: Subject, rules: readonly FilterRule[]): Promise<Judgement> {
  const filters: Record<string, Value> = {};
  for (const rule of rules) {
    const value = await unmatched(subject, rule);
    if (value !== undefined) filters[rule.key] = value;
  }
  const all = await subject.all();
  const wanted = rules.some(({ lookup }) => isNegated(lookup)) ? all : new Set();
  return compared(filters, await subject.read(filters), wanted, all);
}

function namesAnObject({ kind, target }: FilterRule): boolean {
  return /^(id|reference|contentTypeId)$/.test(kind) || target !== undefined;
}

/** For a choice or a relation, it is a real one that no row has, which only rows that show the field can tell. */
async function unmatched(subject: Subject, rule: FilterRule): Promise<Value | undefined> {
  const probe = await subject.probe(rule);
  const sizeOfNone = isNegated(rule.lookup) ? probe.all.size : 0;
  const matchesNone = (value: Value): boolean => probe.predict(rule, value)?.size === sizeOfNone;
  if (rule.kind === 'choice' || namesAnObject(rule)) return probe.values.find(matchesNone);
  const isUpperBound = /(__lte?|_before|_max)$/.test(rule.key);
  // A duration is declared as text.
  if (rule.base === 'execution_time') return isUpperBound ? '-1 00:00:00' : '999 00:00:00';
  // A choice among numbers has text lookups, which take only digits.
  const kind = rule.kind === 'text' && typeof probe.values[0] === 'number' ? 'integer' : rule.kind;
  // NetBox 4.7 rejects a negative speed.
  const usual = isUpperBound ? (rule.base === 'speed' ? 0 : LOWEST[kind]) : UNUSED[kind];
  if (usual === undefined || !probe.predict(rule, usual)) return usual;
  return [usual, ABOVE_ANY_NUMBER].find(matchesNone);
}
