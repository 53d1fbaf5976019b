import { expect, test } from 'vitest';
import { commonFields } from './common-fields.js';

const at = (index, ...fields) => commonFields('dcim.rack', index, new Set(fields));

test('the first two rows differ in every field, and the third has none', () => {
  const [first, second] = [at(0, 'weight_unit'), at(1, 'weight_unit')];
  expect(Object.keys(first)).toEqual(expect.arrayContaining(['description', 'tags', 'tenant', 'weight']));
  for (const field of Object.keys(first)) expect(second[field], field).not.toEqual(first[field]);
  expect(at(2)).toEqual({});
});

test('a weight that is a sort order is left alone', () => {
  expect(at(0, 'weight')).not.toHaveProperty('weight');
});
