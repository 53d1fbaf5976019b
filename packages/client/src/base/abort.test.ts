import { getEventListeners } from 'node:events';
import { expect, test } from 'vitest';
import { anySignal } from './abort.js';

test('anySignal takes the reason of the first to abort, even one that aborted before', () => {
  const [first, second] = [new AbortController(), new AbortController()];
  const nested = anySignal([anySignal([first.signal, second.signal])]);
  expect(nested.aborted).toBe(false);
  second.abort('second');
  first.abort('first');
  expect(nested.reason).toBe('second');
  expect(anySignal([new AbortController().signal, first.signal]).reason).toBe('first');
});

test('many followers put one listener on a signal, and none once they have ended', () => {
  const lasting = new AbortController();
  const endings = Array.from({ length: 50 }, () => new AbortController());
  for (const ending of endings) anySignal([lasting.signal, ending.signal]);
  expect(getEventListeners(lasting.signal, 'abort')).toHaveLength(1);
  for (const ending of endings) ending.abort();
  expect(getEventListeners(lasting.signal, 'abort')).toEqual([]);

  const later = [anySignal([lasting.signal]), anySignal([lasting.signal])];
  lasting.abort('stop');
  expect(later.map(({ reason }) => reason)).toEqual(['stop', 'stop']);
});
