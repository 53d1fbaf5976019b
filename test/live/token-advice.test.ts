import { randomBytes } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { createTransport } from '../../packages/client/src/http/transport.js';
import { call } from '../netbox/api.js';
import { failureOf } from '../network/harness.js';
import { atLeast, live } from './netbox.js';
import { Scratch } from './scratch.js';

const scratch = new Scratch();
afterAll(() => scratch.remove());

/** How REST and GraphQL turn a token away. */
async function refusalsOf(token: string): Promise<string[]> {
  const transport = createTransport({ url: live.url, token });
  const reads = [transport.get('dcim/sites'), transport.postGraphql({ query: '{site_list{id}}' })];
  const errors = await Promise.all(reads.map((read) => failureOf(read, token)));
  expect(errors.map(({ code }) => code)).toEqual(['unauthorized', 'unauthorized']);
  return errors.map(({ message }) => message);
}

async function newToken(limits: object, ofUser: object = {}) {
  const key = randomBytes(20).toString('hex');
  const login = { username: `${scratch.name}-${key.slice(0, 4)}`, password: `Aa1-${randomBytes(12).toString('hex')}` };
  const user = await scratch.add('users/users', { ...login, ...ofUser });
  const made = await scratch.add('users/tokens', { user: user.id, ...(!atLeast('4.5') && { key }) });
  // NetBox makes no token that has expired already, but lets one be changed so.
  await call(live, 'PATCH', `api/users/tokens/${made.id}/`, limits);
  return atLeast('4.5') ? `nbt_${made.key}.${made.token}` : key;
}

test.each([
  ['Token expired', { expires: '2020-01-01T00:00:00Z' }, {}],
  ['Source IP', { allowed_ips: ['192.0.2.0/24'] }, {}],
  ['User inactive', {}, { is_active: false }],
])('a token that is turned away with "%s" gets no hint about its form', async (reason, limits, ofUser) => {
  const messages = await refusalsOf(await newToken(limits, ofUser));
  expect(messages[0]).toContain(reason);
  expect(messages.join()).not.toContain('nbt_');
});

test.each(['f'.repeat(40), `nbt_${'a'.repeat(12)}.${'b'.repeat(40)}`])(
  'the unknown token %s gets it',
  async (token) => {
    expect((await refusalsOf(token))[0]).toContain('nbt_');
  },
);
