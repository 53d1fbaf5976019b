import { connect } from 'netbox-ts/live';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { call } from '../netbox/api.js';
import { failureOf } from '../network/harness.js';
import { atLeast, live, raw } from './netbox.js';
import { Scratch } from './scratch.js';

type Ids = Record<string, number>;

const sent = [];
const netbox = await connect({
  url: live.url,
  token: live.token,
  fetch(url, init) {
    sent.push(new URL(url));
    return fetch(url, init);
  },
});
const scratch = new Scratch();
afterAll(() => scratch.remove());

const { name } = scratch;
const filters = { description: name };
const named = (label) => ({ name: `${name}-${label}`, slug: `${name}-${label}` });

/** Makes a row for each entry, and gives their ids under the same keys. */
async function make(list, rows, shared = filters) {
  const made = await scratch.addAll(
    list,
    Object.values(rows).map((row) => ({ ...shared, ...row })),
  );
  return Object.fromEntries(Object.keys(rows).map((key, at) => [key, made[at].id]));
}

let templates = 0;

/** Has an export template run NetBox's own model code on the server, and expects the same percentages, or the `mended` ones. */
async function judged(type, list, expression, options = { filters }, mended = {}) {
  const template = `${name}-${templates++}`;
  const template_code = `{% for row in queryset %}{{ row.pk }}={{ row.${expression} }} {% endfor %}`;
  await scratch.add('extras/export-templates', { name: template, object_types: [type], template_code });
  const { body } = await raw(`${list}/?${new URLSearchParams({ ...options.filters, export: template })}`);
  const truth = [...body.matchAll(/(\d+)=(\S+)/g)].map(([, id, percent]) => [id, Number(percent)]);
  expect(truth.length).toBeGreaterThan(0);
  const answer = await netbox.utilization(type, options);
  expect(Object.fromEntries(answer.results.map(({ id, percent }) => [id, percent]))).toEqual({
    ...Object.fromEntries(truth),
    ...mended,
  });
  return { ...answer, shown: Object.fromEntries(truth) };
}

/** `[used, size]` under the key that each object was made with. */
function amounts({ results }, ids) {
  const of = (id) => results.find((result) => result.id === id);
  return Object.fromEntries(Object.entries(ids).map(([key, id]) => [key, [of(id).used, of(id).size]]));
}

const refusalFor = async (token, type, options) => failureOf(netbox.withToken(token).utilization(type, options), token);

