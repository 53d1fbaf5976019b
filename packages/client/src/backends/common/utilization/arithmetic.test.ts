import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { prefixesOf, spanOfPrefix, storedAddress } from '../../../base/address-spans.js';
import { parseAddress } from '../../../base/addresses.js';
import { intervalsOutside, meets, merged } from '../../../base/intervals.js';
import { SpanSet, usedInSubnet } from './address-usage.js';
import { coverOf } from './cover.js';
import { addressFigure } from './figure.js';
import { HostSet } from './host-set.js';
import { drawOf, roundHalfEven, unitsTaken } from './rack-usage.js';

const RUNS = { seed: 14, numRuns: 300 };
const check = (...parts) => fc.assert(fc.property(...parts), RUNS);
const has = ({ first, last }, value) => first <= value && value <= last;
const inside = (outer, { first, last }) => has(outer, first) && has(outer, last);

// Each world is 128 addresses, few enough to count one by one. The IPv6 one lies across the edge of a 64-bit half.
describe.each([
  [4, 0n],
  [4, 2n ** 32n - 128n],
  [6, (0x20010db8n << 96n) + 2n ** 64n - 64n],
])('IPv%s from %s', (family, base) => {
  const world = Array.from({ length: 128 }, (_, at) => base + BigInt(at));
  const count = (isCounted) => BigInt(world.filter(isCounted).length);
  const host = fc.constantFrom(...world);
  const range = fc
    .tuple(host, host)
    .map(([a, b]) => (a < b ? { family, first: a, last: b } : { family, first: b, last: a }));
  const prefix = fc.tuple(host, fc.bigInt(0n, 6n)).map(([value, bits]) => {
    const first = (value >> bits) << bits;
    return { family, first, last: first + (1n << bits) - 1n };
  });
  const many = (item) => fc.array(item, { maxLength: 60, size: 'max' });
  const setOf = (hosts) => {
    const set = new HostSet(family);
    for (const value of hosts) set.add(value);
    return set;
  };

  test('a subnet uses its addresses and the ranges wholly in it', () =>
    check(prefix, many(host), fc.array(range), (subnet, hosts, ranges) => {
      const isUsed = (value) => hosts.includes(value) || ranges.some((one) => inside(subnet, one) && has(one, value));
      const truth = count((value) => has(subnet, value) && isUsed(value));
      expect(usedInSubnet(subnet, setOf(hosts), new SpanSet(ranges))).toBe(truth);
    }));

  test('a container or an aggregate uses what its children cover', () =>
    check(prefix, many(prefix), fc.boolean(), (outer, prefixes, withEqual) => {
      const children = prefixes.filter((one) => inside(outer, one) && (withEqual || !inside(one, outer)));
      const truth = count((value) => children.some((child) => has(child, value)));
      expect(new SpanSet(prefixes).coveredIn(outer, withEqual)).toBe(truth);
    }));

  test("a prefix's children and depth are counted as NetBox counts them", () =>
    check(prefix, many(prefix), (own, prefixes) => {
      const set = new SpanSet(prefixes);
      const children = prefixes.filter((one) => inside(own, one) && !inside(one, own));
      const parents = prefixes.filter((one) => inside(one, own) && !inside(own, one));
      expect([set.countIn(own), merged(set.inside(own, false))]).toEqual([children.length, merged(children)]);
      expect(set.depthOf(own)).toBe(new Set(parents.map(({ first, last }) => last - first)).size);
    }));

  test('a cover holds each address once, and no others where it has room', () =>
    check(fc.array(fc.oneof(prefix, range)), fc.integer({ min: 1, max: 12 }), (spans, most) => {
      const cover = coverOf(spans, most).map(spanOfPrefix);
      expect(cover.length).toBeLessThanOrEqual(most);
      expect(count((value) => cover.filter((block) => has(block, value)).length > 1)).toBe(0n);
      const heldBy = (list) => world.filter((value) => list.some((span) => has(span, value)));
      expect(heldBy(spans).filter((value) => !cover.some((block) => has(block, value)))).toEqual([]);
      if (coverOf(spans, 128).length <= most) expect(heldBy(cover)).toEqual(heldBy(spans));
    }));

  test("a range's prefixes hold exactly its addresses", () =>
    check(range, (span) => {
      expect(merged(prefixesOf(span).map(spanOfPrefix))).toEqual([{ first: span.first, last: span.last }]);
    }));

  test('the free addresses are those in no interval', () =>
    check(fc.array(range, { maxLength: 4 }), range, (taken, within) => {
      const free = world.filter((value) => has(within, value) && !taken.some((one) => has(one, value)));
      expect(intervalsOutside(taken, within)).toEqual(merged(free.map((value) => ({ first: value, last: value }))));
      expect(world.filter((value) => intervalsOutside(taken, within).some((one) => has(one, value)))).toEqual(free);
      expect(meets(merged(taken), within)).toBe(BigInt(free.length) < count((value) => has(within, value)));
    }));
});

test('a stored address is read as any other', () =>
  check(fc.oneof(fc.ipV4(), fc.ipV6()), fc.integer({ min: 0, max: 32 }), (host, length) => {
    const address = parseAddress(`${host}/${length}`);
    if (address) expect(storedAddress(`${host}/${length}`)).toEqual(address);
  }));

test('a rack uses each half unit once', () => {
  const halves = (most) => fc.nat(most).map((count) => count / 2);
  const takers = fc.array(fc.record({ position: halves(40), height: halves(8) }));
  check(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 12 }), takers, (position, height, all) => {
    const own = Array.from({ length: height * 2 }, (_, at) => position + at / 2);
    const taken = own.filter((half) => all.some((one) => one.position <= half && half < one.position + one.height));
    expect(unitsTaken({ position, height }, all)).toBe(taken.length / 2);
  });
});

test('a count is a number for as long as that is exact', () => {
  expect(addressFigure({ used: 1n, size: 2n ** 53n })).toMatchObject({ size: '9007199254740992', free: 2 ** 53 - 1 });
});

test('power strips that feed each other count each load once', () => {
  const first = { draw: undefined, downstream: [{ draw: 5, downstream: [] }] };
  first.downstream.push({ draw: undefined, downstream: [first, { draw: 7, downstream: [] }] });
  expect(drawOf(first)).toBe(12);
});

test.each([
  [6.25, 1, 6.2],
  [6.75, 1, 6.8],
  [0.35, 1, 0.3],
  [6.5, 1, 6.5],
  [2.5, 0, 2],
  [3.5, 0, 4],
  [3, 0, 3],
])('%s to %s places is %s, as in Python', (value, places, rounded) => {
  expect(roundHalfEven(value, places)).toBe(rounded);
});
