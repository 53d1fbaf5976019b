import { advice, condition } from '@netbox-ts/catalog';
import { buildSchema } from 'graphql';
import { expect, test, vi } from 'vitest';
import { rawTerm } from '../../../query/query.js';
import { DEFAULT_LIMITS } from '../../common/graphql/limits.js';
import { argumentsFor } from './arguments.js';
import { check } from './check.js';
import { asArguments } from './grammar.js';
import { pageIds } from './pages.js';
import { readRequest } from './prepare.js';
import { schemaFor } from './schemas.js';

const sdl = (more = '') => `
  type Query {
    device(id: ID): DeviceType
    devices(limit: Int, offset: Int, id: [String], q: String, type: [String], _type: [String],
      position: [Int], position__gt: [Int], position__gte: [Int], weight__gt: [Float], weight__gte: [Float]): [DeviceType]
  }
  type DeviceType { id: ID! name: String ${more} }`;
const schema = buildSchema(sdl());
const requestOf = (query, variables, limits) =>
  readRequest(query, variables, undefined, { ...DEFAULT_LIMITS, ...limits });
const rootOf = (...given) => check(requestOf(...given), schema)[0];

test.each([
  ['mutation { devices { id } }', 'read-only'],
  ['{ device_list { id } }', 'The list is `devices`'],
  ['{ devices(filters: {}) { id } }', 'Each condition is an argument'],
  ['{ devices(sort: "name") { id } }', 'cannot sort'],
  ['{ device(name: "a") { id } }', 'filter the list'],
  ['{ device(id: "") { id } }', 'Without an id'],
  ['{ devices(limit: 0) { id } }', 'limit of 0'],
  ['{ devices(offset: -1) { id } }', 'devices.offset'],
  ['{ devices(type: "a", _type: "b") { id } }', 'Keep `type`'],
  ['{ devices { id } }', 'does not declare', { name: 'a' }],
  ['{ devices(limit: 3) { id } }', 'asks for 3 rows', {}, { maxRows: 2 }],
  ['{ devices(q: "a", id: "b") { id } }', 'more than 1 keys', {}, { maxConditions: 1 }],
  ['{ devices { id } }', 'levels deep', {}, { maxDepth: 1 }],
])('%s is refused: %s', (query, words, variables, limits) => {
  expect(() => rootOf(query, variables, limits)).toThrow(words);
});

test.each([
  [
    { position: [1, 2], q: ['a'] },
    { position: [1, 2], q: 'a' },
  ],
  [{ position__gt: [0] }, { position__gte: [1] }],
  [{ position__gte: [0] }, { position__gt: [-1] }],
  [{ position__gt: [0], position__gte: [5] }, undefined],
  [{ position: [0, 1] }, undefined],
  [{ weight__gt: [0] }, undefined],
  [{ q: ['a', 'b'] }, undefined],
  [{ other: ['a'] }, undefined],
])('the terms %j are sent as %j', (terms, args) => {
  const given = Object.entries(terms).map(([key, values]) => rawTerm(key, values));
  expect(argumentsFor(rootOf('{ devices { id } }'), given)).toEqual(args);
});

test('advice on a filter is spelt as an argument, where it can be one', () => {
  expect(String(asArguments(advice`Use ${condition({ tenant: ['null'] })}.`))).toBe('Use tenant: ["null"].');
  expect(String(asArguments(advice`Use ${condition({ NOT: { tenant: {} } })}.`))).toContain('not for GraphQL');
});

test('pages past the first thousand rows fit the earlier ones, however the server orders ties', async () => {
  const all = Array.from({ length: 1500 }, (_, at) => ({ id: String(at) }));
  const postGraphql = async ({ variables: { limit_0 } }) => ({
    data: { list0: limit_0 ? all.slice(0, limit_0) : all.toReversed() },
  });
  const query = { session: { transport: { postGraphql } }, filters: new Map(), limits: DEFAULT_LIMITS };
  const pages = [0, 600, 1200].map((offset) =>
    pageIds(query, rootOf(`{ devices(limit: 600, offset: ${offset}) { id } }`)),
  );
  expect((await Promise.all(pages)).flat().sort()).toEqual(all.map(({ id }) => id).sort());
});

vi.mock('./introspect.js', () => ({ introspect: (transport) => transport.introspect() }));

test("a custom field that the types lack is looked for in the server's schema, and again after a minute", async ({
  onTestFinished,
}) => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const served = ['cf_owner: String', 'cf_owner: String cf_new: String'];
  const session = {
    typedGraphql: async () => sdl(),
    transport: { introspect: async () => buildSchema(sdl(served.shift())) },
  };
  const server = { matchesTypes: true, identity: {} };
  const has = async (field) =>
    field in
    (await schemaFor(session, server, requestOf(`{ devices { ${field} } }`))).getType('DeviceType').getFields();
  expect([await has('name'), await has('nmae'), served.length]).toEqual([true, false, 2]);
  expect([await has('cf_owner'), await has('cf_new'), served.length]).toEqual([true, false, 1]);
  vi.advanceTimersByTime(60_000);
  expect(await has('cf_new')).toBe(true);
});
