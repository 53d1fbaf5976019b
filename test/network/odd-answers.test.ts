import { createClient } from 'netbox-ts';
import { checkToken, connect } from 'netbox-ts/live';
import { afterEach, expect, test, vi } from 'vitest';
import { failureOf, TOKEN } from './harness.js';

const connection = { url: 'https://netbox.invalid', token: TOKEN, retries: 0 };
const STATUS = { 'netbox-version': '4.3.3', plugins: {} };
const pageOf = (...results) => ({ count: results.length, next: null, results });
const crash = (exception, error) => Response.json({ exception, error }, { status: 500 });
const bundled = (fetch, options) => createClient({ ...connection, schema: 'bundled', fetch, ...options });
const answering = (text) => bundled(async () => new Response(text));

afterEach(() => vi.useRealTimers());

test('a read goes on with the known release when the hourly status check fails', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const status = vi.fn(() => new Response('', { status: 503 })).mockReturnValueOnce(Response.json(STATUS));
  const fetch = async (url) => (url.includes('/status/') ? status() : Response.json(pageOf({ id: 1 })));
  const netbox = createClient({ ...connection, fetch });
  for (const [wait, checks] of [
    [0, 1],
    [3_600_000, 2],
    [1000, 2],
    [60_000, 3],
  ]) {
    vi.setSystemTime(Date.now() + wait);
    expect([await netbox.count('dcim.site'), status.mock.calls.length]).toEqual([1, checks]);
  }
});

test.each([{ timeout: 50 }, { schemaTimeout: 50 }])('a stalled schema request ends at %j', async (limit) => {
  const fetch = async (url) => {
    if (url.includes('/schema/')) return new Promise(() => {});
    return Response.json(url.includes('/status/') ? STATUS : pageOf());
  };
  expect((await failureOf(connect({ ...connection, fetch, ...limit }))).message).toContain('within 50 ms');
});

test.each([TOKEN, TOKEN.replace('m', '\\u006d')])('a token that an error repeats as %s is hidden', async (echoed) => {
  const graphql = answering(`{"errors":[{"message":"Bad ${echoed}"}],"data":{"site_list":[{"name":"${echoed}"}]}}`);
  expect((await failureOf(graphql.graphql('{site_list{name}}'))).message).toContain('Bad [token]');
  const rest = bundled(async () => new Response(`{"name":["Bad ${echoed}"]}`, { status: 400 }));
  expect((await failureOf(rest.getById('dcim.site', 1))).message).toContain('Bad [token]');
});

test('a token is good if NetBox then crashes for want of preferences, and unjudged after any other crash', async () => {
  const check = (error) => checkToken({ ...connection, fetch: async () => crash('AttributeError', error) });
  await expect(check("'NoneType' object has no attribute 'data'")).resolves.toBeUndefined();
  expect((await failureOf(check("'NoneType' object has no attribute 'user'"))).code).toBe('server_error');
});

const OLD_PLUGIN = "'HttpResponseBadRequest' object has no attribute 'connection_name'";
test.each([
  ['a 400', () => new Response('Selected branch is not ready.', { status: 400 })],
  ['a crash', () => crash('AttributeError', OLD_PLUGIN)],
  ['a GraphQL error', () => Response.json({ data: null, errors: [{ message: OLD_PLUGIN }] })],
])('a branch that is not ready is named when the plugin answers with %s', async (_name, answer) => {
  const status = { ...STATUS, plugins: { netbox_branching: '1' } };
  const netbox = bundled(async (url) => (url.includes('/status/') ? Response.json(status) : answer()), {
    branch: 'td5smq0f',
  });
  const error = await failureOf(netbox.graphql('{site_list{id}}'));
  expect(error).toMatchObject({ code: 'bad_request', message: expect.stringContaining('a branch that is not ready') });
});

test('a changelog page that crashes is read again by its other fields, without omit', async () => {
  const fetch = async (url) => {
    const fields = new URL(url).searchParams.get('fields')?.split(',');
    if (!fields || fields.includes('changed_object')) return crash('SerializerNotFound', 'No serializer');
    return Response.json(pageOf(Object.fromEntries(fields.map((name) => [name, 1]))));
  };
  const { results } = await bundled(fetch).changelogs();
  expect(results).toMatchObject([{ id: 1, time: 1, postchange_data: 1, changed_object: null }]);
});

const BIG = '9007199254740993';
const listing = (row) => answering(`{"count":1,"next":null,"results":[${row}]}`).getObjects('ipam.ipaddress');

test.each([
  `{"id":${BIG}}`,
  `{"id":1,"assigned_object_id": ${BIG}}`,
  `{"id":1,"vrf":{"id":${BIG},"url":"","display":""}}`,
])('the row %s is refused, since its id would be rounded', async (row) => {
  expect((await failureOf(listing(row))).message).toContain('above 2^53');
});

test("a large number in a user's own JSON is no id, and GraphQL's ids are text", async () => {
  expect((await listing(`{"id":1,"custom_fields":{"chat_id":${BIG},"more":{"id":${BIG}}}}`)).count).toBe(1);
  const { data } = await answering(`{"data":{"site":{"id":"${BIG}"}}}`).graphql(`{site(id:"${BIG}"){id}}`);
  expect(data).toEqual({ site: { id: BIG } });
  const changes = answering(`{"data":{"site":{"changelog":[{"of":${BIG}}]}}}`).graphql(
    '{site(id:1){changelog{of:changed_object_id}}}',
  );
  expect((await failureOf(changes)).message).toContain('site.changelog.of holds an id above 2^53');
});
