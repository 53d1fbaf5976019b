import { BITS } from '../../../base/addresses.js';
import { firstIndex, type Interval } from '../../../base/intervals.js';

/** A set of addresses of one family, in 4 bytes each for IPv4 and 16 for IPv6. It sorts itself when first asked. */
export class HostSet {
  /** The 32-bit words of one address. */
  readonly #width: number;
  #words = new Uint32Array(16);
  #length = 0;
  #isSorted = true;

  constructor(family: 4 | 6) {
    this.#width = BITS[family] / 32;
  }

  add(host: bigint): void {
    const start = this.#length++ * this.#width;
    if (start === this.#words.length) {
      const grown = new Uint32Array(start * 2);
      grown.set(this.#words);
      this.#words = grown;
    }
    for (let word = this.#width - 1, rest = host; word >= 0; word--, rest >>= 32n) {
      this.#words[start + word] = Number(BigInt.asUintN(32, rest));
    }
    this.#isSorted = false;
  }

  /** How many different addresses lie in the interval. */
  countIn(interval: Interval): number {
    const [from, to] = this.#indexesOf(interval);
    return Math.max(to - from, 0);
  }

  *valuesIn(interval: Interval): Generator<bigint> {
    const [from, to] = this.#indexesOf(interval);
    for (let index = from; index < to; index++) yield this.#at(index);
  }

  /** Each address in the interval, as an interval of its own. */
  spansIn(interval: Interval): Interval[] {
    return Array.from(this.valuesIn(interval), (host) => ({ first: host, last: host }));
  }

  #indexesOf({ first, last }: Interval): [number, number] {
    if (!this.#isSorted) this.#sort();
    return [
      firstIndex(this.#length, (index) => this.#at(index) >= first),
      firstIndex(this.#length, (index) => this.#at(index) > last),
    ];
  }

  #at(index: number): bigint {
    let host = 0n;
    for (let word = 0; word < this.#width; word++) host = (host << 32n) | BigInt(this.#word(index, word));
    return host;
  }

  #word(index: number, word: number): number {
    return this.#words[index * this.#width + word] as number;
  }

  #compare(a: number, b: number): number {
    let order = 0;
    for (let word = 0; order === 0 && word < this.#width; word++) order = this.#word(a, word) - this.#word(b, word);
    return order;
  }

  /** Sorts, and drops the duplicates. */
  #sort(): void {
    const order = Uint32Array.from({ length: this.#length }, (_, index) => index).sort((a, b) => this.#compare(a, b));
    const distinct = order.filter((index, at) => at === 0 || this.#compare(order[at - 1] as number, index) !== 0);
    const sorted = new Uint32Array(distinct.length * this.#width);
    for (const [at, index] of distinct.entries()) {
      for (let word = 0; word < this.#width; word++) sorted[at * this.#width + word] = this.#word(index, word);
    }
    this.#words = sorted;
    this.#length = distinct.length;
    this.#isSorted = true;
  }
}
