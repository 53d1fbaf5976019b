import { expect, it } from 'vitest';
import { callerOf } from './access/caller.js';
import { Cancellations } from './cancellations.js';

it("cancels only the caller's own call, and none if the id fits several", () => {
  const cancellations = new Cancellations();
  const [ann, bob] = [callerOf('ann'), callerOf('bob')];
  const signals = [];
  for (const caller of [ann, bob, bob])
    cancellations.during(caller, 1, (signal) => new Promise(() => signals.push(signal)));
  cancellations.cancel(bob, 1);
  expect(signals.map(({ aborted }) => aborted)).toEqual([false, false, false]);
  cancellations.cancel(ann, 1);
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, false, false]);
});
