import { connect } from 'netbox-ts/live';
import { afterAll, describe, expect, test } from 'vitest';
import { live, raw } from './netbox.js';
import { Scratch } from './scratch.js';

const netbox = await connect({ url: live.url, token: live.token });
const scratch = new Scratch();
afterAll(() => scratch.remove());

const { name } = scratch;
const vrf = (await scratch.add('ipam/vrfs', { name, enforce_unique: false })).id;
const prefix = async (prefix, more = {}) => (await scratch.add('ipam/prefixes', { prefix, vrf, ...more })).id;
const range = async (start_address, end_address, more = {}) =>
  (await scratch.add('ipam/ip-ranges', { start_address, end_address, vrf, ...more })).id;
const addresses = (...list) =>
  scratch.addAll(
    'ipam/ip-addresses',
    list.map((address) => ({ address, vrf })),
  );
const POPULATED = { mark_populated: true };

async function free(type, id, limit, client = netbox) {
  const { results, truncated, warnings } = await client.getRelated(type, id, 'available-ips', { limit });
  return { addresses: results.map(({ address }) => address), truncated, warnings };
}
const only = (addresses, truncated) => ({ addresses, truncated, warnings: [] });

describe('the free addresses of a range', () => {
  test('leave out those stored with another mask', async () => {
    const id = await range('100.65.0.10/23', '100.65.0.13/23');
    await addresses('100.65.0.10/24', '100.65.0.11/23', '100.65.0.12/32');
    for (const limit of [undefined, 1]) {
      expect(await free('ipam.iprange', id, limit)).toEqual(only(['100.65.0.13/23'], false));
    }
  });

  test('are not truncated when only used ones follow', async () => {
    const id = await range('2001:db8:65::1/64', '2001:db8:65::4/64');
    await addresses('2001:db8:65::3/128', '2001:db8:65::4/48');
    expect(await free('ipam.iprange', id, 1)).toEqual(only(['2001:db8:65::1/64'], true));
    expect(await free('ipam.iprange', id, 2)).toEqual(only(['2001:db8:65::1/64', '2001:db8:65::2/64'], false));
  });

  test('warn of a prefix carved from the range, and not of its parent', async () => {
    const id = await range('100.66.0.1/24', '100.66.0.20/24');
    await prefix('100.66.0.0/24');
    await prefix('100.66.0.8/30');
    expect((await free('ipam.iprange', id, 7)).warnings).toEqual([]);
    expect((await free('ipam.iprange', id, 8)).warnings).toEqual([expect.stringMatching(/: 100.66.0.8\/30\.$/)]);
  });
});

describe('the free addresses of a prefix', () => {
  test('leave out populated ranges that only overlap it', async () => {
    const id = await prefix('100.70.1.0/24');
    await range('100.70.0.200/16', '100.70.1.50/16', POPULATED);
    await range('100.70.1.53/16', '100.70.2.5/16', POPULATED);
    expect(await free('ipam.prefix', id, 1)).toEqual(only(['100.70.1.51/24'], true));
    expect(await free('ipam.prefix', id, 2)).toEqual(only(['100.70.1.51/24', '100.70.1.52/24'], false));
  });

  test("are found past the end of NetBox's longest list", async () => {
    const id = await prefix('100.71.8.0/21');
    await addresses('100.71.15.252/32');
    await range('100.71.7.0/16', '100.71.15.250/16', POPULATED);
    const all = ['100.71.15.251/21', '100.71.15.253/21', '100.71.15.254/21'];
    expect(await free('ipam.prefix', id, 3)).toEqual(only(all, false));
    expect(await free('ipam.prefix', id, 2)).toEqual(only(all.slice(0, 2), true));
    expect(await free('ipam.prefix', await prefix('100.71.8.0/22'), 5)).toEqual(only([], false));
  });

  test.each([
    ['active', '100.72.0'],
    ['container', '100.72.1'],
  ])('of status %s warn of a child only when one lies in it', async (status, net) => {
    const id = await prefix(`${net}.0/24`, { status });
    await prefix(`${net}.4/30`);
    expect((await free('ipam.prefix', id, 3)).warnings).toEqual([]);
    expect((await free('ipam.prefix', id, 4)).warnings).toEqual([
      `Some of these addresses overlap child prefixes: ${net}.4/30.`,
    ]);
  });

  test('warn of an unpopulated range only when one lies in it', async () => {
    const id = await prefix('100.73.0.0/24');
    await range('100.73.0.5/16', '100.73.1.9/16');
    expect((await free('ipam.prefix', id, 4)).warnings).toEqual([]);
    expect((await free('ipam.prefix', id, 5)).warnings).toEqual([
      'Some of these addresses overlap IP ranges: 100.73.0.5/16 to 100.73.1.9/16.',
    ]);
  });

  test('warn that it is marked as utilized', async () => {
    const { warnings } = await free('ipam.prefix', await prefix('100.74.0.0/24', { mark_utilized: true }), 1);
    expect(warnings).toEqual([expect.stringContaining('marked as fully utilized')]);
  });

  test('are given unchecked to a token that may not view ranges', async () => {
    const client = netbox.withToken(await scratch.tokenFor(['ipam.prefix', 'ipam.ipaddress']));
    expect(await free('ipam.prefix', await prefix('100.75.0.0/24', { vrf: null }), 1, client)).toEqual({
      addresses: ['100.75.0.1/24'],
      truncated: true,
      warnings: [expect.stringContaining('could not be checked against IP ranges')],
    });
    // NetBox accepts a VRF's id in a filter from a token that may not view VRFs.
    expect((await free('ipam.prefix', await prefix('100.75.1.0/24'), 1, client)).addresses).toEqual(['100.75.1.1/24']);
  });
});

