import { noteText } from '@netbox-ts/catalog';
import type { Term } from '../query.js';
import { isDay } from './values/time.js';

/** What is true of a condition and may still surprise. */
export function termWarnings({ rule, values }: Term): string[] {
  const warnings =
    rule.notes && !(rule.lookup === 'n' && values.includes('null')) ? [`${rule.key}: ${noteText(rule)}`] : [];
  if (rule.kind === 'datetime' && values.some(isDay)) {
    warnings.push(`${rule.key}: A day without a time starts at midnight in the server's time zone.`);
  }
  return warnings;
}

/** Likely causes of an empty answer that is true to the letter. */
export function emptyAnswerHints({ rule, values }: Term): string[] {
  if (rule.kind === 'text' && rule.list === 'any' && values.some((value) => value.includes(','))) {
    return [`${rule.key}: NetBox does not split on commas. For several values, give a list.`];
  }
  if (rule.key === 'color' && values.some((value) => /[#A-Z]/.test(value))) {
    return [`${rule.key}: A colour is stored as six hexadecimal digits in lower case, without #.`];
  }
  if (rule.kind === 'address' && values.some((value) => value.includes('/'))) {
    return [
      `${rule.key}: With a mask, only an address stored with that very mask matches. Leave the mask out for any.`,
    ];
  }
  return [];
}
