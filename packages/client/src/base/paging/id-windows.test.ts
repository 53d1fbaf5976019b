import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { byWindows } from './id-windows.js';
import { inOrder } from './in-order.js';

const run = (first, length, step = 1) => Array.from({ length }, (_, at) => first + at * step);

/** Reads a sorted table of ids; `meddle` may change it between a window's count and its rows. */
async function scan(table, { size = 100, concurrency = 4, meddle = () => {} } = {}) {
  const pages = [];
  const fetch = async ([{ after, upTo }]) => {
    const inside = () => table.filter((id) => id > after && id <= upTo);
    const count = inside().length;
    await meddle(pages.length);
    const page = { keys: inside().slice(0, size), count, hasNext: count > size };
    pages.push(page);
    return [page];
  };
  const tasks = byWindows({ fetch, finish: ([page]) => page });
  const ids = [];
  for await (const { keys } of inOrder(tasks, concurrency)) ids.push(...keys);
  const counted = pages.reduce((total, { count }) => total + count, 0);
  return { ids, requests: pages.length, empty: pages.filter(({ keys }) => keys.length === 0).length, counted };
}

const tables = fc
  .array(fc.tuple(fc.constantFrom(1, 7, 500, 1e9), fc.integer({ min: 1, max: 80 }), fc.integer({ min: 1, max: 9 })))
  .map((runs) => runs.reduce((ids, [gap, length, step]) => ids.concat(run((ids.at(-1) ?? 0) + gap, length, step)), []));
const sizes = fc.integer({ min: 1, max: 40 });
const concurrencies = fc.integer({ min: 1, max: 8 });

test('gives every id once and in order, in a bounded number of requests, whenever the answers come', async () => {
  await fc.assert(
    fc.asyncProperty(
      tables,
      sizes,
      concurrencies,
      fc.infiniteStream(fc.nat(20)),
      async (table, size, concurrency, waits) => {
        const meddle = async () => {
          for (let turns = waits.next().value; turns > 0; turns--) await null;
        };
        const { ids, requests } = await scan(table, { size, concurrency, meddle });
        expect(ids).toEqual(table);
        expect(requests).toBeLessThanOrEqual(4 * Math.ceil(table.length / size) + concurrency + 4);
      },
    ),
    { numRuns: 300 },
  );
});

test('loses no lasting id to inserts and deletes at any place', async () => {
  await fc.assert(
    fc.asyncProperty(tables, sizes, fc.array(fc.tuple(fc.boolean(), fc.nat())), async (original, size, changes) => {
      const table = [...original];
      const deleted = new Set();
      const meddle = (request) => {
        const [isInsert, place] = (request > 0 && changes[request - 1]) || [];
        if (place === undefined || table.length === 0) return;
        const at = place % table.length;
        if (!isInsert) deleted.add(table.splice(at, 1)[0]);
        else if (table[at + 1] !== table[at] + 1) table.splice(at + 1, 0, table[at] + 1);
      };
      const { ids } = await scan(table, { size, meddle });
      const got = new Set(ids);
      expect(got.size).toBe(ids.length);
      expect(original.filter((id) => !deleted.has(id) && !got.has(id))).toEqual([]);
    }),
    { numRuns: 300 },
  );
});

test('a row that an insert pushes off a full last page is still read', async () => {
  const table = run(2, 200, 2);
  const { ids } = await scan(table, { meddle: (request) => request === 1 && table.splice(101, 0, 203) });
  expect(ids).toEqual(table);
});

describe('requests', () => {
  test.each([0, 1, 99, 100])('a result of %i rows costs one', async (length) => {
    expect((await scan(run(5, length, 1000))).requests).toBe(1);
  });

  test('dense ids cost one for each page, and the table is counted twice in all', async () => {
    const { requests, counted } = await scan(run(1, 9950));
    expect(requests).toBe(100);
    expect(counted).toBeLessThan(2 * 9950);
  });

  test.each([
    ['sparse ids', run(1, 9950, 997), 115, 1],
    ['one far outlier', [...run(1, 9949), 2e9], 101, 0],
    ['a far outlier first', [1, ...run(2e9, 9949)], 115, 8],
    ['one huge gap', [...run(1, 5000), ...run(1e9, 4950)], 106, 5],
    ['dense, then sparse', [...run(1, 2000), ...run(5000, 7950, 300)], 120, 5],
    ['sparse, then dense', [...run(1, 2000, 300), ...run(1e6, 7950)], 120, 8],
    ['a cluster to each page', run(0, 100).flatMap((at) => run(at * 1e6 + 1, 100)), 118, 18],
  ])('100 pages of %s', async (_, table, mostRequests, mostEmpty) => {
    const { ids, requests, empty } = await scan(table);
    expect(ids).toEqual(table);
    expect(requests).toBeLessThanOrEqual(mostRequests);
    expect(empty).toBeLessThanOrEqual(mostEmpty);
  });
});
