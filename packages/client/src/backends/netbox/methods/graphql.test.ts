import { createClient } from 'netbox-ts';
import { expect, test } from 'vitest';

function offline(options = {}) {
  const requests = [];
  const fetch = async (request) => {
    requests.push(request);
    throw new TypeError('fetch failed');
  };
  return {
    requests,
    netbox: createClient({ url: 'http://netbox.invalid', token: 'a'.repeat(40), retries: 0, fetch, ...options }),
  };
}

test.each([
  ['a null condition', ['{device_list(filters:{tenant_id:null}){id}}']],
  ['a mutation', ['mutation{site_list{id}}']],
  ['what is no document', [{ query: '{site_list{id}}' }]],
  ['an unknown option', ['{site_list{id}}', {}, { limit: 5 }]],
  ['an unknown limit', ['{site_list{id}}', {}, { limits: { depth: 5 } }]],
  ['an unknown operation', ['query A{site_list{id}}', {}, { operationName: 'B' }]],
])('%s is refused before any request', async (_name, given) => {
  const { netbox, requests } = offline();
  await expect(netbox.graphql(...given)).rejects.toMatchObject({ code: 'refused' });
  await expect(netbox.iterateGraphql(...given).next()).rejects.toMatchObject({ code: 'refused' });
  expect(requests).toEqual([]);
});

test('with no server to ask, the types judge a query, and a good one fails on the network', async () => {
  const { netbox } = offline();
  await expect(netbox.graphql('{site_list{nmae}}')).rejects.toThrow(/out of reach.*Did you mean "name"/s);
  await expect(netbox.graphql('{site_list{name}}')).rejects.toMatchObject({ code: 'network' });
});

test.each([
  ['{site_list{id} rack_list{id}}', 'one root field'],
  ['{site(id:1){id}}', 'one root field'],
  ['{site_list(pagination:{limit:5}){id}}', 'pageSize'],
])('iterateGraphql refuses %s', async (query, words) => {
  const { netbox, requests } = offline({ schema: 'bundled' });
  await expect(netbox.iterateGraphql(query).next()).rejects.toThrow(words);
  expect(requests).toEqual([]);
});

test('a bad limit fails when the client is made', () => {
  expect(() => offline({ graphql: { maxDepth: 0 } })).toThrow(/maxDepth/);
});
