// Proves the catalog's mapping of GraphQL to REST, entry by entry, on whichever release is under test.
import { randomUUID } from 'node:crypto';
import type { Model, TypeModel } from '@netbox-ts/catalog';
import { MAPPED_TYPES, type RowMapping, rowMapping } from '@netbox-ts/catalog/graphql-rows';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { filterOf } from '../../../packages/client/src/backends/netbox/graphql/rows/filters.js';
import { fetchList } from '../../../packages/client/src/backends/netbox/graphql/rows/request.js';
import { graphqlRows } from '../../../packages/client/src/backends/netbox/graphql/rows/source.js';
import { Instance } from '../../../packages/client/src/backends/netbox/instance/instance.js';
import { stripNestedCounts } from '../../../packages/client/src/backends/netbox/nested-counts.js';
import { restSource } from '../../../packages/client/src/backends/netbox/rest/source.js';
import { NetBoxError } from '../../../packages/client/src/base/netbox-error.js';
import type { Row } from '../../../packages/client/src/base/records.js';
import { createTransport } from '../../../packages/client/src/http/transport.js';
import type { Transport } from '../../../packages/client/src/http/types.js';
import { type Query, queryOf, type Term } from '../../../packages/client/src/query/query.js';
import { call } from '../../netbox/api.js';
import { live } from '../netbox.js';

const { signal } = new AbortController();
const admin = createTransport({ url: live.url, token: live.token });
const restricted = admin.withToken(live.restrictedToken);
/** It sees the mapped types but for the first row of each, and none of the other types that they nest. */
let constrained: Transport;
let model: Model;
const created: string[] = [];

beforeAll(async () => {
  const instance = new Instance({ typed: undefined, trustsTypes: false, branch: undefined });
  model = await (await instance.serverFor(admin)()).model();
  const login = { username: `route-${randomUUID()}`, password: `Aa1-${randomUUID()}` };
  const user = await create('users/users', login);
  const rights = { object_types: MAPPED_TYPES, actions: ['view'], constraints: { id__gt: 1 }, users: [user] };
  await create('users/permissions', { name: login.username, ...rights });
  const version = live.token.startsWith('nbt_') ? 2 : 1;
  const { key, token } = await call<Row>(live, 'POST', 'api/users/tokens/provision/', { ...login, version });
  constrained = admin.withToken(version === 2 ? `nbt_${key}.${token}` : String(token ?? key));
});

afterAll(async () => {
  for (const path of created.reverse()) await call(live, 'DELETE', path);
});

async function create(list: string, data: object): Promise<number> {
  const { id } = await call<{ id: number }>(live, 'POST', `api/${list}/`, data);
  created.push(`api/${list}/${id}/`);
  return id;
}

async function byRest(transport: Transport, query: Query): Promise<Row[]> {
  const found: Row[] = [];
  for await (const { rows } of restSource(transport).rows([query], 1000, signal)) found.push(...rows);
  return found;
}

function readOf(transport: Transport, mapping: RowMapping, rows: Row[]) {
  const sample = { rows: structuredClone(rows.slice(0, 1)), count: rows.length };
  return { transport, mapping, sample, rest: restSource(transport), streams: false };
}

/** Only the first of REST's rows is given to the source, which must find out all else. */
async function expectSameRows(transport: Transport, mapping: RowMapping, query: Query, whole: Row[]): Promise<void> {
  const isReduced = (name: string): boolean => query.idsOnly && mapping.fields.get(name)?.is === 'nested';
  const expected = whole.map((row) => {
    const value = (name: string): unknown => (isReduced(name) && row[name] ? { id: (row[name] as Row).id } : row[name]);
    return Object.fromEntries(['id', ...(query.fields ?? [])].map((name) => [name, value(name)]));
  });
  const rows: Row[] = [];
  for await (const delivery of graphqlRows(readOf(transport, mapping, whole), [query], 1000, signal)) {
    rows.push(...delivery.rows);
  }
  expect.soft(rows.map(stripNestedCounts)).toStrictEqual(structuredClone(expected.slice(1)).map(stripNestedCounts));
}

/** Lists of values for a filter, which between them match some rows and leave out others. */
async function valuesFor(type: TypeModel, key: string, path: readonly string[], rows: Row[]): Promise<string[][]> {
  const { kind, target } = type.filters.get(key) ?? expect.fail(`${type.label} has no filter ${key}.`);
  if (kind === 'boolean') return [['true'], ['false']];
  if (kind === 'choice') return [...new Set(rows.map((row) => String((row[key] as Row).value)))].map((one) => [one]);
  if (key.startsWith('id__')) return [[String(rows[rows.length >> 1]?.id)]];
  const column = path.at(-1) as string;
  if (key.includes('__')) {
    const value = String(rows.findLast((row) => row[column])?.[column]);
    if (kind === 'datetime')
      return [[value], [String(rows[0]?.[column])], ['2100-01-01T00:00:00+01:00'], ['2000-01-01T00:00:00Z']];
    const part = { ic: value.slice(1, 3), isw: value.slice(0, 2), iew: value.slice(-2) }[key.split('__')[1]];
    return [[(part?.trim() || value).toUpperCase()]];
  }
  if (key === 'tag') return [['gold'], ['monitored'], ['unused']];
  if (column === 'parent') return [['0.0.0.0/0'], ['10.0.0.0/9', '192.0.2.0/24', '2001:db8::/32']];
  const far = key === 'id' ? type : (model.type(target?.type ?? '') ?? expect.fail(`${key} has no target.`));
  const values = (await targetsOf(far, column)).map((row) => String(row[column]));
  return [0, 1].map((half) => values.filter((_, at) => at % 2 === half)).filter(({ length }) => length > 0);
}

