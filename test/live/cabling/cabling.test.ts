import { connect } from 'netbox-ts/live';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { expectImpacts, sceneOf } from '../../cabling/scene.js';
import { expectAgreement, traces } from '../../cabling/traces.js';
import { call, send } from '../../netbox/api.js';
import { atLeast, live } from '../netbox.js';
import { leaveLogAsFound } from '../watch/log.js';
import { Yard } from './yard.js';

let requests = 0;
const counting = (...request) => ++requests && fetch(...request);
const netbox = await connect({ url: live.url, token: live.token, onWarning() {}, fetch: counting });
const names = (ends) => ends.map(({ name }) => name).sort();
const numbered = (prefix: string, count: number) => Array.from({ length: count }, (_, at) => `${prefix}${at + 1}`);
const interfacesOf = (device: string, count: number) =>
  numbered(`${device}-`, count).map((name) => ({ name, type: 'interface', device }));
const panelOf = (device: string, positions: number) => [
  { name: `${device}-r`, type: 'rearport', device, positions },
  ...numbered(`${device}-f`, positions).map((name, at) => ({
    name,
    type: 'frontport',
    device,
    rear: `${device}-r`,
    position: at + 1,
  })),
];

leaveLogAsFound();

function useYard(build: (yard: Yard) => Promise<unknown>): Yard {
  const yard = new Yard();
  beforeAll(async () => {
    await yard.open();
    await build(yard);
  });
  afterAll(() => yard.remove());
  return yard;
}

describe('on the seed', () => {
  test("every link agrees with NetBox's trace, and each kind of link is shown for what it is", async () => {
    const links = await expectAgreement(netbox, {}, await traces(live, netbox, {}));
    const marks = links.flatMap((link) => [
      link.end,
      link.status,
      link.wirelessLink && 'wireless',
      link.isTrunk && 'trunk',
      link.isBreakout && 'breakout',
    ]);
    expect(marks).toEqual(expect.arrayContaining(['complete', 'open', 'planned', 'wireless', 'trunk', 'breakout']));
  });

  test('cable by cable, every cable is there once', async () => {
    const cables = [];
    for (const kind of ['data', 'console', 'power'])
      cables.push(...(await netbox.topology({ kind, view: 'cables' })).links.flatMap((link) => link.cables));
    expect(cables.sort((a, b) => a - b)).toEqual(
      (await netbox.getAll('dcim.cable', { fields: ['id'] })).map(({ id }) => id),
    );
  });

  test('no match is an empty answer, and bad input names its cause', async () => {
    expect(await netbox.topology({ devices: { name: 'no such device' } })).toEqual({
      nodes: [],
      links: [],
      warnings: [],
    });
    expect(await netbox.impact('dcim.cable', [])).toMatchObject({ links: [], devices: [], virtualMachines: [] });
    await expect(netbox.topology({ devices: { id__in: [1] } })).rejects.toMatchObject({ code: 'refused' });
    await expect(netbox.topology({ kind: 'fibre' })).rejects.toThrow(/data or console or power/);
    await expect(netbox.impact('dcim.site', [1])).rejects.toThrow(/dcim.powerfeed/);
    await expect(netbox.impact('dcim.device', [987_654])).rejects.toMatchObject({ code: 'not_found' });
  });
});

describe('in a random scene', () => {
  const scene = sceneOf(Number(process.env.CABLING_SEED ?? 20_261_231));
  const yard = useYard((own) => own.build(scene));

  test('links agree with the traces, and impacts with brute force', async () => {
    const all = await traces(live, netbox, yard.devices);
    requests = 0;
    await expectAgreement(netbox, yard.devices, all);
    expect(requests).toBeLessThan(all.length);
    await expectImpacts(netbox, scene, yard.made, all);
  });
});