test('free blocks warn of what lies in them', async () => {
  const id = await prefix('100.76.0.0/22', { vrf: null, status: 'container' });
  await prefix('100.76.1.0/24', { vrf: null });
  await prefix('100.76.2.0/25');
  await range('100.76.3.1/24', '100.76.3.9/24', { vrf: null });
  await addresses('100.76.1.1/24', '100.76.3.77/24');
  const upTo = (limit) => netbox.getRelated('ipam.prefix', id, 'available-prefixes', { limit });
  expect(await upTo(1)).toMatchObject({ results: [{ prefix: '100.76.0.0/24' }], truncated: true, warnings: [] });
  expect((await upTo(2)).warnings).toEqual([
    'Some of these blocks overlap child prefixes in VRFs: 100.76.2.0/25.',
    'Some of these blocks overlap IP ranges: 100.76.3.1/24 to 100.76.3.9/24.',
    'Some of these blocks overlap IP addresses: 100.76.3.77/24.',
  ]);
});

test('free AS numbers warn of a range inside their own', async () => {
  const rir = (await scratch.add('ipam/rirs', { name, slug: name })).id;
  const [outer, inner] = await scratch.addAll('ipam/asn-ranges', [
    { name, slug: name, rir, start: 4_210_000_001, end: 4_210_000_009 },
    { name: `${name}-in`, slug: `${name}-in`, rir, start: 4_210_000_003, end: 4_210_000_004 },
  ]);
  const warningsOf = async ({ id }, limit) =>
    (await netbox.getRelated('ipam.asnrange', id, 'available-asns', { limit })).warnings;
  expect(await warningsOf(outer, 2)).toEqual([]);
  expect(await warningsOf(outer, 3)).toEqual([expect.stringContaining(`${name}-in`)]);
  expect(await warningsOf(inner, 2)).toEqual([]);
});

test('an elevation marks both halves and both faces of reserved units', async () => {
  const site = (await scratch.add('dcim/sites', { name, slug: name })).id;
  const rack = (await scratch.add('dcim/racks', { name, site, u_height: 4 })).id;
  const user = (await raw('users/users/?limit=1&ordering=id')).body.results[0].id;
  await scratch.add('dcim/rack-reservations', { rack, user, units: [2, 3], description: name });
  const { results, warnings } = await netbox.getRelated('dcim.rack', rack, 'elevation');
  expect(results.filter(({ reserved }) => reserved).map(({ id }) => id)).toEqual([3.5, 3, 2.5, 2, 3.5, 3, 2.5, 2]);
  expect([results.filter(({ reserved }) => reserved === false).length, warnings]).toEqual([8, []]);

  const blind = await netbox
    .withToken(await scratch.tokenFor(['dcim.rack']))
    .getRelated('dcim.rack', rack, 'elevation');
  expect(blind.results.map(({ reserved }) => reserved)).toEqual(Array(16).fill(null));
  expect(blind.warnings).toEqual([expect.stringContaining('could not be checked')]);
});
