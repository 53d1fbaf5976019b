import { createClient } from 'netbox-ts';
import { createTestClient } from 'netbox-ts/testing';
import { expect, test } from 'vitest';

function blocks(free, options, read = 'available-prefixes') {
  const netbox = createTestClient(createClient, { related: () => free.map((prefix) => ({ prefix, vrf: null })) });
  return netbox.getRelated('ipam.prefix', 1, read, options);
}
const FREE = ['10.0.0.8/29', '10.0.0.16/28', '10.0.0.32/27'];

test.each([
  [FREE, { prefixLength: 28 }, ['10.0.0.16/28', '10.0.0.32/28', '10.0.0.48/28'], false],
  [FREE, { prefixLength: 28, limit: 3 }, ['10.0.0.16/28', '10.0.0.32/28', '10.0.0.48/28'], false],
  [FREE, { prefixLength: 32, limit: 2 }, ['10.0.0.8/32', '10.0.0.9/32'], true],
  [FREE, { prefixLength: 26 }, [], false],
  [FREE, { limit: 2 }, FREE.slice(0, 2), true],
  [[], { prefixLength: 28 }, [], false],
  [['2001:db8::/32'], { prefixLength: 64, limit: 2 }, ['2001:db8::/64', '2001:db8:0:1::/64'], true],
])('of %j, %j gives %j', async (free, options, prefixes, truncated) => {
  expect(await blocks(free, options)).toMatchObject({
    results: prefixes.map((prefix) => ({ prefix, vrf: null })),
    truncated,
  });
});

test.each([
  [{ prefixLength: 33 }, 'Give at most 32.'],
  [{ prefixLength: 129 }, 'Give at most 128.'],
  [{ prefixLength: '28' }, 'Give one, or leave it out.'],
  [{ prefixLength: 28, limit: 1e9 }, 'Give at most 100000.'],
  [{ prefixLength: 28 }, 'Leave it out.', 'available-ips'],
])('%j is refused', async (options, fix, ...read) => {
  await expect(blocks(FREE, options, ...read)).rejects.toMatchObject({ code: 'refused', issues: [{ fix }] });
});
