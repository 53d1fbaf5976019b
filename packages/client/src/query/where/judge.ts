import { isRecord, type Row } from '../../base/records.js';
import type { Path, Scale } from '../paths/path.js';
import { hostKey, type Key, keyOf } from '../paths/scale.js';
import type { PathValues } from '../paths/values.js';
import type { Test } from './test.js';

const ORDERS = {
  gt: (a: Key, b: Key) => (a as number) > (b as number),
  gte: (a: Key, b: Key) => (a as number) >= (b as number),
  lt: (a: Key, b: Key) => (a as number) < (b as number),
  lte: (a: Key, b: Key) => (a as number) <= (b as number),
};

const PARTS = {
  contains: (a: string, b: string) => a.includes(b),
  startsWith: (a: string, b: string) => a.startsWith(b),
  endsWith: (a: string, b: string) => a.endsWith(b),
};

/** Gives the function that says whether a row meets the test. */
export function judgeOf(test: Test, values: PathValues): (row: Row) => boolean {
  const { path, against, isNegated } = test;
  const fixed = 'steps' in against ? undefined : matcherOf(test, against);
  return (row) => {
    const matches = fixed ?? matcherOf(test, itemsAt(row, against as Path, values));
    return itemsAt(row, path, values).some(matches) !== isNegated;
  };
}

/** A list without items is unset. In users' own JSON it is a value of its own. */
function itemsAt(row: Row, path: Path, values: PathValues): unknown[] {
  const value = values.plain(row, path);
  if (!Array.isArray(value)) return [value];
  // Related rows of several types, such as link peers, go by their ids like any others.
  const items = value.flat(Infinity).map((item) => (path.kind === 'list' && isRecord(item) ? (item.id ?? item) : item));
  return items.length > 0 ? items : [path.kind === 'json' && path.list === undefined ? [] : null];
}

function matcherOf({ operator, scale }: Test, operands: readonly unknown[]): (item: unknown) => boolean {
  if (operator === 'isNull') return (item) => (item === null) === operands[0];
  if (operator === 'in') {
    const wanted = new Set(operands.map((each) => keyOf(each, scale)));
    // An address without a mask stands for that host, whatever its mask.
    return (item) =>
      wanted.has(keyOf(item, scale)) || (scale === 'address' && wanted.has(String(item).split('/')[0] as string));
  }
  if (operator in PARTS) {
    const has = PARTS[operator as keyof typeof PARTS];
    return (item) => typeof item === 'string' && operands.some((part) => typeof part === 'string' && has(item, part));
  }
  const isInOrder = ORDERS[operator as keyof typeof ORDERS];
  const bounds = operands.map((each) => rankOf(each, scale));
  return (item) => {
    const rank = rankOf(item, scale);
    return (
      rank !== null && bounds.some((bound) => sortOf(bound, scale) === sortOf(rank, scale) && isInOrder(rank, bound))
    );
  };
}

/** Null where the value has no place in an order. An address goes by its host part. */
function rankOf(value: unknown, scale: Scale): Key {
  if (typeof value === 'object' || typeof value === 'boolean') return null;
  return scale === 'address' ? hostKey(value) : keyOf(value, scale);
}

/** Text is neither more nor less than a number, and an IPv4 address neither more nor less than an IPv6 one. */
function sortOf(rank: Key, scale: Scale): string {
  return rank === null ? '' : scale === 'address' ? String(rank).charAt(0) : typeof rank;
}