describe('in a rack', () => {
  const yard = useYard(async (own) => {
    const port = (name: string, type: string) => ({ name, type, device: name.split('-')[0] });
    const rack = await own.add('dcim/racks', { name: own.name, site: own.devices.site_id });
    const type = await own.add('virtualization/cluster-types', { name: own.name, slug: own.name });
    const cluster = (await own.add('virtualization/clusters', { name: own.name, type: type.id })).id;
    await own.build({
      devices: ['pdu', 'host', 'other', 'bare', 'patch', 'ring1', 'ring2'],
      panels: ['panel'],
      feeds: [{ name: 'feed', panel: 'panel', isOn: true }],
      ports: [
        ...['pdu-in', 'host-in', 'ring1-in', 'ring2-in'].map((name) => port(name, 'powerport')),
        ...['pdu-out', 'ring1-out', 'ring2-out'].map((name) => port(name, 'poweroutlet')),
        ...interfacesOf('host', 2),
        ...interfacesOf('other', 2),
        ...panelOf('patch', 1),
      ],
    });
    await own.cables({
      c1: [['feed'], ['pdu-in']],
      c2: [['pdu-out'], ['host-in']],
      c3: [['host-1'], ['patch-f1']],
      c4: [['patch-r'], ['other-1']],
      c5: [['ring1-out'], ['ring2-in']],
      c6: [['ring2-out'], ['ring1-in']],
    });
    const set = (fields: object, ...devices: string[]) =>
      call(
        live,
        'PATCH',
        'api/dcim/devices/',
        devices.map((name) => ({ id: own.id(name), ...fields })),
      );
    await set({ rack: rack.id }, 'pdu', 'bare');
    await set({ cluster }, 'host', 'other');
    await own.make('virtualization/virtual-machines', '', ['pinned', 'elsewhere', 'floating'], (_, at) => ({
      cluster,
      device: [own.id('host'), own.id('other'), null][at],
    }));
  });
  const fates = (rows) => Object.fromEntries(rows.map(({ name, power }) => [name, power]));

  test('a feed takes its PDU, the host and its VMs, and what is not cabled is not known', async () => {
    const impact = await netbox.impact('dcim.powerfeed', yard.id('feed'));
    expect(fates(impact.devices)).toEqual({ pdu: 'lost', host: 'lost', bare: 'unknown', other: 'unknown' });
    expect(impact.devices.map(({ cause }) => cause.by)).toEqual(['power', 'power', 'rack', 'link']);
    expect(fates(impact.virtualMachines)).toEqual({ pinned: 'lost', floating: 'unknown' });
    expect(impact.links.map(({ cables }) => cables.length).sort()).toEqual([1, 1, 2]);
    expect(fates((await netbox.impact('dcim.device', [yard.id('host'), yard.id('other')])).virtualMachines)).toEqual({
      pinned: 'lost',
      elsewhere: 'lost',
      floating: 'lost',
    });
  });

  test('a ring of PDUs ends, and is no supply', async () => {
    expect(fates((await netbox.impact('dcim.device', [yard.id('ring1')])).devices)).toEqual({ ring2: 'unknown' });
  });

  test('a patch panel has the paths that pass through it', async () => {
    const { nodes, links } = await netbox.topology({ devices: { id: yard.id('patch') } });
    expect(links.map(({ a, b, via }) => [names([...a, ...b]), names(via)])).toEqual([
      [['host-1', 'other-1'], ['patch']],
    ]);
    expect(nodes.map(({ name, matches, role }) => [name, matches, role.color]).sort()).toEqual([
      ['host', false, '2196f3'],
      ['other', false, '2196f3'],
      ['patch', true, '2196f3'],
    ]);
  });

  const TYPES = [
    ...'device interface frontport rearport powerport poweroutlet powerfeed powerpanel cable rack'
      .split(' ')
      .map((model) => `dcim.${model}`),
    'virtualization.cluster',
    'virtualization.virtualmachine',
  ];

  test('a token with just the types on the way gets the same answer', async () => {
    const theirs = netbox.withToken(await yard.tokenFor(TYPES));
    expect(await theirs.impact('dcim.powerpanel', yard.id('panel'))).toEqual(
      await netbox.impact('dcim.powerpanel', yard.id('panel')),
    );
  });

  test.each([
    ['dcim.device', 'host'],
    ['dcim.device', 'bare'],
    ['dcim.poweroutlet', 'pdu-out'],
    ['dcim.powerfeed', 'feed'],
    ['dcim.cable', 'c2'],
    ['dcim.rearport', 'patch-r'],
    ['dcim.interface', 'host-1'],
    ['virtualization.virtualmachine', 'pinned'],
  ])('a hidden %s, %s, fails the call', async (type, name) => {
    const id = yard.id(name);
    const theirs = netbox.withToken(await yard.tokenFor(TYPES, { [type]: [{ id__lt: id }, { id__gt: id }] }));
    await expect(theirs.impact('dcim.powerpanel', yard.id('panel'))).rejects.toMatchObject({
      code: 'forbidden',
      message: expect.stringContaining(type),
    });
  });

  describe('the far ends of a port are relations', () => {
    const portsWith = async (filters) =>
      names(await netbox.getAll('dcim.interface', { filters: { device: yard.devices, ...filters }, fields: ['name'] }));
    const onOther = { 'dcim.interface': { device: { name: 'other' } } };

    test.each([
      [{ connected_endpoints: { some: onOther } }, ['host-1']],
      [{ connected_endpoints: onOther }, ['host-1']],
      [{ connected_endpoints: { none: onOther } }, ['host-2', 'other-1', 'other-2']],
      [{ connected_endpoints: { some: {} } }, ['host-1', 'other-1']],
      [{ link_peers: { none: {} } }, ['host-2', 'other-2']],
      [{ link_peers: { some: onOther } }, []],
      [{ link_peers: { some: { 'dcim.rearport': {} } } }, ['other-1']],
      [{ NOT: { link_peers: { 'dcim.rearport': {} } } }, ['host-1', 'host-2', 'other-2']],
      [{ WHERE: { 'connected_endpoints.dcim.interface.device.site': { path: 'device.site' } } }, ['host-1', 'other-1']],
      [
        {
          connected_endpoints: { some: onOther },
          WHERE: { 'connected_endpoints.dcim.interface.device.site': { not: { path: 'device.site' } } },
        },
        [],
      ],
    ])('%j', async (filters, expected) => expect(await portsWith(filters)).toEqual(expected));

    test('in include and in paths', async () => {
      const rows = await netbox.getAll('dcim.interface', {
        filters: { device_id: yard.id('host') },
        fields: ['name', 'connected_endpoints.dcim.interface.device.role.color', 'connected_endpoints.device.name'],
        include: { link_peers: { 'dcim.frontport': { fields: ['name', 'type'] } } },
      });
      expect(rows.map(Object.values)).toEqual([
        ['host-1', ['2196f3'], ['other'], [{ name: 'patch-f1', type: { value: '8p8c', label: '8P8C' } }]],
        ['host-2', null, [], []],
      ]);
    });
  });
});

