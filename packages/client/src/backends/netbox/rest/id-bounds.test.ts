import { expect, test } from 'vitest';
import { rawTerm } from '../../../query/query.js';
import { withBound } from './id-bounds.js';
import { termParameters } from './parameters.js';

test.each([
  ['id__gt', [], 50, '50'],
  ['id__gt', ['10'], 50, '50'],
  ['id__gt', ['70'], 50, '70'],
  ['id__gte', ['90', '70'], 50, '70'],
  ['id__lte', ['70'], 50, '50'],
  ['id__lte', ['10'], 50, '10'],
  ['id__lt', ['10', '30'], 50, '30'],
  ['id__lte', [''], 50, '50'],
  ['id__lte', ['10'], Infinity, '10'],
])("%s: the caller's %j and a bound of %d give %s", (key, values, bound, sent) => {
  const terms = [rawTerm('site', ['a']), rawTerm(key, values)];
  expect(termParameters(withBound(terms, key, bound))).toEqual([
    ['site', 'a'],
    [key, sent],
  ]);
});
