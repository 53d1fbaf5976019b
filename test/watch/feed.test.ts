import { createTestClient } from 'netbox-ts/testing';
import { createClient } from 'netbox-ts/v4.7';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { random } from './random.js';

const DAY = 86_400_000;

function setUp(ids: number[]) {
  const log = [];
  const add = (id: number, action = 'create') =>
    log.push({ id, action: { value: action }, time: new Date().toISOString(), request_id: `${id}`.padStart(32, '0') });
  for (const id of ids) add(id);
  const netbox = createTestClient(createClient, { rows: { 'core.objectchange': log } });
  let cursor: string | undefined;
  async function next(): Promise<number[]> {
    const answer = await netbox.changes({ cursor, fields: ['id'] });
    cursor = answer.cursor;
    return answer.changes.map(({ id }) => id);
  }
  const prune = (...gone: number[]) => log.splice(0, log.length, ...log.filter(({ id }) => !gone.includes(id)));
  return { add, next, prune, cursor: () => cursor };
}

const wait = (days: number) => vi.setSystemTime(Date.now() + days * DAY);
const upTo = (last: number) => Array.from({ length: last }, (_, at) => at + 1);
const expired = { code: 'cursor_expired' };

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => void vi.useRealTimers());

test('entries that commit in any order, among others that never do, each come once', async () => {
  const { add, next, cursor } = setUp([]);
  const { chance, below } = random(5);
  const [pending, committed, seen] = [[], [], await next()];
  for (const id of upTo(1500)) {
    if (chance(0.97)) pending.push(id);
    while (pending.length > below(12))
      committed.push(...pending.splice(below(pending.length), 1).filter((each) => add(each)));
    if (chance(0.03)) seen.push(...(await next()));
  }
  seen.push(...(await next()));
  expect(seen.sort((a, b) => a - b)).toEqual(committed.sort((a, b) => a - b));
  expect(cursor().length).toBeLessThan(600);
});

test('a commit too late to be told apart is an error, and not a loss', async () => {
  const { add, next } = setUp([1]);
  await next();
  for (const id of upTo(80)) add(1 + 2 * id);
  await next();
  add(160);
  expect(await next()).toEqual([160]);
  add(4);
  await expect(next()).rejects.toMatchObject(expired);
});

test('a quiet log may be pruned away under a cursor that is polled', async () => {
  const { add, next, prune } = setUp([1, 2]);
  wait(90);
  await next();
  prune(1, 2);
  expect(await next()).toEqual([]);
  wait(0.5);
  expect(await next()).toEqual([]);
  add(3);
  expect(await next()).toEqual([3]);
});

test('a cursor that was left for longer than the log is kept has expired', async () => {
  const { add, next, prune } = setUp([1]);
  await next();
  add(2);
  wait(100);
  prune(1, 2);
  await expect(next()).rejects.toMatchObject(expired);
});

test('so has one whose own entry a pruning spared, unless an earlier deletion is still there', async () => {
  for (const hasDeletion of [false, true]) {
    const { add, next, prune } = setUp([2]);
    if (hasDeletion) add(1, 'delete');
    await next();
    add(3, 'delete');
    wait(100);
    add(4);
    prune(3);
    if (hasDeletion) expect(await next()).toEqual([4]);
    else await expect(next()).rejects.toMatchObject(expired);
  }
});
