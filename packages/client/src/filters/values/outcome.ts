import type { FilterRule, Refusal, TypeModel } from '@netbox-ts/catalog';

/** A value as NetBox wants it spelt, or why it cannot be sent. */
export type Outcome = string | Refusal;

export type Speller = (value: unknown, rule: FilterRule, type: TypeModel) => Outcome;

const LONGEST_SHOWN = 100;

/** A caller's value, short enough for a message. */
export function show(value: unknown): string {
  if (typeof value === 'string') {
    return `'${JSON.stringify(value.slice(0, LONGEST_SHOWN)).slice(1, -1)}${value.length > LONGEST_SHOWN ? '…' : ''}'`;
  }
  if (Array.isArray(value)) return 'a list';
  if (value instanceof Date) return 'a Date';
  if (typeof value === 'function' || typeof value === 'symbol') return `a ${typeof value}`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** The refusal of a value of the wrong sort. Values joined by commas are the usual cause. */
export function expected(what: string, value: unknown, rule: FilterRule, fix: string): Refusal {
  const isJoined = typeof value === 'string' && value.includes(',') && rule.list !== 'one';
  return {
    reason: `${show(value)} is not ${what}.`,
    fix: isJoined ? `NetBox does not split on commas: give a list, as in ${rule.key}: [a, b].` : fix,
  };
}
