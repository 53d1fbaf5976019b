import { connect } from 'netbox-ts/live';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { call } from '../netbox/api.js';
import { failureOf } from '../network/harness.js';
import { atLeast, live, raw } from './netbox.js';
import { Scratch } from './scratch.js';

let afterRequest: ((url: URL) => unknown) | undefined;
const netbox = await connect({
  url: live.url,
  token: live.token,
  async fetch(url, init) {
    const response = await fetch(url, init);
    await afterRequest?.(new URL(url));
    return response;
  },
});
const scratch = new Scratch();
afterAll(() => scratch.remove());

const { name } = scratch;
const HIDDEN = { description: 'hidden' };
const named = (label) => ({ name: `${name}-${label}`, slug: `${name}-${label}` });
const add = async (list, row) => (await scratch.add(list, row)).id;
const addAll = async (list, rows) => (await scratch.addAll(list, rows)).map(({ id }) => id);

const ADDRESSES = ['ipam.prefix', 'ipam.iprange', 'ipam.ipaddress', 'ipam.aggregate'];
const RACKS = ['rack', 'device', 'devicetype', 'rackreservation', 'powerfeed', 'powerport', 'poweroutlet'].map(
  (type) => `dcim.${type}`,
);
const OWN_RIGHTS = 'users.objectpermission';

/** A client that may view the types, except the rows of the `constrained` ones that have a description. */
async function viewer(types, ...constrained) {
  const constraints = Object.fromEntries(constrained.map((type) => [type, { description: '' }]));
  return netbox.withToken(await scratch.tokenFor(types, constraints));
}

const measure = (client, type, id, more = {}) => client.utilization(type, { filters: { id }, ...more });

async function expectTrue(client, ...what) {
  expect(await measure(client, ...what)).toEqual(await measure(netbox, ...what));
}

async function expectForbidden(read, text) {
  expect(await failureOf(read, live.token)).toMatchObject({
    code: 'forbidden',
    message: expect.stringContaining(text),
  });
}

/** Runs `read` with `after` called once NetBox has answered each request. */
async function watched(after, read) {
  afterRequest = after;
  try {
    return await read();
  } finally {
    afterRequest = undefined;
  }
}

/** Rows that a test adds and deletes itself, one at a time. */
function churn(list) {
  const ids = [];
  let last = Promise.resolve();
  const inTurn = (write) => (last = last.then(write));
  const remove = () => inTurn(() => ids.length > 0 && call(live, 'DELETE', `api/${list}/${ids.pop()}/`));
  return {
    add: (row) => inTurn(async () => ids.push((await call(live, 'POST', `api/${list}/`, row)).id)),
    remove,
    clear: () => Promise.all(ids.map(remove)),
  };
}

