import type { Row } from './format.js';

/** What a terminal would obey instead of showing: controls, line separators, and marks that reorder text. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const LAYOUT = /[\n\t]/;

/** Writes the unsafe characters as JSON would escape them. Line feeds and tabs stay. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (one) =>
    LAYOUT.test(one) ? one : `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function oneLine(text: string): string {
  return printable(text.replace(/(\r?\n|\t)+/g, ' '));
}

/** JSON leaves some unsafe characters as they are. Escaping them changes no value. */
export function jsonText(value: unknown, indent?: number): string {
  return printable(JSON.stringify(value, null, indent));
}

class Verbatim {
  constructor(readonly value: object) {}

  toJSON(): object {
    return this.value;
  }
}

/** Marks users' own JSON. A cell shows it whole, even where it looks like one of NetBox's objects. */
export function verbatim(value: unknown): unknown {
  return typeof value === 'object' && value !== null ? new Verbatim(value) : value;
}

/** A value in one cell: a related object is its name, a choice its value, and a list its items between commas. */
export function cellText(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value !== 'object') return String(value);
  if (value instanceof Verbatim) return JSON.stringify(value);
  if (Array.isArray(value)) return value.map(cellText).join(', ');
  const row = value as Row;
  const keys = Object.keys(row);
  if ('url' in row && 'display' in row) return cellText(row.display);
  // A cable's end.
  if ('object_type' in row && 'object' in row) return cellText(row.object);
  if (keys.length === 2 && 'value' in row && 'label' in row) return cellText(row.value);
  return keys.length === 0 ? '' : JSON.stringify(value);
}

export function isNumeral(text: string): boolean {
  return /^-?\d+(\.\d+)?(e[+-]?\d+)?$/.test(text);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
