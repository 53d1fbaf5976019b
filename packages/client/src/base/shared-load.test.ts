import { afterEach, expect, test, vi } from 'vitest';
import { NetBoxError } from './netbox-error.js';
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

const never = new Promise(() => {});

test('a stalled load is raced by a second, whose value serves every caller', async () => {
  vi.useFakeTimers();
  const load = vi.fn().mockReturnValueOnce(never).mockResolvedValue('value');
  const shared = new SharedLoad(load);
  const waits = Promise.all([first, second, first].map((by) => shared.get(by, undefined, 900)));
  await vi.advanceTimersByTimeAsync(300);
  expect(await waits).toEqual(['value', 'value', 'value']);
  expect(load.mock.calls.map(([, signal]) => signal.aborted)).toEqual([true, true]);
});

test("no caller waits for another's load past their own time limit, and it is raced only once", async () => {
  vi.useFakeTimers();
  const load = vi.fn(() => never);
  const shared = new SharedLoad(load);
  void shared.get(first);
  const outcome = shared.get(second, undefined, 900).catch(({ code }) => code);
  await vi.advanceTimersByTimeAsync(900);
  expect([await outcome, load.mock.calls.length]).toEqual(['timeout', 2]);
});

test.each([
  ['fails', () => Promise.reject(new NetBoxError('server_error', '503'))],
  ['stalls', () => never],
])('the old value serves when a refresh %s, and the refresh is tried again later', async (_name, fault) => {
  vi.useFakeTimers();
  const load = vi.fn().mockResolvedValueOnce('old').mockImplementationOnce(fault).mockResolvedValue('new');
  const shared = new SharedLoad(load, 1000);
  await shared.get(first);
  vi.advanceTimersByTime(1000);
  const refreshing = shared.get(first);
  expect(await shared.get(second)).toBe('old');
  await vi.advanceTimersByTimeAsync(2000);
  expect([await refreshing, await shared.get(first), load.mock.calls.length]).toEqual(['old', 'old', 2]);
  vi.advanceTimersByTime(60_000);
  expect(await shared.get(first)).toBe('new');
});