describe('addresses', () => {
  let vrf: number;
  let ordinary: typeof netbox;
  let constrained: typeof netbox;
  let counting: typeof netbox;
  const prefix = (prefix, more = {}) => add('ipam/prefixes', { prefix, vrf, ...more });
  const range = (start_address, end_address, more = {}) =>
    add('ipam/ip-ranges', { start_address, end_address, vrf, ...more });
  const address = (address, more = {}) => add('ipam/ip-addresses', { address, vrf, ...more });

  beforeAll(async () => {
    vrf = await add('ipam/vrfs', { name });
    ordinary = await viewer(ADDRESSES);
    constrained = await viewer(ADDRESSES, 'ipam.ipaddress', 'ipam.iprange', 'ipam.prefix');
    counting = await viewer([...ADDRESSES, 'ipam.vrf'], 'ipam.ipaddress', 'ipam.prefix');
  });

  test.each([
    ['the global table', true],
    ['a VRF', false],
  ])('a hidden address in %s fails the subnet and the range that hold it, and no others', async (_table, isGlobal) => {
    const table = isGlobal ? { vrf: null } : {};
    const [subnet, other] = [await prefix('100.100.0.0/26', table), await prefix('100.100.0.64/26', table)];
    const pool = await range('100.100.0.10/26', '100.100.0.20/26', table);
    await range('100.100.0.70/26', '100.100.0.79/26', { ...table, mark_populated: true });
    await range('100.100.0.80/26', '100.100.0.89/26', { ...table, mark_utilized: true });
    await address('100.100.0.11/26', table);
    await address('100.100.0.65/32', table);
    await address('100.100.0.12/26', { ...table, ...HIDDEN });
    await expectForbidden(measure(constrained, 'ipam.prefix', [subnet, other]), '100.100.0.12 is in use');
    await expectForbidden(measure(constrained, 'ipam.iprange', pool), '100.100.0.12 is in use');
    await expectTrue(constrained, 'ipam.prefix', other);
    await expectTrue(ordinary, 'ipam.prefix', [subnet, other]);
    await expectTrue(ordinary, 'ipam.iprange', pool);
  });

  test('a hidden range fails by the free addresses if it is populated, and else by readable rights', async () => {
    const [first, second] = [await prefix('100.100.1.0/26'), await prefix('100.100.1.64/26')];
    await range('100.100.1.5/26', '100.100.1.9/26', { mark_utilized: true, mark_populated: true, ...HIDDEN });
    await range('100.100.1.70/26', '100.100.1.79/26', { mark_utilized: true, ...HIDDEN });
    await expectForbidden(measure(constrained, 'ipam.prefix', first), '100.100.1.5 is in use');
    const informed = await viewer([...ADDRESSES, OWN_RIGHTS], 'ipam.iprange');
    await expectForbidden(measure(informed, 'ipam.prefix', second), 'ipam.iprange');
  });

  test("an address past the end of the free list shows in its VRF's count", async () => {
    const clean = await add('ipam/vrfs', { name: `${name}-clean` });
    const [large, other] = [await prefix('3fff:100::/64'), await prefix('3fff:100::/64', { vrf: clean })];
    await address('3fff:100::1/64', { vrf: clean });
    await address('3fff:100::ffff:1/64', HIDDEN);
    await expectForbidden(measure(counting, 'ipam.prefix', large), '3fff:100::/64');
    await expectTrue(counting, 'ipam.prefix', other);
    await expectTrue(ordinary, 'ipam.prefix', [large, other]);
  });

  test('of many subnets only a sample is checked, unless the token proves to have constraints', async () => {
    const subnets = Array.from({ length: 64 }, (_, at) => ({ prefix: `100.100.2.${at * 4}/30`, vrf }));
    const ids = await addAll('ipam/prefixes', subnets);
    await address('100.100.2.5/30', HIDDEN);
    const checksOf = async (client) => {
      let checks = 0;
      await watched(
        ({ pathname }) => (checks += Number(pathname.includes('available-'))),
        () => measure(client, 'ipam.prefix', ids),
      );
      return checks;
    };
    expect(await checksOf(await viewer([...ADDRESSES, 'ipam.vrf', 'tenancy.tenant']))).toBe(32);
    expect(await checksOf(await viewer([...ADDRESSES, OWN_RIGHTS]))).toBe(0);
    await expectForbidden(measure(counting, 'ipam.prefix', ids), '100.100.2.5 is in use');
  });

  test('a container counts its hidden children', async () => {
    const container = await prefix('100.101.0.0/22', { status: 'container' });
    await prefix('100.101.0.0/24');
    await prefix('100.101.1.0/24', HIDDEN);
    expect((await measure(constrained, 'ipam.prefix', container)).results).toMatchObject([{ used: 512, free: 512 }]);
    await expectTrue(ordinary, 'ipam.prefix', container);
  });

  test('an aggregate fails on a hidden parent, a hidden child or a count that is too high', async () => {
    const rir = await add('ipam/rirs', named('rir'));
    const rows = [0, 4, 8].map((net) => ({ prefix: `100.102.${net}.0/22`, rir }));
    const [withParent, withChild, withOther] = await addAll('ipam/aggregates', rows);
    await prefix('100.102.0.0/23', HIDDEN);
    await prefix('100.102.0.0/24');
    await prefix('100.102.4.0/23');
    await prefix('100.102.4.0/24', HIDDEN);
    await prefix('100.102.8.0/24', HIDDEN);
    await expectForbidden(measure(constrained, 'ipam.aggregate', withParent), 'the depth of 100.102.0.0/24');
    await expectForbidden(measure(constrained, 'ipam.aggregate', withChild), '100.102.4.0/22');
    await expectForbidden(measure(counting, 'ipam.aggregate', withOther), '100.102.8.0/22');
    const unconstrained = await viewer([...ADDRESSES, 'ipam.vrf', 'ipam.role', 'tenancy.tenant']);
    await expectTrue(unconstrained, 'ipam.aggregate', [withParent, withChild, withOther]);
  });

  test.each(['adds', 'deletes', 'alternates'])('a writer that %s after every request fails no call', async (how) => {
    const net = `100.103.${how.length}`;
    const id = await prefix(`${net}.0/24`);
    const rows = churn('ipam/ip-addresses');
    let step = 0;
    const addNext = () => rows.add({ address: `${net}.${++step}/24`, vrf });
    const write = {
      adds: addNext,
      deletes: rows.remove,
      alternates: () => (step++ % 2 ? rows.remove() : rows.add({ address: `${net}.1/24`, vrf })),
    }[how];
    try {
      // The second call of a writer that alternates begins one write later.
      for (const before of how === 'deletes' ? [8] : [0, 1]) {
        for (let done = 0; done < before; done++) await (how === 'deletes' ? addNext() : write());
        const { results } = await watched(write, () => measure(ordinary, 'ipam.prefix', id));
        expect(results[0].used).toBeLessThanOrEqual(step);
      }
    } finally {
      await rows.clear();
    }
  });

  test('the free addresses of a range leave out a hidden one with another mask', async () => {
    const [covered, bare] = [
      await range('100.104.0.1/24', '100.104.0.3/24'),
      await range('100.104.1.1/24', '100.104.1.3/24'),
    ];
    await prefix('100.104.0.0/24');
    await address('100.104.0.2/32', HIDDEN);
    await address('100.104.1.2/32', HIDDEN);
    const free = async (client, id) => {
      const { results, warnings } = await client.getRelated('ipam.iprange', id, 'available-ips');
      return [results.map(({ address }) => address), warnings];
    };
    expect(await free(constrained, covered)).toEqual([['100.104.0.1/24', '100.104.0.3/24'], []]);
    expect(await free(ordinary, bare)).toEqual([['100.104.1.1/24', '100.104.1.3/24'], []]);
    if (atLeast('4.6.3')) expect(await free(counting, bare)).toEqual(await free(ordinary, bare));
    else await expectForbidden(free(counting, bare), 'ipam.ipaddress');
  });

  test("free addresses past the end of NetBox's list are not worked out in silence", async () => {
    const id = await prefix('100.105.8.0/21');
    await address('100.105.15.252/32', HIDDEN);
    await range('100.105.7.0/16', '100.105.15.250/16', { mark_populated: true });
    const free = (client) => client.getRelated('ipam.prefix', id, 'available-ips');
    await expectForbidden(free(counting), 'ipam.ipaddress');
    expect((await free(constrained)).warnings).toEqual([expect.stringContaining("past the end of NetBox's own list")]);
  });

  test("NetBox's own lists and a VLAN group's figure heed hidden rows", async () => {
    const types = [...ADDRESSES, 'ipam.vlan', 'ipam.vlangroup', 'ipam.asn', 'ipam.asnrange'];
    const client = await viewer(types, 'ipam.prefix', 'ipam.ipaddress', 'ipam.vlan', 'ipam.asn');
    const subnet = await prefix('100.106.0.0/29');
    await prefix('100.106.0.0/30', HIDDEN);
    await address('100.106.0.1/29', HIDDEN);
    const group = await add('ipam/vlan-groups', { ...named('vlans'), vid_ranges: [[1, 4]] });
    await add('ipam/vlans', { vid: 1, name, group, ...HIDDEN });
    const rir = await add('ipam/rirs', named('asns'));
    const numbers = await add('ipam/asn-ranges', { ...named('asns'), rir, start: 4_220_000_001, end: 4_220_000_003 });
    await add('ipam/asns', { asn: 4_220_000_001, rir, ...HIDDEN });
    const first = async (...what) => (await client.getRelated(...what)).results[0];
    expect(await first('ipam.prefix', subnet, 'available-ips')).toMatchObject({ address: '100.106.0.2/29' });
    expect(await first('ipam.prefix', subnet, 'available-prefixes')).toMatchObject({ prefix: '100.106.0.4/30' });
    expect(await first('ipam.vlangroup', group, 'available-vlans')).toMatchObject({ vid: 2 });
    expect(await first('ipam.asnrange', numbers, 'available-asns')).toMatchObject({ asn: 4_220_000_002 });
    expect((await measure(client, 'ipam.vlangroup', group)).results).toMatchObject([{ used: 1, free: 3 }]);
  });

  test('a warning names just the prefixes that are fuller than they show', async () => {
    const global = { vrf: null, status: 'container' };
    const [filled, plain] = [await prefix('100.107.0.0/23', global), await prefix('100.107.2.0/23', global)];
    await prefix('100.107.0.0/23');
    await prefix('100.107.0.0/24');
    await prefix('100.107.2.0/24', { vrf: null });
    await prefix('100.107.2.0/25');
    const parents = await addAll(
      'ipam/prefixes',
      [4, 5, 6].map((net) => ({ prefix: `100.107.${net}.0/24`, vrf })),
    );
    await prefix('100.107.4.0/25', { mark_utilized: true });
    await addAll(
      'ipam/prefixes',
      ['5.0', '5.128', '6.0'].map((net) => ({ prefix: `100.107.${net}/25`, vrf })),
    );
    const { results, warnings } = await measure(netbox, 'ipam.prefix', [filled, plain, ...parents]);
    expect(results.map(({ percent }) => percent)).toEqual([50, 0, 0, 0, 0]);
    expect(warnings.map((warning) => warning.split(': ')[1])).toEqual([
      `100.107.0.0/23 (id ${filled}).`,
      `100.107.4.0/24 (id ${parents[0]}), 100.107.5.0/24 (id ${parents[1]}).`,
    ]);
  });
});

