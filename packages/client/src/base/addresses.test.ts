import { expect, test } from 'vitest';
import { networkOf, parseAddress, spellAddress } from './addresses.js';

test.each([
  ['::1.2.3.4', 0x01020304n, '::1.2.3.4'],
  ['::102:304', 0x01020304n, '::1.2.3.4'],
  ['::ffff:1.2.3.4', 0xffff01020304n, '::ffff:1.2.3.4'],
  ['2001:0DB8:0::A/64', (0x20010db8n << 96n) + 10n, '2001:db8::a/64'],
  ['::1', 1n, '::1'],
  ['10.0.0.1/255.255.255.0', 0x0a000001n, '10.0.0.1/24'],
  ['10.0.0.1/0.0.0.255', 0x0a000001n, '10.0.0.1/24'],
])('%s is read as NetBox reads it', (text, value, spelt) => {
  const address = parseAddress(text);
  expect([address.value, spellAddress(address)]).toEqual([value, spelt]);
});

test.each([
  '10.1',
  '010.0.0.1',
  '10.0.0.1/33',
  '10.0.0.1/255.0.255.0',
  'fe80::1%eth0',
  '::1.2.3',
  '00001::',
  '1.2.3.4/8/8',
])('%s is no address', (text) => {
  expect(parseAddress(text)).toBeUndefined();
});

test('a network has no host bits', () => {
  expect(spellAddress(networkOf(parseAddress('2001:db8::1:5/112')))).toBe('2001:db8::1:0/112');
});
