import { advice, condition, type FilterRule, idiom, isNegated, type Refusal, type TypeModel } from '@netbox-ts/catalog';
import type { Term } from '../query.js';
import { spell } from './values/spell.js';

/** More values than any URL, or any reasonable number of URLs, can carry. */
const MOST_VALUES = 100_000;

export function checkTerm(given: unknown, rule: FilterRule, type: TypeModel): Term | Refusal {
  const list = Array.isArray(given) ? given : [given];
  const refusal = listRefusal(list.length, rule, type);
  if (refusal) return refusal;
  const spelt = new Set<string>();
  for (const value of list) {
    const outcome = spell(value, rule, type);
    if (typeof outcome !== 'string') return outcome;
    spelt.add(outcome);
  }
  const values = [...spelt];
  return mixRefusal(values, rule, type) ?? { rule, values };
}

function listRefusal(length: number, rule: FilterRule, { filters, model }: TypeModel): Refusal | undefined {
  if (length > MOST_VALUES) {
    return { reason: `The list has ${length} values, and the limit is ${MOST_VALUES}.`, fix: 'Read in parts.' };
  }
  if (rule.list === 'one' && length !== 1) {
    const reason =
      length === 0
        ? 'An empty list would drop the condition.'
        : `${model.dialect.name} would use only one value of the list.`;
    return {
      reason,
      fix: advice`Give one value, or use ${idiom('OR')} with one value in each branch.`,
    };
  }
  if (rule.list === 'all' && length === 0) {
    const untagged = filters.get(rule.key)?.takesNull
      ? advice` For rows without tags, use ${condition({ [rule.key]: 'null' })}.`
      : '';
    return {
      reason: 'A list here means "all of", so an empty one matches every row.',
      fix: advice`Leave the key out.${untagged}`,
    };
  }
  return undefined;
}

/** A choice that has `__empty` finds its unset rows only that way. A custom field's takes the word itself. */
function nullIsEmpty({ kind, key, nullAsWord }: FilterRule): boolean {
  return kind === 'choice' && !nullAsWord && !key.startsWith('cf_');
}

function mixRefusal(values: readonly string[], rule: FilterRule, { model }: TypeModel): Refusal | undefined {
  const { kind, base, list } = rule;
  if (values.length < 2) return undefined;
  if (kind === 'address' && !rule.remedies && new Set(values.map((value) => value.includes('/'))).size > 1) {
    return {
      reason: `A list that mixes bare and masked addresses can make ${model.dialect.name} drop the other filters for some rows.`,
      fix: 'Give every address with its mask, or every one without.',
    };
  }
  if (nullIsEmpty(rule) && list === 'any' && values.includes('null')) {
    return {
      reason: "Beside other choices, 'null' can miss unset rows.",
      fix: advice`Use ${condition({ OR: [{ [base]: [Symbol('the choices')] }, { [`${base}__${model.dialect.unsetLookup}`]: true }] })}.`,
    };
  }
  return undefined;
}

/** The keys under which NetBox must get a term's values. They differ from the caller's key where NetBox misreads it. */
export function sentAs({ rule, values }: Term): { key: string; values: readonly string[] }[] {
  const asksUnset = nullIsEmpty(rule) && values.includes('null');
  const rest = asksUnset ? values.filter((value) => value !== 'null') : values;
  return [
    ...(asksUnset ? [{ key: `${rule.base}__empty`, values: [String(!isNegated(rule.lookup))] }] : []),
    ...(rest.length === 0 ? [] : (rule.sendAs ?? [rule.key]).map((key) => ({ key, values: rest }))),
  ];
}
