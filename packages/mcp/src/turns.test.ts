import { expect, it } from 'vitest';
import { Turns } from './turns.js';

it("serves a caller before the rest of another's many calls, and lets other work run between two", async () => {
  const turns = new Turns();
  const order = [];
  const calls = [...'aaaab'].map((caller) => turns.take(caller).then(() => order.push(caller)));
  void calls[0].then(() => setImmediate(() => order.push('other')));
  await Promise.all(calls);
  expect(order.filter((name) => name !== 'other')).toEqual([...'abaaa']);
  expect(order.slice(0, 3)).toContain('other');
});