describe('with links that a trace does not show from both ends', () => {
  const yard = useYard(async (own) => {
    const type = await own.add('virtualization/cluster-types', { name: own.name, slug: own.name });
    const cluster = (await own.add('virtualization/clusters', { name: own.name, type: type.id })).id;
    await own.build({
      devices: ['sw', 's1', 's2', 'cassette', 'chassis', 'blade'],
      bays: [['chassis', 'blade']],
      panels: ['panel'],
      feeds: [{ name: 'feed', panel: 'panel', isOn: true }],
      circuits: ['internet'],
      ports: [
        ...interfacesOf('sw', 5),
        ...interfacesOf('s1', 2),
        ...interfacesOf('s2', 2),
        ...interfacesOf('blade', 1),
        ...panelOf('cassette', 2),
        { name: 'inlet', type: 'powerport', device: 'chassis' },
      ],
    });
    await own.cables({
      rear: [['sw-1'], ['cassette-r']],
      front: [['s1-1'], ['cassette-f1']],
      fan: [['sw-2'], ['s1-2', 's2-1']],
      later: [['sw-3'], ['s2-2'], { status: 'planned' }],
      out: [['sw-4'], ['internet-A']],
      toBlade: [['sw-5'], ['blade-1']],
      power: [['feed'], ['inlet']],
    });
    await call(live, 'PATCH', `api/dcim/devices/${own.id('s2')}/`, { cluster });
    await own.add('virtualization/virtual-machines', { name: 'stray', cluster, device: own.id('s2') });
    await send(live, `api/dcim/devices/${own.id('s2')}/`, { method: 'PATCH', body: '{"cluster": null}' });
  });
  const lost = async (type: string, name: string) =>
    Object.fromEntries(
      (await netbox.impact(type, yard.id(name))).devices.map((device) => [
        device.name,
        [device.linksLost, device.power],
      ]),
    );

  test('an interface that is cabled to a rear port has the links of the front ports', async () => {
    const { links } = await netbox.topology({ devices: { id: yard.id('sw') } });
    expect(
      links.filter(({ cables }) => cables.includes(yard.id('rear'))).map(({ a, b }) => names([...a, ...b])),
    ).toEqual([['s1-1', 'sw-1']]);
  });

  test("a planned link is none to lose, and a blade has its chassis's power", async () => {
    expect(await lost('dcim.device', 'sw')).toEqual({ s1: [2, 'unknown'], s2: [1, 'unknown'], blade: [1, 'kept'] });
  });

  test('a device on one lane leaves the others, and takes a VM that is pinned to it outside its cluster', async () => {
    expect(await lost('dcim.device', 's2')).toEqual({ sw: [1, 'unknown'] });
    expect(names((await netbox.impact('dcim.device', yard.id('s2'))).virtualMachines)).toEqual(['stray']);
  });

  test('a circuit that leads out of the records has its link', async () => {
    expect(await lost('circuits.circuit', 'internet')).toEqual({ sw: [1, 'unknown'] });
  });

  test('the peer of a wireless link is a relation too', async () => {
    const filters = { link_peers: { some: { 'dcim.interface': { kind: 'wireless' } } } };
    const rows = await netbox.getAll('dcim.interface', {
      filters,
      fields: ['wireless_link'],
      include: { link_peers: { 'dcim.interface': { fields: ['wireless_link'] } } },
    });
    expect(rows.map(({ link_peers }) => link_peers)).toEqual(rows.map(({ wireless_link }) => [{ wireless_link }]));
    expect(rows.length).toBeGreaterThan(1);
  });
});

