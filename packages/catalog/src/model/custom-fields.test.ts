import { expect, test } from 'vitest';
import { customFieldFilters } from './custom-fields.js';

test.each([
  ['select', 'loose', '4.3.3', { takesNull: true, dropsUnset: true }],
  ['text', 'exact', '4.6.7', { takesNull: true, dropsUnset: true }],
  ['select', 'exact', '4.6.8', { takesNull: true }],
  ['text', 'loose', '4.6.7', { takesNull: false }],
  ['text', 'loose', '4.6.8', { takesNull: true }],
  ['multiselect', 'exact', '4.7.3', { takesNull: false }],
  ['integer', 'exact', '4.7.3', { takesNull: false }],
  ['boolean', 'exact', '4.7.3', { takesNull: false }],
])("'null' on a %s field with %s logic on NetBox %s: %o", (type, filterLogic, version, wanted) => {
  const { filters } = customFieldFilters({ name: 'x', type, filterLogic, objectTypes: [] }, version);
  const { takesNull, dropsUnset } = filters.get('cf_x');
  expect({ takesNull, dropsUnset }).toEqual(wanted);
});
