import { objectTypes } from 'netbox-ts';
import { loadProduct } from 'netbox-ts/live';
import { expect, test } from 'vitest';
import { typeNamed } from './type-names.js';

const product = await loadProduct('netbox');
const client = { objectTypes: () => [...objectTypes, 'plugin.device', 'plugin.site', 'plugin.zone'] };

test.each([
  ['device', 'dcim.device'],
  ['IPs', 'ipam.ipaddress'],
  ['vm', 'virtualization.virtualmachine'],
  ['ip-addresses', 'ipam.ipaddress'],
  ['prefixes', 'ipam.prefix'],
  ['device_role', 'dcim.devicerole'],
  ['ike-policies', 'vpn.ikepolicy'],
  ['zone', 'plugin.zone'],
])('%s names %s', (word, label) => {
  expect(typeNamed(word, client, product)).toBe(label);
});

test.each(['role', 'groups', 'site', 'dcim.devices', 'ipam.device', 'constructor', 's', ''])(
  '%j is left to the client',
  (word) => {
    expect(typeNamed(word, client, product)).toBe(word);
  },
);
