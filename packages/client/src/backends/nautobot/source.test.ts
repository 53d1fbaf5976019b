import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { connect } from 'netbox-ts/live';
import { expect, test } from 'vitest';

const URL_ = 'http://127.0.0.1:1';
const uuid = (n) =>
  createHash('md5')
    .update(String(n))
    .digest('hex')
    .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
const many = { type: 'string', many: true, graphql: '[String]', lookups: 0 };
const CATALOG = {
  format: 1,
  product: 'Nautobot',
  netboxVersion: '3.3.0',
  plugins: {},
  lists: [['ic', 'n'], ['n'], ['a+', 'a-', '']],
  types: {
    'shop.item': {
      endpoint: 'plugins/shop/items',
      schema: 'Item',
      graphql: 'items',
      fields: {
        id: { kind: 'text', graphql: 'UUID' },
        name: { kind: 'text', graphql: 'String' },
        grade: { kind: 'text', choices: 2, graphql: 'ItemGradeChoices' },
        created: { kind: 'datetime', graphql: 'DateTime' },
      },
      filters: { id: { ...many, type: 'uuid', lookups: 1 }, name: many },
    },
  },
};
const GRADES = { 'a+': 'A_', 'a-': 'A__1', '': null };
const item = (n, more = {}) => ({
  id: uuid(n),
  name: `n${String(n).padStart(5, '0')}`,
  grade: 'a+',
  created: '2024-01-05T10:00:00Z',
  ...more,
});
const items = (length, more = () => ({})) => Array.from({ length }, (_, n) => item(n, more(n)));
const byId = (rows) => rows.toSorted((a, b) => (a.id < b.id ? -1 : 1));

/** A Nautobot with one list. `after` runs after each read of it, and `ignores` names the parameters that it drops. */
async function serve(
  rows,
  { cap = 1000, after = () => {}, ignores = [], failsGraphql = () => false, ...options } = {},
) {
  const sent = [];
  const routes = [];
  const matching = (given) =>
    rows.filter((row) =>
      ['id', 'name'].every((key) => ignores.includes(key) || !given(key)?.length || given(key).includes(row[key])),
    );
  function answer({ pathname, searchParams: asked }, body) {
    if (pathname === '/api/status/') return { 'nautobot-version': '3.3.0' };
    sent.push(body ? 'graphql' : 'rest');
    if (body) {
      if (failsGraphql(sent)) return { errors: [{ message: 'No.' }] };
      const { query, variables } = JSON.parse(body);
      const names = /\{ ([\w ]+) \} \}$/.exec(query)[1].trim().split(/ +/);
      const inGraphql = (row) => ({
        ...row,
        grade: GRADES[row.grade],
        created: new Date(row.created).toISOString().replace('.000Z', '+00:00'),
      });
      const found = matching((key) => variables[key]).map(inGraphql);
      return { data: { rows: found.map((row) => Object.fromEntries(names.map((name) => [name, row[name]]))) } };
    }
    const [sort] = asked
      .get('sort')
      .split(',')
      .filter((key) => !ignores.includes(`sort=${key}`));
    const [key, sign] = [sort?.replace('-', ''), sort?.startsWith('-') ? -1 : 1];
    const all = matching((name) => asked.getAll(name)).sort((a, b) => (key ? sign * (a[key] < b[key] ? -1 : 1) : 0));
    const offset = Number(asked.get('offset'));
    const end = offset + Math.min(Number(asked.get('limit') ?? 50), cap);
    return { count: all.length, next: end < all.length ? 'more' : null, results: all.slice(offset, end) };
  }
  const client = await connect({
    url: URL_,
    token: 'a'.repeat(40),
    catalogCache: { get: async () => JSON.stringify(CATALOG), async set() {} },
    onRoute: ({ route }) => routes.push(route),
    async fetch(url, init) {
      const response = Response.json(answer(new URL(url), init.body));
      if (sent.length > 0) after(sent.length);
      return response;
    },
    ...options,
  });
  return { client, sent, routes };
}

async function iterated(client, options) {
  const rows = [];
  for await (const row of client.iterate('shop.item', options)) rows.push(row);
  return rows;
}

