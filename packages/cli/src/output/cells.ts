import { PRODUCT } from 'netbox-ts/live';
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

/** A value in one cell: a related object is its name, a choice its value, and a list its items between commas. */
export function cellText(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value !== 'object') return String(value);
  if (value instanceof Verbatim) return JSON.stringify(value);
  if (Array.isArray(value)) return value.map(cellText).join(', ');
  const plain = PRODUCT.standsFor(value as Row);
  if (plain !== value) return cellText(plain);
  return Object.keys(value).length === 0 ? '' : JSON.stringify(value);
}

export function isNumeral(text: string): boolean {
  return /^-?\d+(\.\d+)?(e[+-]?\d+)?$/.test(text);
}
