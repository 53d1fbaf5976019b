import { afterEach, expect, test, vi } from 'vitest';
import { NetBoxError } from '../base/netbox-error.js';
import { SharedLoad } from './shared-load.js';

const [first, second] = [{ name: 'first' }, { name: 'second' }];

afterEach(() => vi.useRealTimers());

test('callers share one load until it is too old', async () => {
  vi.useFakeTimers();
  let loads = 0;
  const shared = new SharedLoad(async () => ++loads, 1000);
  expect(await Promise.all([shared.get(first), shared.get(second)])).toEqual([1, 1]);
  vi.advanceTimersByTime(999);
  expect(await shared.get(second)).toBe(1);
  vi.advanceTimersByTime(1);
  expect(await shared.get(second)).toBe(2);
});

test("one token's failure is neither kept nor passed to another", async () => {
  const shared = new SharedLoad(async ({ name }) => {
    if (name === 'first') throw new NetBoxError('unauthorized', 'Bad token.');
    return name;
  });
  const outcomes = await Promise.allSettled([shared.get(first), shared.get(second)]);
  expect(outcomes).toMatchObject([{ reason: { code: 'unauthorized' } }, { value: 'second' }]);
});

test('a load is cancelled only when its last caller leaves', async () => {
  let loading: AbortSignal;
  const shared = new SharedLoad((_, signal) => {
    loading = signal;
    return new Promise(() => {});
  });
  const callers = [new AbortController(), new AbortController()];
  const waits = callers.map(({ signal }) => shared.get(first, signal).catch((reason) => reason));
  callers[0].abort('one');
  expect([await waits[0], loading.aborted]).toEqual(['one', false]);
  callers[1].abort('two');
  expect([await waits[1], loading.aborted]).toEqual(['two', true]);
});
