import { GRAPHQL_QUIRKS } from '@netbox-ts/catalog/graphql-quirks';
import { expect, it } from 'vitest';
import { inToolTerms, warningsOf } from './in-tool-terms.js';

it.each([
  ['Ask for fewer rows or fields, or raise maxResponseBytes.', 'Ask for fewer rows or fields.'],
  ['Keep one, or pass operationName: A or B.', 'Keep one.'],
  ['It has none; use getById.', 'It has none; use netbox_get_object_by_id.'],
  ['Or give the list to `getObjects` (REST).', 'Or give the list to netbox_get_objects (REST).'],
  ['At most 9 rows at a time. Go on from nextOffset, or use getAll.', 'At most 9 rows at a time.'],
  ['Refused.\n- objectType: No such type.', 'Refused.\n- object_type: No such type.'],
])('rewords %j', (written, wanted) => {
  expect(inToolTerms(written)).toBe(wanted);
});

it("leaves none of the client's methods or options in the fix of a GraphQL quirk", () => {
  const fixes = GRAPHQL_QUIRKS.map(({ fix }) => inToolTerms(fix));
  expect(fixes.filter((fix) => /\b(get|iterate|max)[A-Z]/.test(fix))).toEqual([]);
});

it('gives each warning once, and no key for none', () => {
  expect(warningsOf(['Use getAll.', 'Use getAll.'])).toEqual({ warnings: ['Use netbox_get_objects.'] });
  expect(warningsOf([])).toEqual({});
});
