import { describe, expect, it } from 'vitest';
import { MASKING } from './redact.js';

const { reveals: isSecretField, needs: redactionNeeds, mask: redactRow } = MASKING;
const redactNested = (value: unknown) => redactRow('', { value }).value;

describe('redactRow', () => {
  it.each([
    ['users.token', { id: 1, key: 'k', display: '****k' }, { id: 1, key: '[redacted]', display: '[redacted]' }],
    ['vpn.ikepolicy', { name: 'a', preshared_key: 'k' }, { name: 'a', preshared_key: '[redacted]' }],
    ['wireless.wirelesslan', { auth_psk: 'k' }, { auth_psk: '[redacted]' }],
    ['wireless.wirelesslink', { auth_psk: 'k' }, { auth_psk: '[redacted]' }],
    ['ipam.fhrpgroup', { auth_key: 'k' }, { auth_key: '[redacted]' }],
    [
      'extras.webhook',
      { secret: 'k', additional_headers: 'Authorization: k', payload_url: 'https://u:p@ss@example.com/a' },
      { secret: '[redacted]', additional_headers: '[redacted]', payload_url: 'https://[redacted]@example.com/a' },
    ],
    [
      'core.datasource',
      { parameters: { branch: 'main', password: 'k', plugin_key: 'k' }, source_url: 'https://example.com/a@b' },
      {
        parameters: { branch: 'main', password: '[redacted]', plugin_key: '[redacted]' },
        source_url: 'https://example.com/a@b',
      },
    ],
  ])('hides the secrets of %s', (label, row, expected) => {
    const before = structuredClone(row);
    expect(redactRow(label, row)).toEqual(expected);
    expect(row).toEqual(before);
  });

  it('leaves an unset secret empty, and adds no field', () => {
    expect(redactRow('extras.webhook', { secret: '' })).toStrictEqual({ secret: '' });
    expect(redactRow('core.datasource', { parameters: null })).toStrictEqual({ parameters: null });
  });

  it('leaves a field of the same name on another type', () => {
    const row = { parameters: { site: ['a'] }, custom_fields: { key: 'rack key 4' } };
    expect(redactRow('extras.savedfilter', row)).toEqual(row);
  });

  it('hides secrets in both snapshots of a change, by the changed type', () => {
    const change = { prechange_data: { auth_psk: 'a', ssid: 's' }, postchange_data: { auth_psk: 'b' } };
    expect(redactRow('core.objectchange', { ...change, changed_object_type: 'wireless.wirelesslan' })).toMatchObject({
      prechange_data: { auth_psk: '[redacted]', ssid: 's' },
      postchange_data: { auth_psk: '[redacted]' },
    });
    expect(redactRow('core.objectchange', change).postchange_data).toEqual({ auth_psk: '[redacted]' });
  });
});

it('finds a nested holder by its url', () => {
  const url = 'https://example.com/netbox/api/wireless/wireless-links/3/';
  expect(redactNested([{ cable: { url, auth_psk: 'k' } }])).toEqual([{ cable: { url, auth_psk: '[redacted]' } }]);
});

it('asks for the changed type only when snapshots are read without it', () => {
  expect(redactionNeeds('core.objectchange', ['postchange_data'])).toEqual(['changed_object_type']);
  expect(redactionNeeds('core.objectchange', ['time'])).toEqual([]);
  expect(redactionNeeds('core.objectchange', undefined)).toEqual([]);
});

it('knows the filters and sorts that would reveal a secret', () => {
  expect(isSecretField('wireless.wirelesslan', 'auth_psk__isw')).toBe(true);
  expect(isSecretField('vpn.ikepolicy', '-preshared_key')).toBe(true);
  expect(isSecretField('core.objectchange', 'postchange_data__auth_psk')).toBe(true);
  expect(isSecretField('core.datasource', 'source_url__ic')).toBe(true);
  expect(isSecretField('extras.webhook', '-payload_url')).toBe(true);
  expect(isSecretField('extras.webhook', 'q')).toBe(true);
  expect(isSecretField('core.datasource', 'q')).toBe(false);
  expect(isSecretField('wireless.wirelesslan', 'ssid')).toBe(false);
  expect(isSecretField('wireless.wirelesslan', 'constructor')).toBe(false);
});

it.each(['bob:pa/ss', 'bob:12/ss', 'bob:p@s.s/x', 'b.b:pa?s#s', 'to/ken', 'bob:a//b', 'bob:a\nb'])(
  'masks %j in a URL',
  (login) => {
    const masked = (source_url) => redactRow('core.datasource', { source_url }).source_url;
    expect(masked(`https://${login}@git.example/x`)).toBe('https://[redacted]@git.example/x');
    expect(masked(`${login}@git.example/x`)).toBe('[redacted]@git.example/x');
  },
);
