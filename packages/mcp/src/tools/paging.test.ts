import { expect, it, vi } from 'vitest';
import { readPages } from './paging.js';

const limits = { maxRestLimit: 10, maxPages: 3, maxResponseKb: 1024 };
const ids = (from, to) => Array.from({ length: Math.max(to - from, 0) }, (_, index) => ({ id: from + index }));
const listOf = (count) =>
  vi.fn(async ({ offset, limit }) => ({
    count,
    results: ids(offset, Math.min(offset + limit, count)),
    nextOffset: offset + limit < count ? offset + limit : null,
    warnings: ['note'],
  }));

it('says how to go on when the list is longer than the limit', async () => {
  const read = listOf(100);
  expect(await readPages(read, { limit: 25, offset: 5 }, limits)).toEqual({
    count: 100,
    next: '70 more: repeat with offset=30.',
    warnings: ['note'],
    results: ids(5, 30),
  });
  expect(read.mock.calls.map(([{ limit }]) => limit)).toEqual([10, 10, 5]);
});

it('flags a stop at the page limit, but not a list that ends there', async () => {
  const cut = await readPages(listOf(31), { limit: 99, offset: 0 }, limits);
  expect(cut).toMatchObject({ incomplete: true, next: expect.stringContaining('offset=30'), results: ids(0, 30) });
  const whole = await readPages(listOf(30), { limit: 99, offset: 0 }, limits);
  expect([whole.incomplete, whole.next]).toEqual([undefined, null]);
});

it.each([{ maxPages: 0 }, { maxRestLimit: 0 }])('reads everything with %j', async (lifted) => {
  const { results } = await readPages(listOf(95), { limit: 999, offset: 0 }, { ...limits, ...lifted });
  expect(results).toEqual(ids(0, 95));
});

it('stops reading once the answer cannot fit', async () => {
  const read = listOf(1e6);
  const reading = readPages(read, { limit: 1e6, offset: 0 }, { ...limits, maxPages: 0, maxResponseKb: 1 });
  await expect(reading).rejects.toThrow(/^The first \d+ rows are 2 KB, and the limit is 1 KB/);
  expect(read.mock.calls.length).toBeLessThan(15);
});

it.each([
  ['its count changes', ({ offset, limit }) => listOf(50 + offset)({ offset, limit })],
  ['a row comes twice', async (window) => ({ ...(await listOf(50)(window)), results: ids(0, 10) })],
])('fails when %s between pages', async (_name, read) => {
  await expect(readPages(read, { limit: 20, offset: 0 }, limits)).rejects.toMatchObject({ code: 'inconsistent_read' });
});
