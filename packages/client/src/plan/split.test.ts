import fc from 'fast-check';
import { expect, test } from 'vitest';
import { termParameters } from '../backends/netbox/rest/parameters.js';
import { rawTerm } from '../query/query.js';
import { splitQuery as splitBy } from './split.js';

const splitQuery = (query, room) => splitBy(query, room, (a, b) => a - b);
const numbers = (length) => Array.from({ length }, (_, at) => String(at + 1));
const any = (key, values) => rawTerm(key, values, 'any');
const whole = (key, values) => rawTerm(key, values);
const readOf = (terms, ordering = []) => ({ type: { label: 'dcim.device' }, terms, ordering });
const valuesOf = (part, key) => part.terms.find(({ rule }) => rule.key === key).values;
const refusal = (key, text) =>
  expect.objectContaining({
    code: 'refused',
    issues: [expect.objectContaining({ key })],
    message: expect.stringContaining(text),
  });

test('a read that fits is left alone', () => {
  const read = readOf([any('id', ['2', '1'])], ['name']);
  expect(splitQuery(read, '&id=2&id=1'.length)).toEqual([read]);
});

test('each part fits, keeps what may not be split, and each pair of values is in exactly one', () => {
  const lists = fc.uniqueArray(fc.string({ unit: 'grapheme', minLength: 1, maxLength: 2 }), {
    minLength: 1,
    maxLength: 40,
    size: 'max',
  });
  fc.assert(
    fc.property(lists, lists, fc.integer({ min: 400, max: 900 }), (names, serials, room) => {
      const parts = splitQuery(readOf([any('name', names), whole('tag', ['a', 'b']), any('serial', serials)]), room);
      const pairsOf = (left, right) => left.flatMap((name) => right.map((serial) => JSON.stringify([name, serial])));
      for (const part of parts) {
        expect(`&${new URLSearchParams(termParameters(part.terms))}`.length).toBeLessThanOrEqual(room);
        expect(valuesOf(part, 'tag')).toEqual(['a', 'b']);
      }
      const pairs = parts.flatMap((part) => pairsOf(valuesOf(part, 'name'), valuesOf(part, 'serial')));
      expect(pairs.sort()).toEqual(pairsOf(names, serials).sort());
    }),
  );
});

test('a short list beside a long one stays whole', () => {
  const parts = splitQuery(readOf([any('id', numbers(2000)), any('status', ['active', 'planned'])]), 3900);
  expect(parts.map((part) => valuesOf(part, 'status'))).toEqual(Array(4).fill(['active', 'planned']));
});

test('ids are split in the order of the read', () => {
  const idsOf = (ordering) =>
    splitQuery(readOf([any('id', ['10', '9', '100', '9', '1'])], ordering), 14).flatMap((part) => valuesOf(part, 'id'));
  expect(idsOf([])).toEqual(['1', '9', '10', '100']);
  expect(idsOf(['-id'])).toEqual(['100', '10', '9', '1']);
});

test.each([
  [readOf([whole('id__n', numbers(900)), any('id', numbers(2000))]), 'id__n', 'would give other rows'],
  [readOf([any('name', ['a', 'x'.repeat(5000)])]), 'name', 'too long for a URL'],
  [readOf([any('id', numbers(200_000)), any('site_id', numbers(9000))]), 'id', 'more than 2000 requests'],
])('refusal %#', (read, key, text) => {
  expect(() => splitQuery(read, 3900)).toThrow(refusal(key, text));
});
