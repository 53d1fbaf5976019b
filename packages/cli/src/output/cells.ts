import type { Row } from './format.js';

class Verbatim {
  constructor(readonly value: object) {}

  toJSON(): object {
    return this.value;
  }
}

/** Marks users' own JSON. A cell shows it whole, even where it looks like one of the server's objects. */
export function verbatim(value: unknown): unknown {
  return typeof value === 'object' && value !== null ? new Verbatim(value) : value;
}

/** A related object becomes its name, and a choice its value, as the product's `standsFor` says. */
export function plainValue(value: unknown, standsFor: (row: Row) => unknown): unknown {
  if (typeof value !== 'object' || value === null || value instanceof Verbatim) return value;
  if (Array.isArray(value)) return value.map((item) => plainValue(item, standsFor));
  const plain = standsFor(value as Row);
  return plain === value ? value : plainValue(plain, standsFor);
}

/** A plain value in one cell. A list is its items between commas. */
export function cellText(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value !== 'object') return String(value);
  if (value instanceof Verbatim) return JSON.stringify(value);
  if (Array.isArray(value)) return value.map(cellText).join(', ');
  return Object.keys(value).length === 0 ? '' : JSON.stringify(value);
}

export function isNumeral(text: string): boolean {
  return /^-?\d+(\.\d+)?(e[+-]?\d+)?$/.test(text);
}
