import { afterAll, beforeAll, expect, test } from 'vitest';
import { TOKENS } from '../nautobot/known.js';
import { client } from './client.js';
import { raw } from './nautobot.js';
import { Scratch } from './scratch.js';

const sent: string[] = [];
/** The list that seems empty, as it does to a token whose constraints hide all its rows. */
let emptied: string | undefined;
const nautobot = await client({
  async fetch(url, init) {
    sent.push(String(url));
    if (emptied && String(url).includes(`/api/${emptied}/?`))
      return Response.json({ count: 0, next: null, results: [] });
    return fetch(url, init);
  },
});
const scratch = new Scratch();
afterAll(() => scratch.remove());

const { name } = scratch;
const status = { name: 'Active' };
/** By id, `[used, size]` as Nautobot's own code has them. */
const truth: Record<string, string[]> = {};
const figuresOf = ({ results }) =>
  Object.fromEntries(results.map(({ id, used, size }) => [id, [`${used}`, `${size}`]]));
const truthOf = (rows) => Object.fromEntries(rows.map(({ id }) => [id, truth[id]]));
const listed = {};
let namespaces: { id: string }[];
let rack: { id: string };

beforeAll(async () => {
  namespaces = await scratch.addAll('ipam/namespaces', [{ name }, { name: `${name}-twin` }]);
  const [own, twin] = namespaces.map(({ id }) => ({ namespace: id, status }));
  const prefixes = {
    '100.80.0.0/16': 'container',
    '100.80.1.0/24': 'network',
    '100.80.1.64/26': 'pool',
    '100.80.1.64/28': 'pool',
    '100.80.2.0/31': 'network',
    '100.80.3.0/29': 'network',
    'fd80::/48': 'container',
    'fd80::/64': 'network',
  };
  await scratch.addAll('ipam/prefixes', [
    ...Object.entries(prefixes).map(([prefix, type]) => ({ prefix, type, ...own })),
    { prefix: '100.80.1.0/24', type: 'network', ...twin },
  ]);
  const addresses = [
    '100.80.1.5/24',
    '100.80.1.21/32',
    '100.80.1.66/28',
    '100.80.2.0/31',
    '100.80.3.7/32',
    'fd80::1/64',
  ];
  await scratch.addAll('ipam/ip-addresses', [
    ...addresses.map((address) => ({ address, ...own })),
    { address: '100.80.1.9/24', ...twin },
  ]);
  const range = (from, to, more) => ({
    start_address: `100.80.1.${from}`,
    end_address: `100.80.1.${to}`,
    ...own,
    ...more,
  });
  await scratch.addAll('ipam/ip-address-ranges', [
    range(20, 29, { count_as_utilized: true }),
    range(40, 44, { is_exclusive: true }),
    range(70, 73, { count_as_utilized: true }),
  ]);

  const { body } = await raw('dcim/devices/?rack__isnull=false&limit=1');
  const [{ location, role }] = body.results;
  const manufacturer = (await scratch.add('dcim/manufacturers', { name })).id;
  const [shallow, deep] = await scratch.addAll('dcim/device-types', [
    { manufacturer, model: 'shallow', u_height: 2, is_full_depth: false },
    { manufacturer, model: 'deep', u_height: 3 },
  ]);
  rack = await scratch.add('dcim/racks', { name, location: location.id, status, u_height: 12 });
  const device = (type, position, face) => ({
    device_type: type.id,
    position,
    face,
    rack: rack.id,
    location: location.id,
    role: role.id,
    status,
  });
  await scratch.addAll('dcim/devices', [
    device(shallow, 1, 'front'),
    device(shallow, 2, 'rear'),
    device(deep, 6, 'rear'),
    device(deep, null, ''),
  ]);
  await scratch.add('dcim/rack-reservations', { rack: rack.id, units: [8, 9], description: name });

  // A computed field has the server run its own model code.
  for (const [list, type] of [
    ['ipam/prefixes', 'ipam.prefix'],
    ['dcim/racks', 'dcim.rack'],
  ]) {
    const key = `${name}_${type}`.replace(/\W/g, '_');
    const template = '{{ obj.get_utilization() | join(" ") }}';
    const field = await scratch.add('extras/computed-fields', { content_type: type, key, label: key, template });
    listed[type] = (await raw(`${list}/?include=computed_fields&limit=1000`)).body.results;
    await scratch.delete('extras/computed-fields', field.id);
    for (const { id, computed_fields } of listed[type]) truth[id] = computed_fields[key].split(' ');
  }
}, 120_000);

