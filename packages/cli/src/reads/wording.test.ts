import { advice, remedy } from '@netbox-ts/catalog';
import { NetBoxError } from 'netbox-ts/core/public';
import { expect, it } from 'vitest';
import { adviceText, errorText } from './wording.js';

it("rewords an issue's advice, and not the same words in a value", () => {
  const fix = advice`Use ${remedy('use', 'getObjects')}.`;
  const reason = `NetBox said "${fix}" of\n- limit: getObjects.`;
  const error = new NetBoxError('refused', `'${fix}' was refused.`, {
    issues: [
      { key: 'name', reason, fix },
      { key: 'limit', reason: 'It is too low.', fix: '' },
    ],
  });
  expect(errorText(error, 'arguments')).toBe(
    `'${fix}' was refused.\n- name: ${reason} Use netbox-ts get.\n- --limit: It is too low.`,
  );
});

it("leaves a GraphQL alias that has an option's name", () => {
  const error = new NetBoxError('refused', 'No.', { issues: [{ key: 'max', reason: 'Why.', fix: 'How.' }] });
  expect(errorText(error, 'graphql')).toBe(error.message);
});

it.each([
  "It takes the name. The nearest: 'rack: [a]', 'Use the bare key with a list'.",
  "Did you mean 'Bob's uplink: true', or 'select all and test'?",
  'Use one of: tier: [1], managed: true.',
])('leaves the values in %s', (text) => expect(adviceText(text)).toBe(text));

it('words the advice of a failed search', () => {
  expect(adviceText('Leave it out of objectTypes, or pass partial: true.')).toBe(
    'Name the others in --types, or pass --partial.',
  );
});
