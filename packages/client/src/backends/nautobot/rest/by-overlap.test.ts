import fc from 'fast-check';
import { expect, test } from 'vitest';
import { collect } from '../../../base/records.js';
import { byOverlap } from './by-overlap.js';

/** A sorted list whose server caps its pages, and makes the next batch of writes after each request. */
function listOf(length, cap, writes = [], copies = 1) {
  let ids = Array.from({ length }, (_, at) => at + 1);
  const gone = new Set();
  const state = { requests: 0, gone };
  state.fetch = async ({ offset, limit }) => {
    const all = ids.flatMap((id) => Array(id % 7 === 0 ? copies : 1).fill({ id }));
    const rows = all.slice(offset, offset + Math.min(limit, cap));
    for (const { isDelete, where, howMany } of writes[state.requests++] ?? []) {
      const at = Math.floor(where * ids.length);
      if (isDelete) for (const id of ids.splice(at, howMany)) gone.add(id);
      else
        ids = [...ids, ...Array.from({ length: howMany }, (_, n) => at + 1 / (2 + n + 1000 * state.requests + where))];
      ids = [...new Set(ids)].sort((a, b) => a - b);
    }
    return { rows, count: all.length, hasNext: offset + rows.length < all.length };
  };
  return state;
}

async function read(list, pageSize, firstSize = pageSize) {
  const first = await list.fetch({ offset: 0, limit: firstSize });
  const rows = await collect(byOverlap({ fetch: list.fetch, pageSize, concurrency: 4, label: 'x' }, first));
  return rows.map(({ id }) => id);
}

const write = fc.record({
  isDelete: fc.boolean(),
  where: fc.double({ min: 0, max: 1, noNaN: true }),
  howMany: fc.integer({ min: 1, max: 30 }),
});
const size = fc.integer({ min: 2, max: 60 });

test('every row that exists throughout comes once and in its order, whatever is added and deleted', () =>
  fc.assert(
    fc.asyncProperty(
      fc.nat(400),
      fc.tuple(size, size, size),
      fc.array(fc.array(write, { maxLength: 3 }), { maxLength: 40, size: 'max' }),
      fc.integer({ min: 1, max: 3 }),
      async (length, [cap, pageSize, firstSize], writes, copies) => {
        const list = listOf(length, cap, writes, copies);
        const ids = await read(list, pageSize, firstSize);
        const isLasting = (id) => Number.isInteger(id) && !list.gone.has(id);
        expect(new Set(ids).size).toBe(ids.length);
        expect(ids.filter(isLasting)).toEqual(Array.from({ length }, (_, at) => at + 1).filter(isLasting));
      },
    ),
    { seed: 23, numRuns: 300 },
  ));

test('a quiet list costs one request a page, and a little for the overlap', async () => {
  const list = listOf(10_000, 1000);
  expect(await read(list, 250)).toHaveLength(10_000);
  expect(list.requests).toBe(42);
});

test('a server that sends one row at a time is an error, since no page could overlap the next', async () => {
  await expect(read(listOf(5, 1), 10)).rejects.toMatchObject({ code: 'inconsistent_read' });
});
