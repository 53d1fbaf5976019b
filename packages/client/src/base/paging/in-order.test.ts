import { expect, test } from 'vitest';
import { inOrder } from './in-order.js';

const settle = () => new Promise((resolve) => setTimeout(resolve));

/** Endless tasks that the test finishes by hand. */
function manual() {
  const started = [];
  function* tasks() {
    for (let value = 0; ; value++) {
      yield (signal) =>
        new Promise((resolve, reject) => {
          started.push({ signal, reject, finish: (rest) => resolve({ value, rest }) });
          signal.addEventListener('abort', () => reject(signal.reason));
        });
    }
  }
  return { started, tasks: tasks() };
}

test("keeps the tasks' order, with what a task adds straight after it", async () => {
  const { started, tasks } = manual();
  const values = inOrder(tasks, 2);
  const first = values.next();
  started[1].finish();
  started[0].finish([async () => ({ value: 'rest of 0' })].values());
  const taken = [await first, await values.next(), await values.next()];
  expect(taken.map(({ value }) => value)).toEqual([0, 'rest of 0', 1]);
  await values.return();
});

test('holds at most twice the concurrency behind a slow task', async () => {
  const { started, tasks } = manual();
  const values = inOrder(tasks, 3);
  const first = values.next();
  expect(started).toHaveLength(3);
  for (let round = 0; round < 5; round++) {
    for (const task of started.slice(1)) task.finish();
    await settle();
  }
  expect(started).toHaveLength(6);
  started[0].finish();
  await first;
  await values.return();
});

test('starts nothing while the consumer is busy, and aborts what is under way when it leaves', async () => {
  const { started, tasks } = manual();
  const values = inOrder(tasks, 3);
  const first = values.next();
  started[0].finish();
  await first;
  started[1].finish();
  await settle();
  expect(started).toHaveLength(3);
  await values.return();
  expect(started[2].signal.aborted).toBe(true);
});

test('a later failure is thrown at once, and stops the others', async () => {
  const { started, tasks } = manual();
  const first = inOrder(tasks, 3).next();
  const error = new Error('failed');
  started[2].reject(error);
  await expect(first).rejects.toBe(error);
  expect(started.map(({ signal }) => signal.aborted)).toEqual([true, true, true]);
});

test('an abort is thrown although values are waiting', async () => {
  const { started, tasks } = manual();
  const controller = new AbortController();
  const values = inOrder(tasks, 2, controller.signal);
  const first = values.next();
  for (const task of started) task.finish();
  await first;
  controller.abort('enough');
  await expect(values.next()).rejects.toBe('enough');
});
