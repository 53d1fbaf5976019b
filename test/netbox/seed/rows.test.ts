import { expect, test } from 'vitest';
import { numbered, referencesIn, slugify, toRequestBody } from './rows.js';

const lookup = (reference) => ({ 'site:alpha': { type: 'dcim.site', id: 7 } })[reference];
const body = (row, ...fields) => toRequestBody(row, new Set(fields), lookup);

test('references become ids at any depth, and other text stays', () => {
  const row = { site: '@site:alpha', nested: { list: ['@site:alpha'] }, email: 'noc@example.com', name: null };
  expect(body(row, ...Object.keys(row))).toEqual({ ...row, site: 7, nested: { list: [7] } });
  expect(referencesIn(row)).toEqual(['site:alpha', 'site:alpha']);
});

test('a generic relation fills its type and id', () => {
  expect(body({ scope: '@site:alpha' }, 'scope_type', 'scope_id')).toEqual({ scope_type: 'dcim.site', scope_id: 7 });
  expect(body({ ends: ['&site:alpha'] }, 'ends')).toEqual({ ends: [{ object_type: 'dcim.site', object_id: 7 }] });
});

test('what this version of NetBox lacks is left out', () => {
  expect(body({ owner: 'x', scope: '@rackgroup:a', name: undefined }, 'name', 'scope_type', 'scope_id')).toStrictEqual(
    {},
  );
});

test('slugs and numbered rows', () => {
  expect(slugify('Wholesale, Retail & Co.')).toBe('wholesale-retail-co');
  expect(numbered(2, (number) => [`port-${number}`, { number }])).toEqual({
    'port-1': { number: 1 },
    'port-2': { number: 2 },
  });
});
