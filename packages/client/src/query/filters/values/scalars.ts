import { ANY, advice, condition, isNegated, isPattern, isSubstring } from '@netbox-ts/catalog';
import { nearestAdvice } from '../../../base/nearest.js';
import { show } from '../../../base/show.js';
import { expected, type Speller } from './outcome.js';
import { spellPattern } from './patterns.js';

// What Python's str.strip() removes.
const SPACE = '[\\s\\x1c-\\x1f\\x85]';
export const BLANK = new RegExp(`^${SPACE}*$`);
const PADDED = new RegExp(`^${SPACE}|${SPACE}$`);
const UUID = /^[\da-f]{8}(-[\da-f]{4}){4}[\da-f]{8}$/i;
const MOST_CHOICES_SHOWN = 12;

export const spellText: Speller = (value, rule, type) => {
  if (typeof value === 'number' || typeof value === 'bigint' || (rule.isJson && typeof value === 'boolean'))
    return String(value);
  if (typeof value !== 'string') {
    const inside = advice`For a value inside it, use ${condition({ WHERE: { [`${rule.base.replace(/^attr_/, 'attributes.')}.KEY`]: ANY } })}.`;
    return expected('text', value, rule, rule.isJson ? inside : 'Give a string.');
  }
  if (isPattern(rule.lookup) && !PADDED.test(value)) return spellPattern(value);
  if (isSubstring(rule.lookup) && PADDED.test(value)) {
    const reason = `${type.model.dialect.name} trims the spaces around ${show(value)}, so it would match more rows.`;
    const operator = rule.lookup.endsWith('sw') ? 'startsWith' : rule.lookup.endsWith('ew') ? 'endsWith' : 'contains';
    const exact = { WHERE: { [rule.base]: { [operator]: value } } };
    const isField = (type.fields.has(rule.base) || rule.definition) && !isPattern(rule.lookup);
    const form = condition(isNegated(rule.lookup) ? { NOT: exact } : exact);
    return { reason, fix: isField ? advice`Trim the value, or use ${form}, which minds case.` : 'Trim the value.' };
  }
  return value;
};

export const spellInteger: Speller = (value, rule, type) => {
  const isNumeric = typeof value === 'number' || typeof value === 'bigint' || typeof value === 'string';
  const text = isNumeric ? String(value).trim() : '';
  if (!/^-?\d{1,19}$/.test(text) || (typeof value === 'number' && !Number.isSafeInteger(value))) {
    if (rule.kind !== 'id') return expected('a whole number', value, rule, 'Give an integer.');
    const byName = type.filters.get(rule.key.replace(/_id(?=$|__)/, ''));
    const other = byName?.kind === 'reference' ? `, or use ${byName.key} for a ${byName.target?.by ?? 'name'}` : '';
    return expected('an id', value, rule, `Give a numeric id${other}.`);
  }
  if (rule.kind === 'id' && !Number.isSafeInteger(Number(text))) {
    return {
      reason: `${text} is above 2^53, where JavaScript would round it to another id.`,
      fix: 'Find the row by another filter.',
    };
  }
  if (rule.min !== undefined && Number(text) < rule.min) {
    return { reason: `${type.model.dialect.name} fails on ${text}.`, fix: `Give ${rule.min} or more.` };
  }
  return text;
};

export const spellDecimal: Speller = (value, rule) => {
  if (typeof value === 'number' || typeof value === 'bigint') return String(value);
  if (typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value.trim())) return value.trim();
  return expected('a number', value, rule, 'Give a number.');
};

export const spellBoolean: Speller = (value, _rule, type) => {
  if (typeof value === 'boolean') return String(value);
  if (typeof value === 'string' && /^([Tt]rue|[Ff]alse)$/.test(value)) return value.toLowerCase();
  return {
    reason: `${type.model.dialect.name} ignores ${show(value)} on a boolean filter.`,
    fix: 'Give true or false.',
  };
};

export const spellUuid: Speller = (value, rule) =>
  typeof value === 'string' && UUID.test(value) ? value : expected('a UUID', value, rule, 'Give a UUID.');

/** An instance may have choices of its own, so a value is refused here only where NetBox would not check it. */
export const spellChoice: Speller = (value, rule) => {
  const { choices = [], closedChoices, lookup } = rule;
  if (typeof value !== 'string' && typeof value !== 'number') {
    return expected('a choice', value, rule, choicesAdvice('', choices));
  }
  const text = String(value);
  const isFree = !closedChoices || isSubstring(lookup) || lookup.endsWith('ie');
  if (isFree || choices.some((choice) => String(choice) === text)) return text;
  return expected(`a choice of ${rule.base}`, value, rule, choicesAdvice(text, choices));
};

export function choicesAdvice(given: string, choices: readonly (string | number)[]): string {
  if (choices.length === 0) return "Give the choice's value.";
  const all = choices.map(String);
  if (all.length <= MOST_CHOICES_SHOWN) return `Use one of: ${all.join(', ')}.`;
  return nearestAdvice(
    given,
    all,
    `of its ${all.length} choices`,
    `Give one of its ${all.length} choices, such as ${all[0]}.`,
  );
}
