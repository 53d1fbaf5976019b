import { diffChange } from 'netbox-ts';
import { connect } from 'netbox-ts/live';
import { describe, expect, test } from 'vitest';
import { CABLE_PATHS, DEVICES, IPAM, RACK, SITES } from '../netbox/seed/known.js';
import { rewritten } from '../network/faults.js';
import { closedAfterTest, failureOf } from '../network/harness.js';
import { startProxy } from '../network/proxy.js';
import { atLeast, live, raw } from './netbox.js';

const netbox = await connect({ url: live.url, token: live.token });

async function idOf(list, query) {
  const { results } = (await raw(`${list}/?${new URLSearchParams(query)}`)).body;
  expect(results).toHaveLength(1);
  return results[0].id;
}

const prefixId = (prefix) => idOf('ipam/prefixes', { prefix, vrf_id: 'null' });
const typesOf = (nodes) => nodes.map(({ objectType }) => objectType).join();

describe('a trace', () => {
  const traceOf = async (name) =>
    netbox.getRelated('dcim.interface', await idOf('dcim/interfaces', { device: DEVICES.router, name }), 'trace');

  test('through patch panels names each hop', async () => {
    const { results, reachable } = await traceOf(CABLE_PATHS.complete);
    expect(results.map(({ near, far }) => [typesOf(near), typesOf(far)])).toEqual([
      ['dcim.interface', 'dcim.frontport'],
      ['dcim.rearport', 'dcim.rearport'],
      ['dcim.frontport', 'dcim.interface'],
    ]);
    expect(results.at(-1).far[0].device.name).toBe(DEVICES.host);
    expect(results[0].cable).toMatchObject({ id: expect.any(Number), status: 'connected' });
    expect(reachable).toBe(true);
  });

  test('to a dead end is not reachable', async () => {
    const { results, reachable } = await traceOf(CABLE_PATHS.deadEnd);
    expect(results.length).toBeGreaterThan(0);
    expect(reachable).toBe(false);
  });

  test('into a provider network has a hop without a cable', async () => {
    const last = (await traceOf(CABLE_PATHS.providerNetwork)).results.at(-1);
    expect([last.cable, typesOf(last.far)]).toEqual([null, 'circuits.providernetwork']);
  });

  test('without a cable is empty', async () => {
    expect(await traceOf(CABLE_PATHS.uncabled)).toEqual({
      results: [],
      reachable: false,
      truncated: false,
      warnings: [],
    });
  });

  test('over a wireless link gives the link as its cable', async () => {
    const [link] = (await raw('wireless/wireless-links/')).body.results;
    const { results } = await netbox.getRelated('dcim.interface', link.interface_a.id, 'trace');
    expect(results).toMatchObject([
      { cable: { id: link.id, status: link.status.value }, far: [{ id: link.interface_b.id }] },
    ]);
  });
});

test('redactSecrets hides a secret in a nested object', async () => {
  const proxy = closedAfterTest(await startProxy(live.url));
  const guarded = await connect({ url: proxy.url, token: live.token, redactSecrets: true });
  const link = (await raw('wireless/wireless-links/')).body.results.find(({ auth_psk }) => auth_psk);
  // NetBox's own related reads nest only brief objects; a plugin's may nest whole ones.
  const withWholeLink = rewritten(([[near, , far]]) => [[near, link, far]]);
  proxy.choose = ({ url }) => (url.pathname.endsWith('/trace/') ? withWholeLink : undefined);
  const { results } = await guarded.getRelated('dcim.interface', link.interface_a.id, 'trace');
  expect(results[0].cable).toHaveProperty('auth_psk');
  expect(JSON.stringify(results)).not.toContain(link.auth_psk);
});

test('the paths through a front port run from end to end', async () => {
  const start = await idOf('dcim/interfaces', { device: DEVICES.router, name: CABLE_PATHS.complete });
  const [port] = (await raw(`dcim/interfaces/${start}/`)).body.link_peers;
  const { results } = await netbox.getRelated('dcim.frontport', port.id, 'paths');
  const outward = results.find(({ path }) => path[0][0].id === start);
  expect(outward).toMatchObject({ is_complete: true, is_split: false });
  expect(outward.path.slice(0, 3).map(typesOf)).toEqual(['dcim.interface', 'dcim.cable', 'dcim.frontport']);
  expect(outward.path.at(-1)[0].device.name).toBe(DEVICES.host);
});

test('an elevation is whole, on both faces', async () => {
  const id = await idOf('dcim/racks', { name: RACK.name });
  expect((await raw(`dcim/racks/${id}/elevation/`)).body.results).toHaveLength(50);
  const { results } = await netbox.getRelated('dcim.rack', id, 'elevation');
  const on = (face) => results.filter((unit) => unit.face.value === face);
  for (const face of ['front', 'rear']) expect(new Set(on(face).map((unit) => unit.id)).size).toBe(RACK.height * 2);
  expect(results).toHaveLength(RACK.height * 4);
  expect(on('rear').map((unit) => unit.device?.name)).toContain(DEVICES.rearMounted);
});

