import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { collect } from '../../../../base/records.js';
import { byCursor } from './by-cursor.js';
import { byOffset } from './by-offset.js';

/** Reads `ids` through a pager; `change` may replace the list before each request. */
async function read(pager, ids, { pageSize, ahead = 3, cap = Infinity, change = (list) => list }) {
  let [list, requests] = [ids, 0];
  async function fetch({ start = 0, offset = 0, limit = Infinity } = {}) {
    list = change(list, requests++);
    const page = list.filter((id) => id >= start).slice(offset, offset + Math.min(limit, cap));
    return { rows: page.map((id) => ({ id })), ids: page.map(String), milliseconds: 1 };
  }
  const got = [];
  for await (const rows of pager({ fetch, pageSize, ahead, maxRows: Infinity })) got.push(...rows.map(({ id }) => id));
  return { got, requests };
}

const sorted = (ids) => [...ids].sort((a, b) => a - b);
const gaps = fc.array(fc.constantFrom(1, 1, 1, 1, 1, 1, 2, 500), { maxLength: 80, size: 'max' });
const idLists = gaps.map((steps) => steps.map((_, at) => steps.slice(0, at + 1).reduce((sum, step) => sum + step)));
const small = fc.integer({ min: 1, max: 9 });

test('a cursor gives every row once, whatever the gaps, the page size and the cap', () =>
  fc.assert(
    fc.asyncProperty(idLists, small, small, small, async (ids, pageSize, cap, ahead) => {
      expect((await read(byCursor, ids, { pageSize, cap, ahead })).got).toEqual(ids);
    }),
    { numRuns: 500 },
  ));

test.each([
  ['a cursor', byCursor],
  ['an offset', byOffset],
])('%s loses no row to the deletion of others', (_name, pager) =>
  fc.assert(
    fc.asyncProperty(idLists, small, fc.array(fc.nat(80)), async (ids, pageSize, places) => {
      const deleted = places.map((at) => ids[at]);
      const { got } = await read(pager, ids, {
        pageSize,
        change: (list, turn) => list.filter((id) => id !== deleted[turn]),
      });
      expect(new Set(got).size).toBe(got.length);
      expect(got).toEqual(expect.arrayContaining(ids.filter((id) => !deleted.includes(id))));
    }),
    { numRuns: 500 },
  ),
);

test('an offset gives every row once when the order differs between requests', () =>
  fc.assert(
    fc.asyncProperty(idLists, small, fc.array(fc.nat(80)), async (ids, pageSize, places) => {
      const swap = (list, at) => (at + 2 < list.length ? list.with(at, list[at + 2]).with(at + 2, list[at]) : list);
      const { got } = await read(byOffset, ids, {
        pageSize,
        change: (list, turn) => swap(list, places[turn] ?? Infinity),
      });
      expect(sorted(got)).toEqual(ids);
    }),
    { numRuns: 500 },
  ));

test('sparse ids cost no extra requests, and a short list by offset costs one', async () => {
  const sparse = Array.from({ length: 50 }, (_, at) => at * 1000 + 1);
  expect((await read(byCursor, sparse, { pageSize: 10 })).requests).toBe(6);
  expect((await read(byOffset, sparse, {})).requests).toBe(1);
});

test.each([
  ['dense ids', (at) => at + 1, 104],
  ['ids with a wide gap now and then', (at) => at + 1 + 1e6 * Math.floor(at / 235), 116],
])('a cursor reads 100 pages of %s in few more requests', async (_name, idAt, most) => {
  const ids = Array.from({ length: 1000 }, (_, at) => idAt(at));
  const { got, requests } = await read(byCursor, ids, { pageSize: 10 });
  expect(got).toEqual(ids);
  expect(requests).toBeLessThanOrEqual(most);
});

test('a short list by cursor costs one request, and one to find its end', async () => {
  expect((await read(byCursor, [1, 2, 3], {})).requests).toBe(2);
});

test('a cursor crosses a gap in each round of requests', async () => {
  const ids = Array.from({ length: 300 }, (_, at) => at + 1 + 1e6 * Math.floor(at / 15));
  const waiting = [];
  async function fetch({ start, limit }) {
    await new Promise((answer) => waiting.push(answer));
    const page = ids.filter((id) => id >= start).slice(0, limit);
    return { rows: page, ids: page.map(String), milliseconds: 1 };
  }
  const reading = collect(byCursor({ fetch, pageSize: 10, ahead: 3, maxRows: Infinity }));
  await setImmediate();
  let rounds = 0;
  for (; waiting.length > 0; rounds++) {
    for (const answer of waiting.splice(0)) {
      answer();
      await setImmediate();
    }
  }
  expect(await reading).toEqual(ids);
  expect(rounds).toBeLessThanOrEqual(22);
});
