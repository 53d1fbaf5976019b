/** The whole numbers from `first` to `last`, both included: addresses of one family, half units, AS numbers. */
export interface Interval {
  readonly first: bigint;
  readonly last: bigint;
}

export function lengthOf({ first, last }: Interval): bigint {
  return last - first + 1n;
}

export function totalLength(intervals: readonly Interval[]): bigint {
  return intervals.reduce((total, interval) => total + lengthOf(interval), 0n);
}

export function holds(outer: Interval, inner: Interval): boolean {
  return outer.first <= inner.first && inner.last <= outer.last;
}

/** What two intervals share, if anything. */
export function overlapOf(a: Interval, b: Interval): Interval | undefined {
  const { first } = a.first > b.first ? a : b;
  const { last } = a.last < b.last ? a : b;
  return first <= last ? { first, last } : undefined;
}

export function compareNumbers(a: bigint, b: bigint): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Sorts by the start, and puts an interval before those that it holds. */
export function outerFirst(a: Interval, b: Interval): number {
  return compareNumbers(a.first, b.first) || compareNumbers(b.last, a.last);
}

/** The same numbers, as sorted intervals that neither overlap nor touch. */
export function merged(intervals: readonly Interval[]): Interval[] {
  const result: { first: bigint; last: bigint }[] = [];
  for (const { first, last } of [...intervals].sort(outerFirst)) {
    const open = result.at(-1);
    if (!open || first > open.last + 1n) result.push({ first, last });
    else if (last > open.last) open.last = last;
  }
  return result;
}

/** The first index at which `isReached` is true, or `length`. Once true, it must be true for all later indexes. */
export function firstIndex(length: number, isReached: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isReached(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Whether `interval` shares a number with a list that came from {@link merged}. */
export function meets(sorted: readonly Interval[], interval: Interval): boolean {
  const next = sorted[firstIndex(sorted.length, (at) => (sorted[at] as Interval).last >= interval.first)];
  return next !== undefined && next.first <= interval.last;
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
