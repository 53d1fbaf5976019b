import { setTimeout } from 'node:timers/promises';
import { NetBoxError } from 'netbox-ts/live';
import { expect, it, vi } from 'vitest';
import { callerOf } from './caller.js';
import { createVerdicts } from './verdicts.js';

const caller = callerOf('a');

it('asks once for each token, however many requests wait', async () => {
  const check = vi.fn(async () => {});
  const verdicts = createVerdicts(check, 300);
  await Promise.all([verdicts.rejection(caller), verdicts.rejection(caller), verdicts.rejection(callerOf('b'))]);
  expect(await verdicts.rejection(caller)).toBeUndefined();
  expect(check.mock.calls).toEqual([['a'], ['b']]);
});

it('keeps a rejection, and not an outage', async () => {
  const check = vi
    .fn()
    .mockRejectedValueOnce(new NetBoxError('network', 'down'))
    .mockRejectedValue(new NetBoxError('unauthorized', 'Invalid token'));
  const verdicts = createVerdicts(check, 300);
  await expect(verdicts.rejection(caller)).rejects.toThrow('down');
  expect(await verdicts.rejection(caller)).toBe('Invalid token');
  expect(await verdicts.rejection(caller)).toBe('Invalid token');
  expect(check).toHaveBeenCalledTimes(2);
});

it.each([
  ['when the time to live is 0', 0, () => {}],
  ['when the verdict is old', 0.001, () => setTimeout(20)],
  ['when the verdict is forgotten', 300, (verdicts) => verdicts.forget(caller)],
])('asks again %s', async (_name, ttl, between) => {
  const check = vi.fn(async () => {});
  const verdicts = createVerdicts(check, ttl);
  await verdicts.rejection(caller);
  await between(verdicts);
  await verdicts.rejection(caller);
  expect(check).toHaveBeenCalledTimes(2);
});
