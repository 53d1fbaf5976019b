import { expect, test } from 'vitest';
import { diffChange } from './change-diff.js';

test('lists what differs, by name, with each custom field on its own', () => {
  const kept = { slug: 'a', tags: ['x'] };
  const change = {
    prechange_data: { ...kept, name: 'A', data: { a: 1, b: 2 }, last_updated: '1', custom_fields: { tier: 1, b: 0 } },
    postchange_data: { ...kept, name: 'B', data: { b: 2, a: 1 }, last_updated: '2', custom_fields: { tier: 2, b: 0 } },
  };
  expect(diffChange(change)).toEqual([
    { field: 'custom_fields.tier', before: 1, after: 2 },
    { field: 'name', before: 'A', after: 'B' },
  ]);
});

test.each([
  [[], {}],
  [
    [1, 2],
    [2, 1],
  ],
  [{ a: { b: 1 } }, { a: { b: 1, c: 1 } }],
  ['', null],
  [0, false],
])('%j differs from %j', (before, after) => {
  expect(diffChange({ prechange_data: { x: before }, postchange_data: { x: after } })).toEqual([
    { field: 'x', before, after },
  ]);
});

test('a missing snapshot is null in every field', () => {
  const data = { name: 'A', tenant: null };
  expect(diffChange({ prechange_data: null, postchange_data: data })).toEqual([
    { field: 'name', before: null, after: 'A' },
  ]);
  expect(diffChange({ prechange_data: data, postchange_data: null })).toEqual([
    { field: 'name', before: 'A', after: null },
  ]);
});

test('an entry that was read without its snapshots is refused, since it would look like no change', () => {
  expect(() => diffChange({ id: 1 })).toThrow(expect.objectContaining({ code: 'refused' }));
});

test("Nautobot's single snapshot is the state after a creation, before a deletion, and after an update from an unknown one", () => {
  const of = (value: string) => diffChange({ action: { value }, object_data: { name: 'A' }, object_data_v2: null });
  expect(of('create')).toEqual([{ field: 'name', before: null, after: 'A' }]);
  expect(of('delete')).toEqual([{ field: 'name', before: 'A', after: null }]);
  expect(of('update')).toEqual([{ field: 'name', before: undefined, after: 'A', unknown: 'before' }]);
  expect(() => diffChange({ object_data: { name: 'A' } })).toThrow(expect.objectContaining({ code: 'refused' }));
});
