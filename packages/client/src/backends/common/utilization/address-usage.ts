import type { Span } from '../../../base/address-spans.js';
import {
  firstIndex,
  holds,
  type Interval,
  lengthOf,
  merged,
  outerFirst,
  totalLength,
} from '../../../base/intervals.js';
import { entryOf, grouped } from './grouped.js';
import type { HostSet } from './host-set.js';

/** Addresses in one routing table: a VRF or the global table on NetBox, and a namespace on Nautobot. */
export interface VrfSpan extends Span {
  readonly vrfId: unknown;
}

/** Names the routing table and family. Only addresses that share both can be compared. */
export function tableOf({ vrfId, family }: Pick<VrfSpan, 'vrfId' | 'family'>): string {
  return `${vrfId} ${family}`;
}

/** The prefixes, or the IP ranges, of one routing table and family. */
export class SpanSet {
  readonly #sorted: readonly Interval[];
  /** For each prefix, itself and the different ones around it. */
  #chains: Interval[][] | undefined;

  constructor(spans: readonly Interval[]) {
    this.#sorted = [...spans].sort(outerFirst);
  }

  /** The addresses that the prefixes in `outer` cover. A prefix equal to `outer` counts only if `withEqual` is set. */
  coveredIn(outer: Interval, withEqual: boolean): bigint {
    let covered = 0n;
    let child = this.#sorted[this.#startOf(outer, withEqual)];
    while (child && child.last <= outer.last) {
      covered += lengthOf(child);
      // Two prefixes either nest or lie apart, so all that start within this child add nothing.
      child = this.#sorted[this.#endOf(child)];
    }
    return covered;
  }

  /** How many smaller prefixes lie in `outer`, at any depth. */
  countIn(outer: Interval): number {
    return this.#endOf(outer) - this.#startOf(outer, false);
  }

  /** The prefixes or ranges that lie wholly in `outer`, merged. */
  inside(outer: Interval, withEqual: boolean): Interval[] {
    const starting = this.#sorted.slice(this.#startOf(outer, withEqual), this.#endOf(outer));
    return merged(starting.filter(({ last }) => last <= outer.last));
  }

  /** How many different prefixes hold `inner` and are larger. */
  depthOf(inner: Interval): number {
    let chain: Interval[] = [];
    this.#chains ??= this.#sorted.map((prefix) => {
      chain = [...chain.filter((outer) => holds(outer, prefix) && !holds(prefix, outer)), prefix];
      return chain;
    });
    // Whatever holds `inner` also holds the prefix that is sorted just before it.
    return this.#chains[this.#startOf(inner, true) - 1]?.filter((outer) => holds(outer, inner)).length ?? 0;
  }

  #startOf(outer: Interval, withEqual: boolean): number {
    const least = withEqual ? 0 : 1;
    return firstIndex(this.#sorted.length, (at) => outerFirst(this.#sorted[at] as Interval, outer) >= least);
  }

  #endOf({ last }: Interval): number {
    return firstIndex(this.#sorted.length, (at) => (this.#sorted[at] as Interval).first > last);
  }
}

/** Gives, for any place, those of the spans that share its table and family. */
export type SpanSets = (place: VrfSpan) => SpanSet;

export function spanSets(spans: readonly VrfSpan[]): SpanSets {
  const byTable = grouped(spans, tableOf);
  const sets = new Map<string, SpanSet>();
  return (place) => entryOf(sets, tableOf(place), () => new SpanSet(byTable.get(tableOf(place)) ?? []));
}

/** An IPv4 subnet loses its network and broadcast addresses, unless it is a pool, a /31 or a /32. IPv6 loses none. */
export function subnetSize(prefix: Span, isPool: boolean): bigint {
  const size = lengthOf(prefix);
  return prefix.family === 4 && size > 2n && !isPool ? size - 2n : size;
}

/** The different addresses in a subnet that are stored, or lie in one of its ranges that are marked as utilized. */
export function usedInSubnet(prefix: Interval, hosts: HostSet, utilized: SpanSet): bigint {
  const ranges = utilized.inside(prefix, true);
  const countedTwice = ranges.reduce((total, range) => total + hosts.countIn(range), 0);
  return totalLength(ranges) + BigInt(hosts.countIn(prefix) - countedTwice);
}
