import { expect, test } from 'vitest';
import { quirksOf } from './quirks.js';

test('a field is blamed for an answer of the wrong type, and not for an argument that NetBox rejects', () => {
  const { explaining } = quirksOf('4.4.10');
  expect(explaining("Expected value of type 'InterfaceType' but got: <InterfaceTemplate instance>.")?.id).toBe(
    'wrongly-typed-field',
  );
  expect(explaining("Expected value of type 'DeviceStatusEnum', found STATUS_PLANNED.")).toBeUndefined();
});
