import type { Span } from '../../../base/address-spans.js';
import { type Address, BITS, networkOf, sizeOf } from '../../../base/addresses.js';
import { firstIndex, type Interval, lengthOf, merged, outerFirst, totalLength } from '../../../base/intervals.js';
import type { HostSet } from './host-set.js';

/** The prefixes of one routing table and family. */
export class PrefixSet {
  readonly #sorted: readonly Interval[];

  constructor(prefixes: readonly Interval[]) {
    this.#sorted = [...prefixes].sort(outerFirst);
  }

  /** The addresses that the prefixes in `outer` cover. A prefix equal to `outer` counts only if `withEqual` is set. */
  coveredIn(outer: Interval, withEqual: boolean): bigint {
    let covered = 0n;
    let child = this.#next((prefix) => outerFirst(prefix, outer) >= (withEqual ? 0 : 1));
    while (child && child.last <= outer.last) {
      covered += lengthOf(child);
      // Two prefixes either nest or lie apart, so all that start within this child add nothing.
      const end = child.last;
      child = this.#next(({ first }) => first > end);
    }
    return covered;
  }

  /** How many smaller prefixes lie in `outer`, at any depth. */
  countIn(outer: Interval): number {
    return this.#indexOf(({ first }) => first > outer.last) - this.#indexOf((prefix) => outerFirst(prefix, outer) > 0);
  }

  /** The smaller prefixes in `outer`, at any depth. */
  inside(outer: Interval): Interval[] {
    const start = this.#indexOf((prefix) => outerFirst(prefix, outer) > 0);
    return this.#sorted.slice(start, start + this.countIn(outer));
  }

  /** How many different prefixes hold `inner` and are larger. */
  depthOf(inner: Span): number {
    let depth = 0;
    for (let size = lengthOf(inner) * 2n; size <= 1n << BigInt(BITS[inner.family]); size *= 2n) {
      const first = inner.first - (inner.first % size);
      const outer = { first, last: first + size - 1n };
      const found = this.#next((prefix) => outerFirst(prefix, outer) >= 0);
      if (found && outerFirst(found, outer) === 0) depth++;
    }
    return depth;
  }

  #next(isReached: (prefix: Interval) => boolean): Interval | undefined {
    return this.#sorted[this.#indexOf(isReached)];
  }

  #indexOf(isReached: (prefix: Interval) => boolean): number {
    return firstIndex(this.#sorted.length, (at) => isReached(this.#sorted[at] as Interval));
  }
}

/** The IP ranges of one routing table and family. */
export class RangeSet {
  readonly #sorted: readonly Interval[];

  constructor(ranges: readonly Interval[]) {
    this.#sorted = [...ranges].sort(outerFirst);
  }

  /** The ranges that lie wholly in `outer`, merged. */
  inside(outer: Interval): Interval[] {
    const startingFrom = (value: bigint): number =>
      firstIndex(this.#sorted.length, (at) => (this.#sorted[at] as Interval).first >= value);
    const starting = this.#sorted.slice(startingFrom(outer.first), startingFrom(outer.last + 1n));
    return merged(starting.filter(({ last }) => last <= outer.last));
  }
}

/** An IPv4 subnet loses its network and broadcast addresses, unless it is a pool, a /31 or a /32. IPv6 loses none. */
export function subnetSize(prefix: Span, isPool: boolean): bigint {
  const size = lengthOf(prefix);
  return prefix.family === 4 && size > 2n && !isPool ? size - 2n : size;
}

/** The different addresses in a subnet that are stored, or lie in one of its ranges that are marked as utilized. */
export function usedInSubnet(prefix: Interval, hosts: HostSet, utilized: RangeSet): bigint {
  const ranges = utilized.inside(prefix);
  const countedTwice = ranges.reduce((total, range) => total + hosts.countIn(range), 0);
  return totalLength(ranges) + BigInt(hosts.countIn(prefix) - countedTwice);
}

/** How many different addresses there are among those of each mask that lie in that mask's interval. */
export function countAcrossMasks(byMask: ReadonlyMap<number, HostSet>, intervalOf: (mask: number) => Interval): bigint {
  const hosts = new Set<bigint>();
  for (const [mask, set] of byMask) for (const host of set.valuesIn(intervalOf(mask))) hosts.add(host);
  return BigInt(hosts.size);
}

/**
 * The addresses with this mask that PostgreSQL sorts from `start` to `end`. It compares the bits under the shorter of two
 * masks first, then the masks' lengths, and the rest of the address only if those are equal.
 */
export function sortedBetween(start: Address, end: Address, mask: number): Interval {
  const edge = (address: Address, withSameMask: bigint): bigint => {
    const own = address.length ?? mask;
    if (mask === own) return withSameMask;
    const network = networkOf({ ...address, length: Math.min(mask, own) });
    // A longer mask sorts after the whole network, and a shorter one before it.
    return mask > own ? network.value : network.value + sizeOf(network);
  };
  return { first: edge(start, start.value), last: edge(end, end.value + 1n) - 1n };
}
