import type { Row } from '@netbox-ts/client/base/records';
import { refuse } from '@netbox-ts/shared/refuse';

/** The order that `ordering` names among `columns`, checked before anything is read. Nulls come last either way. */
export function rankingBy(ordering: readonly string[], columns: readonly string[]): (a: object, b: object) => number {
  const terms = ordering.map((term) => ({ column: term.replace(/^-/, ''), direction: term.startsWith('-') ? -1 : 1 }));
  if (terms.some(({ column }) => !columns.includes(column))) {
    refuse('ordering', 'The answer has no such column.', `Use ${columns.join(', ')}.`);
  }
  return (a, b) =>
    terms.map(({ column, direction }) => compare((a as Row)[column], (b as Row)[column], direction)).find(Boolean) ?? 0;
}

function compare(a: unknown, b: unknown, direction: number): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  // A number above 2^53 comes as digits.
  const [x, y] = [a, b].map((value) => (typeof value === 'string' && /^\d+$/.test(value) ? BigInt(value) : value));
  const isText = typeof x === 'string' || typeof y === 'string';
  const [left, right] = (isText ? [String(a), String(b)] : [x, y]) as [number, number];
  return direction * (left < right ? -1 : Number(left > right));
}
