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

/**
 * Each value's place among the others, in ascending order, with unset values last. Equal values have the same place.
 * Only the distinct values are compared, since many rows share each.
 */
export function ranksOf(values: readonly unknown[], scale: Scale): number[] {
  const identities = values.map((value) => (typeof value === 'object' ? keyOf(value, 'any') : value));
  const distinct = [...new Map(identities.map((identity, at) => [identity, values[at]]))].map(([identity, value]) => ({
    identity,
    keys: [value ?? []].flat().map((item) => sortKey(item, scale)),
  }));
  const compare = (a: readonly Key[], b: readonly Key[]): number => {
    if (a.length === 0 || b.length === 0) return b.length - a.length;
    for (let at = 0; at < a.length && at < b.length; at++) {
      const order = compareKeys(a[at] as Key, b[at] as Key, scale);
      if (order !== 0) return order;
    }
    return a.length - b.length;
  };
  distinct.sort((a, b) => compare(a.keys, b.keys));
  const ranks = new Map<unknown, number>();
  let rank = 0;
  for (const [at, { identity, keys }] of distinct.entries()) {
    if (at > 0 && compare(distinct[at - 1]?.keys ?? [], keys) !== 0) rank++;
    ranks.set(identity, rank);
  }
  return identities.map((identity) => ranks.get(identity) as number);
}

/** A length or a weight in the smallest unit of its kind, rounded so that a foot equals twelve inches. */
export function withUnit(amount: unknown, unit: unknown): number | null {
  return amount === null ? null : Number((Number(amount) * (UNITS[String(unit)] ?? 1)).toPrecision(12));
}

function sortKey(value: unknown, scale: Scale): Key {
  if (value === null) return null;
  if (scale === 'address') return `${hostKey(value)}${(String(value).split('/')[1] ?? '').padStart(3, '0')}`;
  return scale === 'id' && typeof value === 'number' ? value : keyOf(value, scale);
}

function compareKeys(a: Key, b: Key, scale: Scale): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  if (typeof a !== typeof b) return SORTS.indexOf(typeof a) - SORTS.indexOf(typeof b);
  if (typeof a === 'string' && (scale === 'text' || scale === 'any')) return NATURAL.compare(a, b as string);
  return a < b ? -1 : Number(a > b);
}
