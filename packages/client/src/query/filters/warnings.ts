import { advice, isNegated, isPattern, type Text, type TypeModel } from '@netbox-ts/catalog';
import type { Term } from '../query.js';
import { anyOfForm } from './unknown-key.js';
import { isDay } from './values/time.js';

const WILDCARD = /[*%]|^\^.|.\$$/;

/** What is true of a condition to the letter, and may not be what was meant. Most of it matters only if nothing matched. */
export function valueWarnings(type: TypeModel, term: Term, isEmpty: boolean): Text[] {
  const warning = warningOf(type, term, isEmpty);
  return warning ? [advice`${term.rule.key}: ${warning}`] : [];
}

function warningOf(type: TypeModel, { rule, values }: Term, isEmpty: boolean): Text | undefined {
  const { kind, key, base, list, lookup } = rule;
  const has = (pattern: RegExp): boolean => values.some((value) => pattern.test(value));
  if (kind === 'datetime' && values.some(isDay))
    return "A day without a time starts at midnight in the server's time zone.";
  const isDeclaredText = kind === 'text' && (type.filters.has(key) || key.startsWith('cf_')) && !isPattern(lookup);
  if (isDeclaredText && (isEmpty || isNegated(lookup)) && has(WILDCARD)) {
    const [part, start] = isNegated(lookup) ? ['nic', 'nisw'] : ['ic', 'isw'];
    const forms = type.filters.has(`${base}__${part}`)
      ? ` and use ${base}__${part} for a part, or ${base}__${start} for a start`
      : '';
    return `${type.model.dialect.name} has no wildcards here, and takes each character as it is. Leave them out${forms}.`;
  }
  if (!isEmpty) return undefined;
  if (list === 'all' && values.length > 1)
    return advice`A list here means all of its values. For any of them, use ${anyOfForm(type, base)}.`;
  if (isDeclaredText && list === 'any' && has(/,/))
    return `${type.model.dialect.name} does not split on commas. For several values, give a list.`;
  if (key === 'color' && has(/[#A-Z]/)) return 'A colour is stored as six hexadecimal digits in lower case, without #.';
  if (kind === 'address' && has(/\//))
    return 'With a mask, only an address stored with that very mask matches. Leave the mask out for any.';
  return undefined;
}
