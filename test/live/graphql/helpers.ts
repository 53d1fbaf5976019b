import { createClient, NetBoxError } from 'netbox-ts';
import { expect } from 'vitest';
import { live, raw } from '../netbox.js';

/** The root import is typed for 4.3, so on any other release these tests run on the server's own schema. */
export const netbox = createClient({ url: live.url, token: live.token });
export const restricted = netbox.withToken(live.restrictedToken);

export async function rawGraphql(query, variables?, token = live.token) {
  const response = await fetch(`${live.url}/graphql/`, {
    method: 'POST',
    headers: { authorization: `Token ${token}`, 'content-type': 'application/json', accept: 'application/json' },
    body: JSON.stringify({ query, variables }),
  });
  return response.json();
}

export const ids = (rows) => rows.map(({ id }) => Number(id)).sort((a, b) => a - b);

export async function restIds(path) {
  const { status, body } = await raw(`${path}${path.includes('?') ? '&' : '?'}limit=0&brief=true`);
  expect(status, path).toBe(200);
  expect(body.next).toBeNull();
  return ids(body.results);
}

export async function failureOf(work) {
  const error = await work.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(NetBoxError);
  return error;
}

export async function collect(rows) {
  const all = [];
  for await (const row of rows) all.push(row);
  return all;
}

export function write(method, path, body?) {
  return raw(path, { method, body: body && JSON.stringify(body) }).then((response) => {
    expect(response.status, JSON.stringify(response.body)).toBeLessThan(300);
    return response.body;
  });
}
