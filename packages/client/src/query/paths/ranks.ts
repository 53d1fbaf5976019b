import type { Scale } from './path.js';
import { hostKey, type Key, keyOf } from './scale.js';

/** It puts `eth2` before `eth10`, and takes no notice of the machine's own language. */
const NATURAL = /* @__PURE__ */ new Intl.Collator('en', { numeric: true });
/** In users' own JSON, values of different sorts come in this order. */
const SORTS = ['boolean', 'number', 'string'];

/** In millimetres and grams. */
const UNITS: Readonly<Record<string, number>> = {
  km: 1e6,
  m: 1000,
  cm: 10,
  mm: 1,
  mi: 1_609_344,
  ft: 304.8,
  in: 25.4,
  kg: 1000,
  g: 1,
  lb: 453.59237,
  oz: 28.349523125,
};

/** One distinct value: its keys, of which only a list has several, and its place. */
interface Ranked {
  readonly keys: readonly Key[];
  rank: number;
}

/**
 * Each value's place among the others, in ascending order, with unset values last. Equal values have the same place.
 * Only the distinct values are compared, since many rows share each.
 */
export function ranksOf(values: readonly unknown[], scale: Scale): number[] {
  const distinct = new Map<unknown, Ranked>();
  const ranked = values.map((value) => {
    const identity = typeof value === 'object' ? keyOf(value, 'any') : value;
    let known = distinct.get(identity);
    if (!known) {
      const keys = Array.isArray(value) ? value.map((item) => sortKey(item, scale)) : [sortKey(value ?? null, scale)];
      known = { keys: keys.length > 0 ? keys : [null], rank: 0 };
      distinct.set(identity, known);
    }
    return known;
  });
  const compare = ({ keys: a }: Ranked, { keys: b }: Ranked): number => {
    for (let at = 0; at < a.length && at < b.length; at++) {
      const order = compareKeys(a[at] as Key, b[at] as Key, scale);
      if (order !== 0) return order;
    }
    return a.length - b.length;
  };
  let before: Ranked | undefined;
  for (const each of [...distinct.values()].sort(compare)) {
    if (before) each.rank = before.rank + Number(compare(before, each) !== 0);
    before = each;
  }
  return ranked.map(({ rank }) => rank);
}

/** A length or a weight in the smallest unit of its kind, rounded so that a foot equals twelve inches. */
export function withUnit(amount: unknown, unit: unknown): number | null {
  return amount === null ? null : Number((Number(amount) * (UNITS[String(unit)] ?? 1)).toPrecision(12));
}

function sortKey(value: unknown, scale: Scale): Key {
  if (value === null) return null;
  if (scale === 'address') return addressKey(String(value));
  return scale === 'id' && typeof value === 'number' ? value : keyOf(value, scale);
}

/** By the host part, and then by the mask. Nearly all are IPv4, whose key is a number, which is fast and sorts before text. */
function addressKey(text: string): Key {
  const parts = /^(\d+)\.(\d+)\.(\d+)\.(\d+)(?:\/(\d+))?$/.exec(text);
  if (!parts) return `${hostKey(text)}${(text.split('/')[1] ?? '').padStart(3, '0')}`;
  let key = 0;
  for (let at = 1; at < parts.length; at++) key = key * 256 + Number(parts[at] ?? 0);
  return key;
}

function compareKeys(a: Key, b: Key, scale: Scale): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  if (typeof a !== typeof b) return SORTS.indexOf(typeof a) - SORTS.indexOf(typeof b);
  if (typeof a === 'string' && (scale === 'text' || scale === 'any')) return NATURAL.compare(a, b as string);
  return a < b ? -1 : Number(a > b);
}
