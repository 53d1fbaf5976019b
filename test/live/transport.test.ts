import { expect, test } from 'vitest';
import { createTransport } from '../../packages/client/src/http/transport.js';
import { failureOf } from '../network/harness.js';
import { live } from './netbox.js';

const { url, token } = live;
const transport = createTransport({ url, token });

test.each([
  ['/api/ after the url', { url: `${url}/api/` }],
  ['a pasted token', { token: `Token ${token}\n` }],
])('%s works', async (_, options) => {
  expect(await createTransport({ url, token, ...options }).get('status')).toHaveProperty('netbox-version');
});

test.each(['f'.repeat(40), `nbt_${'a'.repeat(12)}.${'b'.repeat(40)}`])('the wrong token %s is named', async (wrong) => {
  const other = transport.withToken(wrong);
  expect((await failureOf(other.get('dcim/sites'), wrong)).code).toBe('unauthorized');
  expect((await failureOf(other.postGraphql({ query: '{site_list{id}}' }), wrong)).code).toBe('unauthorized');
});

test('a missing permission is not mistaken for a bad token', async () => {
  const error = await failureOf(transport.withToken(live.restrictedToken).get('ipam/prefixes'), live.restrictedToken);
  expect(error).toMatchObject({ code: 'forbidden', status: 403 });
});

test('a missing object and a missing endpoint are told apart', async () => {
  expect((await failureOf(transport.get('dcim/sites/5000000'), token)).message).toContain('does not exist');
  const astray = createTransport({ url: `${url}/elsewhere`, token });
  expect((await failureOf(astray.get('status'), token)).message).toContain('root of NetBox');
});

test('a crash names its exception and is not retried', async () => {
  const error = await failureOf(transport.get('dcim/sites', [['name__ic', 'null']]), token);
  expect(error).toMatchObject({ code: 'server_error', message: expect.stringContaining('ValueError') });
  expect(error.message).not.toContain('tried');
});

test("the default URL limit is gunicorn's", async () => {
  const room = transport.spareUrlBytes('dcim/sites', [['name', '']]);
  expect(await transport.get('dcim/sites', [['name', 'x'.repeat(room)]])).toMatchObject({ count: 0 });
  const lax = createTransport({ url, token, maxUrlBytes: 5000 });
  const error = await failureOf(lax.get('dcim/sites', [['name', 'x'.repeat(room + 1)]]), token);
  expect(error).toMatchObject({ code: 'bad_request', message: expect.stringContaining('maxUrlBytes') });
});
