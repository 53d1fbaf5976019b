import type { Span } from '../../../base/address-spans.js';
import { type Interval, lengthOf, merged, overlapOf } from '../../../base/intervals.js';

/** What NetBox may list as free in a subnet: unless it is a pool or a link, not its first address, nor its last in IPv4. */
export function listableIn(prefix: Span, isPool: boolean): Interval {
  if (isPool || lengthOf(prefix) <= 2n) return prefix;
  return { first: prefix.first + 1n, last: prefix.family === 4 ? prefix.last - 1n : prefix.last };
}

/** The parts of `within` that lie in none of `taken`. */
export function intervalsOutside(taken: readonly Interval[], within: Interval): Interval[] {
  const parts: Interval[] = [];
  let first = within.first;
  for (const next of merged(taken.flatMap((interval) => overlapOf(interval, within) ?? []))) {
    if (next.first > first) parts.push({ first, last: next.first - 1n });
    first = next.last + 1n;
  }
  return first <= within.last ? [...parts, { first, last: within.last }] : parts;
}