describe('address space', () => {
  let prefixes: Ids;
  let ranges: Ids;
  let aggregates: Ids;

  beforeAll(async () => {
    const { vrf, other } = await make('ipam/vrfs', { vrf: { name }, other: { name } }, { enforce_unique: false });
    const container = { status: 'container' };
    prefixes = await make('ipam/prefixes', {
      globalContainer: { prefix: '100.80.0.0/16', ...container },
      global: { prefix: '100.80.1.0/24' },
      container: { prefix: '100.80.0.0/16', vrf, ...container },
      twinContainer: { prefix: '100.80.0.0/16', vrf, ...container },
      subnet: { prefix: '100.80.1.0/24', vrf },
      twin: { prefix: '100.80.1.0/24', vrf },
      nested: { prefix: '100.80.1.0/28', vrf },
      elsewhere: { prefix: '100.80.1.0/24', vrf: other },
      pool: { prefix: '100.80.2.0/30', vrf, is_pool: true },
      overfull: { prefix: '100.80.2.4/30', vrf },
      link: { prefix: '100.80.2.8/31', vrf },
      host: { prefix: '100.80.2.10/32', vrf },
      marked: { prefix: '100.80.3.0/24', vrf, mark_utilized: true },
      markedContainer: { prefix: '100.81.0.0/24', vrf, mark_utilized: true, ...container },
      container6: { prefix: '3fff:80::/32', vrf, ...container },
      subnet6: { prefix: '3fff:80::/64', vrf },
      link6: { prefix: '3fff:80:1::/127', vrf },
    });
    const range = (start_address, end_address, more) => ({ start_address, end_address, vrf, ...more });
    ranges = await make('ipam/ip-ranges', {
      utilized: range('100.80.1.10/24', '100.80.1.29/24', { mark_utilized: true }),
      populated: range('100.80.1.40/24', '100.80.1.49/24', { mark_populated: true }),
      straddling: range('100.80.1.250/16', '100.80.2.1/16', { mark_utilized: true }),
      mixedMasks: range('100.82.0.10/23', '100.82.0.13/23'),
      acrossSubnets: range('100.82.4.250/24', '100.82.5.5/24'),
      range6: range('3fff:80::1/64', '3fff:80::10/64'),
    });
    const inVrf = [
      ...['100.80.1.1/24', '100.80.1.1/24', '100.80.1.1/32', '100.80.1.2/16', '100.80.1.12/24', '100.80.1.255/24'],
      ...['100.80.2.0/30', '100.80.2.4/30', '100.80.2.5/30', '100.80.2.6/30', '100.80.2.8/31', '100.80.2.10/32'],
      ...['100.82.0.10/24', '100.82.0.11/23', '100.82.0.11/23', '100.82.0.12/32'],
      ...['100.82.4.1/32', '100.82.4.2/25', '100.82.4.251/24', '100.82.5.1/32', '100.82.5.2/16'],
      ...['3fff:80::1/64', '3fff:80::1/64', '3fff:80::ffff:ffff:ffff:ffff/64', '3fff:80:1::/127'],
    ];
    await scratch.addAll('ipam/ip-addresses', [
      ...inVrf.map((address) => ({ address, vrf })),
      { address: '100.80.1.7/24' },
      { address: '100.80.1.8/24' },
    ]);
    const { rir } = await make('ipam/rirs', { rir: named('rir') });
    aggregates = await make(
      'ipam/aggregates',
      { equal: { prefix: '100.80.0.0/16' }, part: { prefix: '100.81.0.0/22' }, six: { prefix: '3fff:80::/31' } },
      { ...filters, rir },
    );
  });

  test('prefixes', async () => {
    const answer = await judged('ipam.prefix', 'ipam/prefixes', 'get_utilization()');
    expect(amounts(answer, prefixes)).toEqual({
      globalContainer: [256, 65536],
      global: [2, 254],
      container: [523, 65536],
      twinContainer: [523, 65536],
      subnet: [23, 254],
      twin: [23, 254],
      nested: [3, 14],
      elsewhere: [0, 254],
      pool: [1, 4],
      overfull: [2, 2],
      link: [1, 2],
      host: [1, 1],
      marked: [254, 254],
      markedContainer: [256, 256],
      container6: [`${2n ** 64n + 2n}`, `${2n ** 96n}`],
      subnet6: [2, `${2n ** 64n}`],
      link6: [1, 2],
    });
    expect(JSON.parse(JSON.stringify(answer))).toEqual(answer);
    expect(answer.results.find(({ id }) => id === prefixes.subnet6).free).toBe(`${2n ** 64n - 2n}`);
    // The global container's block is also divided in a VRF.
    expect(answer.warnings).toEqual([expect.stringContaining(`show: 100.80.0.0/16 (id ${prefixes.globalContainer}).`)]);
  });

  test('every prefix, with no filters', () => judged('ipam.prefix', 'ipam/prefixes', 'get_utilization()', {}));

  test('aggregates', async () => {
    expect(amounts(await judged('ipam.aggregate', 'ipam/aggregates', 'get_utilization()'), aggregates)).toEqual({
      equal: [65536, 65536],
      part: [256, 1024],
      six: [`${2n ** 96n}`, `${2n ** 97n}`],
    });
  });

  test('ranges, whatever the masks of their addresses', async () => {
    const answer = await judged(
      'ipam.iprange',
      'ipam/ip-ranges',
      'utilization',
      { filters },
      { [ranges.mixedMasks]: 75 },
    );
    expect(amounts(answer, ranges)).toEqual({
      utilized: [20, 20],
      populated: [0, 10],
      straddling: [8, 8],
      mixedMasks: [3, 4],
      acrossSubnets: [3, 12],
      range6: [1, 16],
    });
    expect(answer.warnings).toEqual([]);
    expect(answer.shown[ranges.mixedMasks]).toBe(atLeast('4.6.3') ? 75 : 25);
  });

  test('the fullest come first, and limit cuts only the results', async () => {
    const reports = [];
    const onProgress = (progress) => reports.push(progress);
    const { results, count } = await netbox.utilization('ipam.prefixes', { filters, limit: 5, onProgress });
    const { overfull, host, marked, markedContainer, link } = prefixes;
    expect(results.map(({ id }) => id)).toEqual([overfull, host, marked, markedContainer, link]);
    expect(results[4]).toEqual({ id: link, display: '100.80.2.8/31', percent: 50, used: 1, size: 2, free: 1 });
    expect(count).toBe(Object.keys(prefixes).length);
    expect(reports.at(-1).rows).toBe(reports.at(-1).total);
    expect(reports.at(-1).rows).toBeGreaterThan(count);
  });

  test('one prefix reads only what lies in it', async () => {
    sent.length = 0;
    await netbox.utilization('ipam.prefix', { filters: { id: prefixes.global } });
    const reads = sent.filter(({ pathname }) => pathname.includes('/ipam/'));
    const asked = reads.map(({ searchParams }) =>
      ['within_include', 'parent', 'vrf_id'].flatMap((key) => searchParams.getAll(key)),
    );
    // The prefix itself, then whether it has children, its ranges and its addresses.
    expect(asked).toEqual([[], ...Array(3).fill(['100.80.1.0/24', 'null'])]);
    expect(reads.at(-1).searchParams.get('fields')).toBe('id,address');
  });

  test('no match is an empty answer', async () => {
    const answer = await netbox.utilization('ipam.prefix', { filters: { within: '100.99.0.0/16' } });
    expect(answer).toMatchObject({ results: [], count: 0 });
  });

  test('fails on a type that the figure needs and the token may not view, and on no other', async () => {
    const token = await scratch.tokenFor(['ipam.prefix', 'ipam.iprange']);
    expect(await refusalFor(token, 'ipam.prefix', { filters })).toMatchObject({
      code: 'forbidden',
      message: expect.stringContaining('ipam.ipaddress'),
    });
    const one = await netbox.withToken(token).utilization('ipam.prefix', { filters: { id: prefixes.container } });
    expect(one.results).toMatchObject([{ used: 523 }]);
  });
});

