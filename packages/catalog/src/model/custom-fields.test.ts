import { expect, test } from 'vitest';
import { customFieldFilters } from './custom-fields.js';

test.each([
  ['select', 'loose', '4.3.3', false],
  ['text', 'exact', '4.6.7', false],
  ['select', 'exact', '4.6.8', true],
  ['text', 'loose', '4.6.7', false],
  ['text', 'loose', '4.6.8', true],
  ['multiselect', 'exact', '4.7.3', false],
  ['integer', 'exact', '4.7.3', false],
  ['boolean', 'exact', '4.7.3', false],
])("'null' on a %s field with %s logic on NetBox %s is sent as it is: %s", (type, filterLogic, version, isSent) => {
  const { filters } = customFieldFilters({ name: 'x', type, filterLogic, objectTypes: [] }, version);
  const { takesNull, remedies } = filters.get('cf_x');
  expect([takesNull, remedies === undefined]).toEqual([true, isSent]);
});