test.each(['ipam.prefix', 'dcim.rack'])(
  "every %s has Nautobot's own figure and name, with no read for each row",
  async (type) => {
    sent.length = 0;
    const answer = await nautobot.utilization(type);
    expect(figuresOf(answer)).toMatchObject(truthOf(listed[type]));
    expect(answer.results.map(({ display }) => display)).toEqual(
      expect.arrayContaining(listed[type].map(({ display }) => display)),
    );
    expect([answer.warnings, sent.filter((url) => url.includes('/available-'))]).toEqual([[], []]);
  },
);

test('filters choose the prefixes, and never what counts inside them', async () => {
  const ids = namespaces.map(({ id }) => id);
  const both = await nautobot.utilization('ipam.prefix', { filters: { namespace: ids, prefix: '100.80.1.0/24' } });
  expect(both.results.map(({ used, size }) => [used, size])).toEqual([
    [75, 254],
    [1, 254],
  ]);
  const pools = await nautobot.utilization('ipam.prefix', { filters: { namespace: ids[0], type: 'pool' }, limit: 1 });
  expect(pools).toMatchObject({
    count: 2,
    results: [{ display: `100.80.1.64/28: ${name}`, used: 5, size: 16, free: 11 }],
  });
});

test('a token that may not read its permissions gets the same figures', async () => {
  const unsure = await client({
    fetch: async (url, init) =>
      String(url).includes('/api/users/') ? Response.json({}, { status: 403 }) : fetch(url, init),
  });
  const answer = await unsure.utilization('ipam.prefix', { filters: { namespace: name } });
  expect([answer.count, figuresOf(answer)]).toEqual([8, truthOf(answer.results)]);
});

test('hidden rows fail the call, or leave the figure as it is', async () => {
  const constrained = nautobot.withToken(TOKENS.constrained);
  const of = (namespace, prefix) => constrained.utilization('ipam.prefix', { filters: { namespace, prefix } });
  const forbidden = (text) => ({ code: 'forbidden', message: expect.stringContaining(text) });
  await expect(of(name, '100.80.1.0/24')).rejects.toMatchObject(forbidden('100.80.1.64 is in use'));
  await expect(of(`${name}-twin`, '100.80.1.0/24')).rejects.toMatchObject(forbidden('100.80.1.9 is in use'));
  const racks = await constrained.utilization('dcim.rack', { filters: { location: 'Ashvale' } });
  expect([racks.count > 0, figuresOf(racks)]).toEqual([true, truthOf(racks.results)]);
});

test.each([
  ['dcim/devices', 'dcim.device '],
  ['dcim/device-types', 'dcim.devicetype'],
  ['dcim/rack-reservations', 'dcim.rackreservation'],
])('a rack is not measured without its %s', async (list, label) => {
  emptied = list;
  const failure = await nautobot.utilization('dcim.rack', { filters: { id: rack.id } }).catch((error) => error);
  emptied = undefined;
  expect(failure).toMatchObject({ code: 'forbidden', message: expect.stringContaining(label) });
});

test('an elevation names the devices and the reservations', async () => {
  const { results } = await nautobot.getRelated('dcim.rack', rack.id, 'elevation');
  const units = (face, has) => results.filter((unit) => unit.face.value === face && has(unit)).map(({ id }) => id);
  expect(units('front', ({ device }) => device)).toEqual([8, 7, 6, 2, 1]);
  expect(units('rear', ({ device }) => device)).toEqual([8, 7, 6, 3, 2]);
  expect(units('rear', ({ reserved }) => reserved)).toEqual([9, 8]);
  expect(results.filter(({ occupied, device }) => occupied !== (device !== null))).toEqual([]);
});

test('free addresses go past the largest page, and name what else has a claim on them', async () => {
  const idOf = (prefix) => listed['ipam.prefix'].find(({ display }) => display === `${prefix}: ${name}`).id;
  const free = (prefix, limit) => nautobot.getRelated('ipam.prefix', idOf(prefix), 'available-ips', { limit });
  const many = await free('fd80::/64', 1200);
  expect([new Set(many.results.map(({ address }) => address)).size, many.truncated]).toEqual([1200, true]);
  expect(await free('100.80.2.0/31', 1)).toEqual({
    results: [{ ip_version: 4, address: '100.80.2.1/31' }],
    truncated: false,
    warnings: [],
  });
  expect((await free('100.80.1.0/24')).warnings).toEqual([
    expect.stringContaining('100.80.1.64/26'),
    expect.stringContaining('IP address ranges'),
  ]);
  const blocks = await nautobot.getRelated('ipam.prefix', idOf('100.80.0.0/16'), 'available-prefixes', { limit: 1 });
  expect(blocks).toEqual({ results: [{ ip_version: 4, prefix: '100.80.0.0/24' }], truncated: true, warnings: [] });
});

test('power is refused', () =>
  expect(nautobot.utilization('dcim.rack', { measure: 'power' })).rejects.toMatchObject({ code: 'refused' }));