describe('racks', () => {
  const POWER = { measure: 'power' };
  let shared: { site: number; role: number; device_type: number };
  let power_panel: number;
  let ordinary: typeof netbox;

  beforeAll(async () => {
    const site = await add('dcim/sites', named('site'));
    const manufacturer = await add('dcim/manufacturers', named('maker'));
    const device_type = await add('dcim/device-types', { manufacturer, model: name, slug: name, ...HIDDEN });
    shared = { site, device_type, role: await add('dcim/device-roles', named('role')) };
    power_panel = await add('dcim/power-panels', { name, site });
    ordinary = await viewer(RACKS);
  });

  /** A feed of 2,000 VA, a strip, a strip in that, and a load of 1,800 VA. */
  async function chain(label, { strip = {}, outlet = {}, load = {}, feed = {} } = {}) {
    const rack = await add('dcim/racks', { name: label, site: shared.site, u_height: 10 });
    const supply = { voltage: 100, amperage: 20, max_utilization: 100, ...feed };
    const source = await add('dcim/power-feeds', { name: label, rack, power_panel, ...supply });
    const devices = await addAll(
      'dcim/devices',
      [1, 2, 3].map((position) => ({ ...shared, rack, position, face: 'front' })),
    );
    const draws = [{}, strip, { allocated_draw: 1800, ...load }];
    const ports = await addAll(
      'dcim/power-ports',
      draws.map((more, at) => ({ device: devices[at], name: 'in', ...more })),
    );
    const outlets = await addAll(
      'dcim/power-outlets',
      [{}, outlet].map((more, at) => ({ device: devices[at], name: 'out', power_port: ports[at], ...more })),
    );
    await addAll(
      'dcim/cables',
      [source, ...outlets].map((object_id, at) => ({
        a_terminations: [{ object_type: at === 0 ? 'dcim.powerfeed' : 'dcim.poweroutlet', object_id }],
        b_terminations: [{ object_type: 'dcim.powerport', object_id: ports[at] }],
      })),
    );
    return rack;
  }

  test('power is followed through chained strips, with a warning where one states only its maximum', async () => {
    const chained = await chain('chained');
    const capped = await chain('capped', { strip: { maximum_draw: 2000 } });
    const idle = await chain('idle', { load: { allocated_draw: null, maximum_draw: 500 } });
    const { results, warnings } = await measure(netbox, 'dcim.rack', [chained, capped, idle], POWER);
    expect(results.map(({ percent, used }) => [percent, used])).toEqual([
      [90, 1800],
      [0, 0],
      [0, 0],
    ]);
    expect(warnings).toEqual([expect.stringContaining(`show: capped (id ${capped}). `)]);
    await expectTrue(ordinary, 'dcim.rack', [chained, capped, idle], POWER);
  });

  test('a hidden feed, port, outlet or device type fails the call', async () => {
    const rack = await chain('hidden', { feed: HIDDEN, load: HIDDEN, outlet: HIDDEN });
    for (const type of ['dcim.powerfeed', 'dcim.powerport', 'dcim.poweroutlet']) {
      await expectForbidden(measure(await viewer(RACKS, type), 'dcim.rack', rack, POWER), type);
    }
    const withoutDevices = await viewer(
      RACKS.filter((type) => type !== 'dcim.device'),
      'dcim.poweroutlet',
    );
    await expectForbidden(measure(withoutDevices, 'dcim.rack', rack, POWER), 'dcim.poweroutlet');
    await expectForbidden(measure(await viewer(RACKS, 'dcim.devicetype'), 'dcim.rack', rack), 'dcim.devicetype');
  });

  test('a hidden reservation does not read as free to a token that may read its rights', async () => {
    const rack = await add('dcim/racks', { name: 'reserved', site: shared.site, u_height: 2 });
    const user = (await raw('users/users/?limit=1&ordering=id')).body.results[0].id;
    await add('dcim/rack-reservations', { rack, user, units: [1], ...HIDDEN });
    const informed = await viewer([...RACKS, OWN_RIGHTS], 'dcim.rackreservation');
    await expectForbidden(measure(informed, 'dcim.rack', rack), 'dcim.rackreservation');
    const { results, warnings } = await informed.getRelated('dcim.rack', rack, 'elevation');
    expect(results.map(({ reserved }) => reserved)).toEqual(Array(8).fill(null));
    expect(warnings).toEqual([expect.stringContaining('some rack reservations')]);
    await expectTrue(ordinary, 'dcim.rack', rack);
  });

  test('a device that is deleted after every request fails no call', async () => {
    const rack = await add('dcim/racks', { name: 'emptied', site: shared.site, u_height: 10 });
    const rows = churn('dcim/devices');
    try {
      for (let position = 1; position <= 8; position++) await rows.add({ ...shared, rack, position, face: 'front' });
      const { results } = await watched(rows.remove, () => measure(ordinary, 'dcim.rack', rack));
      expect(results[0].used).toBeLessThan(8);
    } finally {
      await rows.clear();
    }
  });
});
