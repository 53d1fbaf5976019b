import { withLookup } from '../model/lookups.js';
import type { FieldRule, FilterRule, FragileField, Note, NoteCondition, Refusal } from '../model.js';
import { filled, joined, type Text } from '../remedy.js';
import { inRange } from '../version.js';
import type { Match, Quirk } from './quirk.js';

/** What quirks can match on beside the rule itself. */
export interface Traits {
  typedEmpty?: boolean;
  nullable?: boolean;
  hasField?: boolean;
  fieldChoices?: readonly (string | number)[] | undefined;
  custom?: string;
}

interface Sets {
  filters: Map<string, FilterRule>;
  refused: Map<string, Refusal>;
}

export function quirksFor(table: readonly Quirk[], label: string | undefined, version: string): Quirk[] {
  return table.filter(
    ({ types, versions = {} }) => (!types || types.includes(label ?? '')) && inRange(version, versions),
  );
}

export function expectedKeys(quirks: readonly Quirk[]): [string, Refusal][] {
  return quirks.flatMap((quirk) =>
    quirk.effect.is === 'expected'
      ? quirk.effect.keys.map((key): [string, Refusal] => [key, worded(quirk, { key, base: key })])
      : [],
  );
}

/** Files a filter and each of its lookups under `filters` or `refused`. */
export function applyQuirks(
  sets: Sets,
  rule: FilterRule,
  lookups: readonly string[],
  traits: Traits,
  all: readonly Quirk[],
): void {
  const quirks = all.filter(({ match }) => match && matchesFilter(match, rule.base, traits));
  const onBase = quirks.filter(({ match }) => !match?.lookup);
  const base = applied(rule, onBase, traits);
  for (const lookup of [rule.lookup, ...lookups]) {
    const own = lookup === rule.lookup ? base.rule : withLookup(base.rule, lookup);
    const onLookup = quirks.filter(({ match }) => match?.lookup?.test(lookup));
    const outcome = applied(own, onLookup, traits, base.rule);
    const refusal = base.refusal ?? outcome.refusal;
    if (refusal) sets.refused.set(own.key, worded(refusal, own));
    else sets.filters.set(own.key, outcome.rule);
  }
}

function applied(
  start: FilterRule,
  quirks: readonly Quirk[],
  traits: Traits,
  base?: FilterRule,
): { rule: FilterRule; refusal?: Quirk } {
  let rule = start;
  for (const quirk of quirks) {
    if (!matchesValues(quirk.match ?? {}, base ?? rule)) continue;
    if (quirk.effect.is === 'refused') return { rule, refusal: quirk };
    rule = { ...rule, ...change(quirk, rule, traits) };
  }
  return { rule };
}

function change(quirk: Quirk, rule: FilterRule, traits: Traits): Partial<FilterRule> {
  const { effect } = quirk;
  if (effect.is === 'noted') return { notes: [...(rule.notes ?? []), noteOf(worded(quirk, rule), effect.when)] };
  if (effect.is === 'remedied') {
    const { is: _, rule: correction, ...remedy } = effect;
    return { ...correction, remedies: [...(rule.remedies ?? []), remedy] };
  }
  if (effect.is !== 'corrected') return {};
  const { is: _, by, fieldChoices, sendAs, ...correction } = effect;
  return {
    ...correction,
    ...(by && rule.target && { target: { ...rule.target, by } }),
    ...(fieldChoices && traits.fieldChoices && { choices: traits.fieldChoices }),
    ...(sendAs && { sendAs: sendAs.map((key) => key.replace('{base}', rule.base)) }),
  };
}

/** A field with what the quirks say of its figures and its meaning. */
export function withFieldQuirks(name: string, start: FieldRule, quirks: readonly Quirk[]): FieldRule {
  return Object.assign({}, start, ...quirks.map((quirk) => fieldChange(quirk, name, start)), fieldNotes(name, quirks));
}

function fieldChange({ effect }: Quirk, name: string, { target = '' }: FieldRule): Partial<FieldRule> {
  if (!('fields' in effect) || !effect.fields.test(name)) return {};
  if (effect.is === 'sorting' && effect.sortAs) return { sortAs: effect.sortAs };
  if (effect.is === 'sortedByClient') return (effect.target?.includes(target) ?? true) ? { sortsWrongly: true } : {};
  if (effect.is === 'multiplied') return { multiplied: true };
  if (effect.is === 'optIn' || effect.is === 'restOnly') return { [effect.is]: true };
  if (effect.is === 'excluded') return { computedUnlessExcluded: true };
  return effect.is === 'recounted' ? { recount: { type: effect.type, by: effect.by } } : {};
}

function fieldNotes(name: string, quirks: readonly Quirk[]): Pick<FieldRule, 'notes'> {
  const notes = quirks.flatMap((quirk) => {
    const { effect } = quirk;
    const isOnField = effect.is === 'fieldNoted' && effect.fields.test(name);
    return isOnField ? noteOf(worded(quirk, { key: name, base: name }), effect.when) : [];
  });
  return notes.length > 0 ? { notes } : {};
}

export function fragileField(table: readonly Quirk[], label: string): FragileField | undefined {
  return table.flatMap(({ types, effect }) => (effect.is === 'readInParts' && types?.includes(label) ? effect : []))[0];
}

function noteOf({ reason, fix }: Refusal, when: NoteCondition = 'always'): Note {
  return { text: joined([reason, fix], ' '), when };
}

/** All the notes of a filter or a field, as one text. */
export function noteText(rule: { readonly notes?: readonly Note[] | undefined } | undefined): Text | undefined {
  return (
    rule?.notes &&
    joined(
      rule.notes.map(({ text }) => text),
      ' ',
    )
  );
}

function matchesFilter({ base, typedEmpty, nullable, hasField, custom }: Match, name: string, traits: Traits): boolean {
  if (custom ? !custom.includes(traits.custom ?? '') : traits.custom !== undefined) return false;
  if (base && !(base instanceof RegExp ? base.test(name) : base.includes(name))) return false;
  if (hasField !== undefined && hasField !== traits.hasField) return false;
  return (!typedEmpty || traits.typedEmpty === true) && (!nullable || traits.nullable === true);
}

function matchesValues({ kinds, target }: Match, rule: FilterRule): boolean {
  return (!kinds || kinds.includes(rule.kind)) && (!target || target.includes(rule.target?.type ?? ''));
}

function worded({ reason, fix }: Quirk, rule: Pick<FilterRule, 'key' | 'base'> & Partial<FilterRule>): Refusal {
  const words = { ...rule, by: rule.target?.by, id: rule.base.endsWith('_id') ? '_id' : '' };
  const fill = (text: string): string =>
    text.replace(
      /\{(key|base|lookup|by|id)\}/g,
      (_, name: 'key' | 'base' | 'lookup' | 'by' | 'id') => words[name] ?? '',
    );
  return { reason: fill(reason), fix: filled(fix, fill) };
}