describe('with pairs, nested trunks and loops', () => {
  const yard = useYard(async (own) => {
    const patches = ['p1', 'p2', 'm1', 'm2', 'loop'];
    await own.build({
      devices: ['a', 'b', ...patches],
      ports: [...interfacesOf('a', 4), ...interfacesOf('b', 3), ...patches.flatMap((name) => panelOf(name, 3))],
    });
    await own.cables({
      pair1: [['a-1'], ['p1-f1', 'p1-f2']],
      pair2: [['b-1'], ['p2-f1', 'p2-f2']],
      trunk: [['p1-r'], ['p2-r']],
      inner1: [['m1-r'], ['p1-f3']],
      inner2: [['m2-r'], ['p2-f3']],
      end1: [['a-2'], ['m1-f2']],
      end2: [['b-2'], ['m2-f2']],
      intoRear: [['a-3'], ['loop-r']],
      round: [['loop-f1'], ['loop-f2']],
    });
  });

  test('they agree with the traces', async () => {
    const links = await expectAgreement(netbox, yard.devices, await traces(live, netbox, yard.devices));
    expect(links.map(({ a, b, end }) => [names(a), names(b), end])).toEqual([
      [['a-1'], ['b-1'], 'complete'],
      [['a-2'], ['b-2'], 'complete'],
      [['a-3'], [], 'split'],
    ]);
  });
});

describe.runIf(atLeast('4.5.9'))('with cable profiles', () => {
  const PROFILES = {
    'breakout-1c4p-4c1p': [1, 4],
    'trunk-2c2p': [2, 2],
    'trunk-2c4p-shuffle': [2, 2],
    'trunk-4c4p-shuffle': [4, 4],
    'breakout-2c4p-8c1p-shuffle': [2, 8],
  };
  const yard = useYard(async (own) => {
    await own.build({
      devices: ['a', 'b', 'p1', 'p2'],
      ports: [...interfacesOf('a', 14), ...interfacesOf('b', 26), ...panelOf('p1', 4), ...panelOf('p2', 4)],
    });
    const [a, b] = [numbered('a-', 14), numbered('b-', 26)];
    await own.cables({
      ...Object.fromEntries(
        Object.entries(PROFILES).map(([profile, [near, far]]) => [
          profile,
          [a.splice(0, near), b.splice(0, far), { profile }],
        ]),
      ),
      fan: [a.splice(0, 1), ['p1-f1', 'p1-f2'], { profile: 'breakout-1c2p-2c1p' }],
      trunk: [['p1-r'], ['p2-r'], { profile: 'single-1c4p' }],
      lane1: [['p2-f1'], b.splice(0, 1)],
      lane2: [['p2-f2'], b.splice(0, 1)],
    });
    if (!atLeast('4.7')) return;
    await own.make('dcim/interfaces', 'dcim.interface', ['split'], () => ({
      device: own.id('a'),
      type: '40gbase-x-qsfpp',
      channels: 2,
    }));
    await own.make('dcim/interfaces', 'dcim.interface', ['ch1', 'ch2'], (_, at) => ({
      device: own.id('a'),
      type: 'channel',
      parent: own.id('split'),
      channel_id: at + 1,
    }));
    await own.cables({ channels: [['split'], b.splice(0, 2), { profile: 'breakout-1c2p-2c1p' }] });
  });

  test('they agree with the traces, and a breakout is one link', async () => {
    const links = await expectAgreement(netbox, yard.devices, await traces(live, netbox, yard.devices));
    expect(links[0]).toMatchObject({ isBreakout: true, isTrunk: false, b: { length: 4 } });
    expect(links[1]).toMatchObject({ isBreakout: false, isTrunk: true, b: { length: 1 } });
  });

  test('the cable of one lane breaks only that lane', async () => {
    const { links } = await netbox.impact('dcim.cable', yard.id('lane2'));
    expect(links.map(({ a, b }) => names([...a, ...b]))).toEqual([['a-12', 'b-22']]);
  });
});
