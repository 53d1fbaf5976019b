import { graphqlSource } from 'netbox-ts/v4.3';
import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../../common/graphql/limits.js';
import { typedSchema } from '../../../common/graphql/schemas.js';
import { quirksOf } from '../quirks.js';
import { check, readRequest } from './check.js';

const schema = await typedSchema(graphqlSource.sdl);
const times = (count, part) => Array.from({ length: count }, (_, at) => part(at));
const RACKS = 'query($f: RackFilter) { rack_list(filters: $f) { id } }';
const TWICE = 'query($f: RackFilter) { a: rack_list(filters: $f) { id } b: rack_list(filters: $f) { id } }';
const orChain = (count) => times(count, () => ({ name: { exact: 'a' } })).reduce((OR, own) => ({ ...own, OR }));

function issuesOf(query, variables?, limits?) {
  try {
    const request = readRequest(query, variables, undefined, { ...DEFAULT_LIMITS, ...limits });
    check(request, quirksOf(graphqlSource.netboxVersion), { schema });
    return [];
  } catch (error) {
    return error.issues;
  }
}

test('only the first problems are reported, each with short advice', () => {
  const unknown = Object.fromEntries(times(3000, (at) => [`cf_${at}`, 1]));
  for (const issues of [
    issuesOf(RACKS, { f: unknown }),
    issuesOf('{site_list{id}}', unknown),
    issuesOf(`{rack_list(filters:{${times(3000, (at) => `cf_${at}:1`)}}){id}}`),
    issuesOf(RACKS, { f: times(3000, () => Number.NaN) }),
    issuesOf(RACKS, { f: { id: ['a'.repeat(100_000)] } }),
  ]) {
    expect(issues.length).toBeGreaterThan(0);
    expect(issues.length).toBeLessThanOrEqual(21);
    expect(JSON.stringify(issues).length).toBeLessThan(15_000);
  }
});

test.each([
  ['256 levels', `{site_list(filters:${'{OR:'.repeat(300)}{}${'}'.repeat(300)}){id}}`],
  ['256 levels', RACKS, { f: orChain(300) }],
  ['repeats the same', `{site_list{${times(200, () => 'id')}}}`],
  ['repeats the same', `{${times(20, () => `site_list(filters:{name:{exact:"${'a'.repeat(500)}"}}){id}`)}}`],
  ['repeats the same', `{site_list{${times(500, (at) => `...F${at}`)}}}`],
  ['more than 10 keys', TWICE, { f: orChain(3) }, { maxConditions: 10 }],
  ['more than 10 values', RACKS, { f: { name: { in_list: times(11, String) } } }, { maxValues: 10 }],
  ['more than 10 values', TWICE, { f: { name: { in_list: times(5, String) } } }, { maxValues: 10 }],
  ['above 2^53', 'query($id: ID!) { site(id: $id) { id } }', { id: 2 ** 53 }],
])('a query is refused for %s', (words, query, variables?, limits?) => {
  expect(issuesOf(query, variables, limits)).toMatchObject([{ reason: expect.stringContaining(words) }]);
});

test('long chains of OR, long lists, shared fragments and large ids as text all pass', () => {
  expect(issuesOf(RACKS, { f: orChain(200) })).toEqual([]);
  expect(issuesOf(RACKS, { f: { name: { in_list: times(50_000, String) } } })).toEqual([]);
  expect(
    issuesOf(
      `{site_list{${times(40, (at) => `...F${at}`)}}}${times(40, (at) => `fragment F${at} on SiteType{id name}`)}`,
    ),
  ).toEqual([]);
  for (const id of ['9007199254740993', 9007199254740993n])
    expect(issuesOf('query($id: ID!) { site(id: $id) { id } }', { id })).toEqual([]);
});
