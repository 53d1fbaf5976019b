import { expect, it } from 'vitest';
import { admit } from './admit.js';

const verdicts = { rejection: async (caller) => (caller.token() === 'own' ? undefined : 'Invalid token') };
const perCaller = {};
const open = { token: 'shared' };
const guarded = { token: 'shared', authToken: 'guard' };

it.each([
  [perCaller, { authorization: 'Bearer own' }, 'own'],
  [perCaller, { authorization: 'token own' }, 'own'],
  [perCaller, { authorization: 'Bearer Token own' }, 'own'],
  [perCaller, { authorization: 'Bearer wrong' }, undefined],
  [perCaller, {}, undefined],
  [open, {}, 'shared'],
  [open, { authorization: 'Bearer own' }, 'own'],
  [open, { authorization: 'Bearer wrong' }, undefined],
  [open, { authorization: 'Bearer' }, undefined],
  [open, { 'x-forwarded-for': '192.0.2.1' }, undefined],
  [guarded, { authorization: 'Bearer guard' }, 'shared'],
  [guarded, { authorization: 'Bearer own' }, undefined],
  [guarded, { authorization: 'Bearer shared' }, undefined],
  [guarded, {}, undefined],
])('with %j, a request with %j uses the token %s', async (settings, headers, token) => {
  expect((await admit(headers, settings, verdicts)).caller?.token()).toBe(token);
});