test('VLAN groups', async () => {
  const groups = await make('ipam/vlan-groups', {
    several: {
      ...named('several'),
      vid_ranges: [
        [1, 3],
        [10, 12],
        [4094, 4094],
      ],
    },
    whole: { ...named('whole'), vid_ranges: [[1, 4094]] },
  });
  await scratch.addAll(
    'ipam/vlans',
    [1, 11, 4094].map((vid) => ({ vid, name: `v${vid}`, group: groups.several })),
  );
  const answer = await judged('ipam.vlangroup', 'ipam/vlan-groups', 'utilization');
  expect(amounts(answer, groups)).toEqual({ several: [3, 7], whole: [0, 4094] });
  expect([answer.results[0].percent, answer.warnings]).toEqual([42.86, []]);

  // An edit that leaves the ranges alone has older releases store a wrong total.
  await call(live, 'PATCH', `api/ipam/vlan-groups/${groups.several}/`, named('edited'));
  const mended = { [groups.several]: 42.86 };
  const edited = await judged('ipam.vlangroup', 'ipam/vlan-groups', 'utilization', { filters }, mended);
  expect([amounts(edited, groups).several, edited.warnings]).toEqual([[3, 7], []]);
  expect(edited.shown[groups.several]).toBe(atLeast('4.4.5') ? 42.86 : 30);
});