test('a whole read gives each lasting row once and in order, whatever is added and deleted', () =>
  fc.assert(
    fc.asyncProperty(
      fc.record({
        length: fc.integer({ min: 0, max: 150 }),
        cap: fc.constantFrom(3, 10, 1000),
        pageSize: fc.constantFrom(1, 7, 1000),
        route: fc.constantFrom('auto', 'rest'),
        ordering: fc.constantFrom(undefined, '-id', 'name'),
        streams: fc.boolean(),
        failsFrom: fc.constantFrom(2, 5, Infinity),
        writes: fc.array(fc.array(fc.option(fc.nat()), { maxLength: 5 }), { maxLength: 25, size: 'max' }),
      }),
      async ({ length, cap, pageSize, route, ordering, streams, failsFrom, writes }) => {
        const rows = items(length);
        let added = 1000;
        const after = (requests) => {
          for (const at of writes[requests - 1] ?? [])
            if (at === null || at % 2)
              rows.push(item(added++, { name: `n${String(added % 150).padStart(5, '0')}x${added}` }));
            else rows.splice(at % (rows.length || 1), 1);
        };
        const { client } = await serve(rows, { cap, route, after, failsGraphql: (sent) => sent.length >= failsFrom });
        const options = { fields: ['id', 'name', 'grade'], pageSize, ordering };
        const read = await (streams ? iterated(client, options) : client.getAll('shop.item', options));
        const ids = read.map(({ id }) => id);
        const lasting = items(length).filter(({ id }) => rows.some((row) => row.id === id));
        const inOrder = ordering === 'name' ? lasting : ordering ? byId(lasting).reverse() : byId(lasting);
        expect(new Set(ids).size).toBe(ids.length);
        expect(ids.filter((id) => lasting.some((row) => row.id === id))).toEqual(inOrder.map(({ id }) => id));
      },
    ),
    { seed: 23, numRuns: 120 },
  ));

test('a large read takes two requests, and a long list of ids few more', async () => {
  const rows = items(3000);
  const { client, sent } = await serve(rows);
  expect(await client.getAll('shop.item', { fields: ['id', 'name'] })).toHaveLength(3000);
  expect(sent.splice(0)).toEqual(['rest', 'graphql']);
  const some = byId(rows.slice(0, 2500)).map(({ id, name }) => ({ id, name }));
  expect(await iterated(client, { filters: { id: some.map(({ id }) => id) }, fields: ['id', 'name'] })).toEqual(some);
  expect(sent).toEqual(['rest', 'graphql', 'graphql', 'graphql', 'graphql']);
});

test("GraphQL's requests count against the limit", async () => {
  const { client } = await serve(items(100));
  const options = { fields: ['name'], pageSize: 10, limits: { maxRequests: 5 } };
  await expect(iterated(client, options)).rejects.toMatchObject({ code: 'refused' });
});

test("a rare choice, a blank one and choices with one name in GraphQL come in REST's spelling", async () => {
  const rows = byId(items(200)).map((row, at) => ({ ...row, grade: { 150: 'a-', 170: '' }[at] ?? 'a+' }));
  const { client, routes } = await serve(rows);
  expect(await client.getAll('shop.item', { fields: Object.keys(rows[0]) })).toEqual(rows);
  expect(routes).toEqual(['graphql']);
});

test('times keep the zone of a server that is on UTC only in winter', async () => {
  const summer = { 150: '2024-03-31T12:00:00+01:00', 160: '2024-02-01T12:00:00Z' };
  const rows = byId(items(200)).map((row, at) => ({ ...row, created: summer[at] ?? row.created }));
  const { client } = await serve(rows);
  const options = { fields: Object.keys(rows[0]), pageSize: 30 };
  expect(await client.getAll('shop.item', options)).toEqual(rows);
  expect(await iterated(client, options)).toEqual(rows);
});

test.each([
  ['sort=id', {}],
  ['sort=name', { ordering: 'name' }],
  ['id', { filters: { id: uuid(1) } }],
])('a server that ignores %s is noticed', async (parameter, options) => {
  const { client } = await serve(items(60), { ignores: [parameter] });
  const failure = { code: 'invalid_response', message: expect.stringContaining('ignored') };
  await expect(client.getAll('shop.item', options)).rejects.toMatchObject(failure);
  await expect(client.getObjects('shop.item', options)).rejects.toMatchObject(failure);
});

test('a sort that agrees with the order of ids is taken as it is', async () => {
  const rows = byId(items(60)).map((row, at) => ({ ...row, name: item(at).name }));
  const { client } = await serve(rows);
  expect(await client.getAll('shop.item', { ordering: 'name' })).toEqual(rows);
});