describe('what is available', () => {
  test('says whether it was cut, which NetBox does not', async () => {
    const id = await prefixId(IPAM.prefix);
    expect((await raw(`ipam/prefixes/${id}/available-ips/`)).body).toHaveLength(50);
    const all = (await raw(`ipam/prefixes/${id}/available-ips/?limit=1000`)).body;
    const upTo = (limit) => netbox.getRelated('ipam.prefix', id, 'available-ips', { limit });
    expect(await upTo(undefined)).toMatchObject({ results: all, truncated: false });
    expect(await upTo(all.length)).toMatchObject({ results: all, truncated: false });
    expect(await upTo(all.length - 1)).toMatchObject({ results: all.slice(0, -1), truncated: true });
  });

  test.each([undefined, 5000])("is truncated at the server's own limit, with limit %s", async (limit) => {
    const free = await netbox.getRelated('ipam.prefix', await prefixId(IPAM.ipv6Prefix), 'available-ips', { limit });
    expect([free.results.length, free.truncated, free.results[0].family]).toEqual([1000, true, 6]);
  });

  test.each([
    ['ipam.prefix', 'ipam/prefixes', { prefix: IPAM.container }, 'available-prefixes', 'prefix'],
    ['ipam.iprange', 'ipam/ip-ranges', { start_address: IPAM.range.start }, 'available-ips', 'address'],
    ['ipam.vlangroup', 'ipam/vlan-groups', { slug: IPAM.vlanGroup.slug }, 'available-vlans', 'vid'],
    ['ipam.asnrange', 'ipam/asn-ranges', { name: IPAM.asnRange.name }, 'available-asns', 'asn'],
  ])('in %s', async (type, list, query, related, key) => {
    const id = await idOf(list, query);
    const all = (await raw(`${list}/${id}/${related}/?limit=1000`)).body.map((row) => row[key]);
    const upTo = async (limit) => {
      const { results, truncated } = await netbox.getRelated(type, id, related, { limit });
      return [results.map((row) => row[key]), truncated];
    };
    expect(await upTo(1)).toEqual([all.slice(0, 1), true]);
    expect(await upTo(undefined)).toEqual([all, all.length === 1000]);
  });
});

test('every related read of the catalog works on each of the first rows', async () => {
  const read = new Set();
  for (const type of netbox.objectTypes()) {
    const { related } = await netbox.describe(type);
    if (related.length === 0) continue;
    const { results } = await netbox.getObjects(type, { fields: ['id'], limit: 2 });
    for (const [name, { id }] of related.flatMap((one) => results.map((row) => [one, row]))) {
      const answer = await netbox.getRelated(type, id, name, name.startsWith('available') ? { limit: 2 } : {});
      expect(JSON.stringify(answer.results), `${type} ${name}`).not.toMatch(/"objectType":null|_count":/);
      if (answer.results.length > 0) read.add(name);
    }
  }
  expect(read.size).toBeGreaterThanOrEqual(8);
});

test.each([
  ['dcim.frontport', 1, 'trace', {}, 'refused', 'Use paths'],
  ['dcim.site', 1, 'trace', {}, 'refused', 'It has none'],
  ['dcim.rack', 1, 'elevation', { limit: 5 }, 'refused', 'always read whole'],
  ['dcim.rack', 1, 'elevation', { face: 'rear' }, 'refused', 'face'],
  ['ipam.prefix', 1, 'available-ips', { limit: -1 }, 'refused', 'whole number'],
  ['dcim.interface', '1/../2', 'trace', {}, 'refused', 'id'],
  ['dcim.interface', 5_000_000, 'trace', {}, 'not_found', 'does not exist'],
])('%s %s %s %j fails', async (type, id, related, options, code, text) => {
  const error = await failureOf(netbox.getRelated(type, id, related, options), live.token);
  expect(error).toMatchObject({ code, message: expect.stringContaining(text) });
});

test('the status has the same keys on every release', async () => {
  expect(await netbox.status()).toMatchObject({
    version: live.version,
    fullVersion: expect.stringContaining(live.version),
    hostname: atLeast('4.4') ? expect.any(String) : null,
    installedApps: { rest_framework: expect.stringMatching(/^\d/) },
    djangoVersion: expect.stringMatching(/^\d/),
    pythonVersion: expect.stringMatching(/^3/),
  });
});

test('the diff of a rename holds the name, and nothing that stayed', async () => {
  const objectId = await idOf('dcim/sites', { slug: SITES.renamed.slug });
  const diffs = (await netbox.changelogs({ objectType: 'dcim.site', objectId })).results.map(diffChange);
  const rename = diffs.find((diff) => diff.some(({ before }) => before === SITES.renamed.formerName));
  expect(rename).toContainEqual({ field: 'name', before: SITES.renamed.formerName, after: SITES.renamed.name });
  expect(rename.map(({ field }) => field)).not.toContain('status');
  expect(diffs.at(-1)).toContainEqual({ field: 'name', before: null, after: SITES.renamed.formerName });
});
