import { expect, test } from 'vitest';
import { MASKING, maskSnapshot } from './secrets.js';

const R = '[redacted]';

test('free JSON loses only what its keys or URLs give away', () => {
  const data = {
    ntp: ['a'],
    snmp: [{ community: 'c' }],
    apiKey: 'k',
    keyboard: 'us',
    bypass: 1,
    log: 'https://u:p@h/',
  };
  expect(MASKING.mask('extras.configcontext', { data }).data).toEqual({
    ...data,
    snmp: [{ community: R }],
    apiKey: R,
    log: `https://${R}@h/`,
  });
});

test('a snapshot is masked with the objects in it, whether or not its type is known', () => {
  const platform = { url: '/api/dcim/platforms/b4658554-492a-4bf6-9838-ff9bc10fd259/', napalm_args: { secret: 's' } };
  expect(maskSnapshot({ name: 'a', platform }, 'dcim.device')).toEqual({
    name: 'a',
    platform: { ...platform, napalm_args: { secret: R } },
  });
  expect(maskSnapshot({ name: 'a', secret: 's' })).toEqual({ name: 'a', secret: R });
  expect(maskSnapshot({ secret: 'an-id' }, 'extras.secretsgroupassociation')).toEqual({ secret: 'an-id' });
});

test.each([
  ['users.token', 'key__isw', false, true],
  ['extras.gitrepository', 'q', false, true],
  ['dcim.platform', 'napalm_args__ic', false, true],
  ['extras.objectchange', 'object_repr__ic', false, true],
  ['extras.objectchange', 'object_repr', false, false],
  ['dcim.device', 'q', false, false],
  ['dcim.device', 'local_config_context_data', false, false],
  ['dcim.device', 'config_context.ntp', true, false],
  ['dcim.device', 'config_context.snmp.community', true, true],
])('%s %s, in masked rows %s, reveals a secret: %s', (label, name, isMasked, reveals) => {
  expect(MASKING.reveals(label, name, isMasked)).toBe(reveals);
});