const targets = new Map<string, Promise<Row[]>>();
function targetsOf(type: TypeModel, column: string): Promise<Row[]> {
  const key = `${type.label} ${column}`;
  if (!targets.has(key)) targets.set(key, byRest(admin, queryOf(type, { fields: [column] })));
  return targets.get(key) as Promise<Row[]>;
}

describe.each(MAPPED_TYPES)('%s', (label) => {
  const mapping = rowMapping(label, live.version) as RowMapping;
  const fields = [...mapping.fields.keys()];
  const relations = fields.filter((name) => /nested|generic/.test(mapping.fields.get(name)?.is ?? ''));
  let type: TypeModel;
  let rows: Row[];

  beforeAll(async () => {
    type = model.type(label) as TypeModel;
    rows = await byRest(admin, queryOf(type, { fields }));
  });

  test('every field is as REST gives it', async () => {
    const unproved = fields.filter((name) => rows.slice(1).every((row) => (row[name] ?? '') === ''));
    expect.soft(unproved, 'fields that the seed never sets').toEqual([]);
    await expectSameRows(admin, mapping, queryOf(type, { fields }), rows);
    await expectSameRows(admin, mapping, queryOf(type, { fields: relations, idsOnly: true }), rows);
  });

  test('every filter matches the rows that it does by REST, also beside the others', async () => {
    async function matches(terms: Term[]): Promise<number[]> {
      const [expected, found] = await Promise.all([
        byRest(admin, queryOf(type, { terms, fields: ['id'] })),
        fetchList(readOf(admin, mapping, rows), 'id', { filter: filterOf(terms, mapping) }, signal),
      ]);
      const ids = expected.map(({ id }) => id as number);
      const what = terms.map(({ rule, values }) => `${rule.key}=${values}`).join('&');
      expect
        .soft(
          found.map(({ id }) => id).sort((a, b) => a - b),
          what,
        )
        .toEqual(ids);
      return ids;
    }
    const tried: { term: Term; ids: number[] }[] = [];
    for (const [key, path] of mapping.filters) {
      // Lookups are derived from the fields, and a read takes those that the type has, on text and on times.
      if (/^(?!id__).*__/.test(key) && !/^(text|datetime)$/.test(type.filters.get(key)?.kind ?? '')) continue;
      const lists = await valuesFor(type, key, path, rows);
      if (mapping.takeNull.includes(key)) lists.push(['null'], ['null', ...(lists[0] ?? [])]);
      for (const values of lists) {
        const term = { rule: type.filters.get(key), values } as Term;
        tried.push({ term, ids: await matches([term]) });
      }
      expect
        .soft(
          tried.some(({ term, ids }) => term.rule.key === key && ids.length > 0),
          `${key} matches`,
        )
        .toBe(true);
    }
    const matching = tried.filter(({ ids }) => ids.includes(rows[0]?.id as number));
    const together = [...new Map(matching.map(({ term }) => [term.rule.key, term])).values()];
    await matches(together);
    await matches(
      together
        .slice(0, 1)
        .concat(together.slice(-1))
        .filter((term, at, all) => all.indexOf(term) === at),
    );
  });

  test.each(['restricted', 'constrained'])("the %s token gets REST's rows, or the source gives up", async (who) => {
    const transport = who === 'restricted' ? restricted : constrained;
    const visible = await byRest(transport, queryOf(type, { fields })).catch((error: NetBoxError) => {
      // The first page of a read fails like this, so GraphQL is never asked.
      expect(error.code).toBe('forbidden');
      return [];
    });
    if (visible.length === 0) return;
    const own = fields.filter((name) => !relations.includes(name));
    await expectSameRows(transport, mapping, queryOf(type, { fields: own }), visible);
    for (const name of relations) {
      // Whole nested objects are copied from REST's rows, except for those that come from a list of their own.
      const idsOnly = !mapping.fields.get(name)?.briefOf;
      await expectSameRows(transport, mapping, queryOf(type, { fields: [name], idsOnly }), visible).catch((error) => {
        expect(error).toBeInstanceOf(NetBoxError);
        expect(error.message).toMatch(/GraphQL hides|Cannot return null for non-nullable/);
      });
    }
  });
});