describe('racks', () => {
  let racks: Ids;
  let site: number;
  let devices: Ids;

  beforeAll(async () => {
    ({ site } = await make('dcim/sites', { site: named('site') }));
    const { manufacturer } = await make('dcim/manufacturers', { manufacturer: named('maker') });
    const { role } = await make('dcim/device-roles', { role: named('role') });
    const type = (model, u_height, more) => ({ model, slug: model, u_height, is_full_depth: false, ...more });
    const types = await make(
      'dcim/device-types',
      {
        half: type('half', 0.5),
        shallow: type('shallow', 1),
        deep: type('deep', 2.5, { is_full_depth: true }),
        blank: type('blank', 1, { exclude_from_utilization: true }),
        strip: type('strip', 0),
      },
      { manufacturer },
    );
    racks = await make(
      'dcim/racks',
      {
        mixed: { name: 'mixed', u_height: 12 },
        offset: { name: 'offset', u_height: 4, starting_unit: 10, desc_units: true },
        empty: { name: 'empty', u_height: 42 },
      },
      { ...filters, site },
    );
    const at = (kind, position, face = 'front', rack = racks.mixed) => ({
      device_type: types[kind],
      position,
      face,
      rack,
    });
    const loose = { device_type: types.strip, rack: racks.mixed };
    devices = await make(
      'dcim/devices',
      {
        half: at('half', 1.5),
        front: at('shallow', 3),
        behind: at('shallow', 3.5, 'rear'),
        deep: at('deep', 6),
        blank: at('blank', 10),
        reservedBlank: at('blank', 11),
        top: at('shallow', 13, 'rear', racks.offset),
        strip: loose,
        chained: loose,
      },
      { site, role },
    );
    const user = (await raw('users/users/?limit=1&ordering=id')).body.results[0].id;
    await make('dcim/rack-reservations', { one: { rack: racks.mixed, user, units: [8, 11] } });
  });

  test('space', async () => {
    const answer = await judged('dcim.rack', 'dcim/racks', 'get_utilization()');
    expect(amounts(answer, racks)).toEqual({ mixed: [6, 12], offset: [1, 4], empty: [0, 42] });
  });

  test('power', async () => {
    const { power_panel } = await make('dcim/power-panels', { power_panel: { name, site } });
    const feed = (name, rack, more) => ({ name, rack, power_panel, voltage: 100, amperage: 20, ...more });
    const feeds = await make('dcim/power-feeds', {
      strip: feed('a', racks.mixed),
      spare: feed('b', racks.mixed, { type: 'redundant', phase: 'three-phase' }),
      direct: feed('c', racks.offset, { voltage: -100, supply: 'dc' }),
    });
    const port = (device, more) => ({ device: devices[device], name: 'in', ...more });
    const ports = await make('dcim/power-ports', {
      strip: port('strip'),
      chained: port('chained'),
      deep: port('deep', { allocated_draw: 300, maximum_draw: 500 }),
      front: port('front', { maximum_draw: 900 }),
      half: port('half', { allocated_draw: 50 }),
      top: port('top', { allocated_draw: 100 }),
    });
    const outlet = (device, name) => ({ device: devices[device], name, power_port: ports[device] });
    const outlets = await make('dcim/power-outlets', {
      deep: outlet('strip', '1'),
      front: outlet('strip', '2'),
      chained: outlet('strip', '3'),
      half: outlet('chained', '1'),
    });
    const cable = (object_type, object_id, to) => ({
      a_terminations: [{ object_type, object_id }],
      b_terminations: [{ object_type: 'dcim.powerport', object_id: ports[to] }],
    });
    await scratch.addAll('dcim/cables', [
      cable('dcim.powerfeed', feeds.strip, 'strip'),
      cable('dcim.powerfeed', feeds.direct, 'top'),
      ...Object.entries(outlets).map(([to, id]) => cable('dcim.poweroutlet', id, to)),
    ]);
    // Earlier releases overlook the load behind the chained strip.
    const mended = atLeast('4.5.9') ? {} : { [racks.mixed]: 8 };
    const answer = await judged(
      'dcim.rack',
      'dcim/racks',
      'get_power_utilization()',
      { filters, measure: 'power' },
      mended,
    );
    expect(amounts(answer, racks)).toEqual({
      mixed: [350, 1600 + 2771],
      // Exactly 6.25%, which Python rounds down.
      offset: [100, 1600],
      empty: [0, 0],
    });
  });

  test('fail where a constraint hides some of the devices', async () => {
    const types = ['dcim.rack', 'dcim.rackreservation', 'dcim.device', 'dcim.devicetype'];
    const token = await scratch.tokenFor(types, { 'dcim.device': { face: 'front' } });
    expect(await refusalFor(token, 'dcim.rack', { filters })).toMatchObject({
      code: 'forbidden',
      message: expect.stringContaining('needs 8 of dcim.device in the rack mixed, and the token saw 5'),
    });
  });
});

test.each([
  ['dcim.site', {}, 'has no utilization'],
  ['ipam.prefix', { measure: 'power' }, 'Use space.'],
  ['dcim.rack', { measure: 'weight' }, 'Use space or power.'],
  ['dcim.rack', { limit: 0 }, 'whole number'],
  ['dcim.rack', { brief: true }, 'no such option'],
  ['dcim.rack', { filters: { site__name: 'x' } }, 'site__name'],
])('%s %j is refused', async (type, options, text) => {
  const error = await failureOf(netbox.utilization(type, options), live.token);
  expect(error).toMatchObject({ code: 'refused', message: expect.stringContaining(text) });
});
