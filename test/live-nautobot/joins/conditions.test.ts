import fc from 'fast-check';
import { expect, test } from 'vitest';
import { conditions, meaning } from '../../joins/trees.js';
import { client } from '../client.js';
import { idsOf, model, rawRows } from './rows.js';

const nautobot = await client({ concurrency: 10 });
const LABELS = `dcim.location dcim.device dcim.interface ipam.vlan ipam.ipaddress tenancy.tenant extras.tag extras.note
  circuits.circuit extras.relationship extras.relationshipassociation`.split(/\s+/);
const rows = Object.fromEntries(
  await Promise.all(
    LABELS.map(async (label) => [
      label,
      await rawRows(label, model.type(label).fields.has('name') ? '-name,id' : 'id'),
    ]),
  ),
);
const rowOf = (type, id) => rows[type].find((row) => row.id === id);

const forward = (type, field) => (id) => idsOf([rowOf(type, id)[field] ?? []].flat());
const one = (type, field, far) => ({ far, linked: forward(type, field) });
const list = (type, field, far) => ({ ...one(type, field, far), toMany: true });
const many = (far, field) => ({
  far,
  toMany: true,
  linked: (id) => idsOf(rows[far]).filter((own) => forward(far, field)(own).includes(id)),
});
const ancestors = (id) => [id, ...forward('dcim.location', 'parent')(id).flatMap(ancestors)];
const isTagged = (name) => (row) => row.tags.some(({ id }) => rowOf('extras.tag', id).name === name);

/** The far ends of a relationship's associations, from each of the `sides`. */
function related(key, far, sides, toMany = true) {
  const { id: relationship } = rows['extras.relationship'].find((row) => row.key === key);
  const pairs = rows['extras.relationshipassociation'].filter((row) => row.relationship.id === relationship);
  const other = (side) => (side === 'source' ? 'destination' : 'source');
  const linked = (id) =>
    sides.flatMap((side) => pairs.filter((row) => row[`${side}_id`] === id).map((row) => row[`${other(side)}_id`]));
  return { far, linked, ...(toMany && { toMany }) };
}

const LOCATIONS = [
  [{ name: 'Norland' }, (row) => row.name === 'Norland'],
  [{ name: 'Millbrook' }, (row) => row.name === 'Millbrook'],
  [{ name__ic: 'l' }, (row) => /l/i.test(row.name)],
];

/** Each filter with its meaning on a raw row. */
const LEAVES = {
  'dcim.location': LOCATIONS,
  tree: LOCATIONS,
  'dcim.device': [
    [{ name__ic: 'switch' }, (row) => /switch/.test(row.name)],
    [{ name__isw: 'ash' }, (row) => /^ash/.test(row.name)],
    [{ tenant__isnull: true }, (row) => !row.tenant],
    [{ tags: 'amber' }, isTagged('amber')],
    [{ cf_audited: true }, (row) => row.custom_fields.audited === true],
  ],
  'dcim.interface': [
    [{ name: 'eth1' }, (row) => row.name === 'eth1'],
    [{ enabled: false }, (row) => !row.enabled],
    [{ mode: 'tagged' }, (row) => row.mode?.value === 'tagged'],
    [{ mtu__gt: 1500 }, (row) => row.mtu > 1500],
  ],
  'ipam.vlan': [
    [{ vid: 10 }, (row) => row.vid === 10],
    [{ vid__lt: 101 }, (row) => row.vid < 101],
  ],
  'ipam.ipaddress': [[{ dns_name__ic: 'example' }, (row) => /example/.test(row.dns_name)]],
  'tenancy.tenant': [[{ name__ic: 'labs' }, (row) => /labs/i.test(row.name)]],
  'extras.tag': [
    [{ name: 'jade' }, (row) => row.name === 'jade'],
    [{ name__ic: 'a' }, (row) => /a/i.test(row.name)],
  ],
  'extras.note': [[{ note__ic: 'e' }, (row) => /e/i.test(row.note)]],
  'circuits.circuit': [[{ commit_rate__gt: 1 }, (row) => row.commit_rate > 1]],
};

const RELATIONS = {
  tree: {},
  'dcim.location': {
    devices: many('dcim.device', 'location'),
    tenant: one('dcim.location', 'tenant', 'tenancy.tenant'),
    rel_neighbours: related('neighbours', 'dcim.location', ['source', 'destination']),
    rel_pays_for: related('pays_for', 'circuits.circuit', ['source']),
  },
  'dcim.device': {
    location: { far: 'tree', linked: (id) => forward('dcim.device', 'location')(id).flatMap(ancestors) },
    interfaces: many('dcim.interface', 'device'),
    tenant: one('dcim.device', 'tenant', 'tenancy.tenant'),
    primary_ip4: one('dcim.device', 'primary_ip4', 'ipam.ipaddress'),
    tags: list('dcim.device', 'tags', 'extras.tag'),
    notes: many('extras.note', 'assigned_object'),
    rel_serves: related('serves', 'ipam.vlan', ['source']),
    rel_handoff: related('handoff', 'circuits.circuit', ['destination'], false),
  },
  'dcim.interface': {
    device: one('dcim.interface', 'device', 'dcim.device'),
    lag: one('dcim.interface', 'lag', 'dcim.interface'),
    tagged_vlans: list('dcim.interface', 'tagged_vlans', 'ipam.vlan'),
    ip_addresses: list('dcim.interface', 'ip_addresses', 'ipam.ipaddress'),
  },
  'ipam.vlan': {
    locations: list('ipam.vlan', 'locations', 'dcim.location'),
    interfaces_as_tagged: many('dcim.interface', 'tagged_vlans'),
    rel_serves: related('serves', 'dcim.device', ['destination']),
  },
  'ipam.ipaddress': { interfaces: list('ipam.ipaddress', 'interfaces', 'dcim.interface') },
  'tenancy.tenant': { devices: many('dcim.device', 'tenant') },
  'extras.tag': { devices: many('dcim.device', 'tags') },
  'extras.note': {
    assigned_object: { ...one('extras.note', 'assigned_object', 'dcim.device'), keyed: true },
  },
  'circuits.circuit': {
    rel_twin: related('twin', 'circuits.circuit', ['source', 'destination'], false),
    rel_pays_for: related('pays_for', 'dcim.location', ['destination'], false),
  },
};

const world = {
  shapes: Object.fromEntries(
    Object.entries(LEAVES).map(([type, leaves]) => [
      type,
      { leaves: leaves.map(([filters]) => filters), relations: RELATIONS[type], positive: type === 'tree' },
    ]),
  ),
  async read(type, filters) {
    const [, meets = () => true] =
      LEAVES[type].find(([each]) => JSON.stringify(each) === JSON.stringify(filters)) ?? [];
    return idsOf(rows[type === 'tree' ? 'dcim.location' : type].filter(meets));
  },
};

const idsBy = async (type, filters) => idsOf(await nautobot.getAll(type, { filters, fields: ['id'] }));

test.concurrent.each(['dcim.location', 'dcim.device', 'dcim.interface', 'ipam.vlan'])(
  'random conditions on %s mean their set arithmetic on raw rows',
  (type) =>
    fc.assert(
      fc.asyncProperty(conditions(world, type, 2), async (filters) => {
        const truth = await meaning(world, type, filters);
        const [ids, count, page] = await Promise.all([
          idsBy(type, filters),
          nautobot.count(type, { filters }),
          nautobot.getObjects(type, { filters, fields: ['id'], ordering: '-name', limit: 3, offset: 1 }),
        ]);
        expect(ids).toEqual(truth.toSorted());
        expect([count, page.count, idsOf(page.results)]).toEqual([truth.length, truth.length, truth.slice(1, 4)]);
      }),
      { seed: 23, numRuns: 3, endOnFailure: true },
    ),
);

test.concurrent.each(
  Object.entries(RELATIONS).flatMap(([type, relations]) =>
    Object.entries(relations).map(([name, relation]) => [type, name, relation]),
  ),
)('%s follows %s', async (type, name, { far, toMany, keyed }) => {
  const [[leaf]] = LEAVES[far];
  const forms = toMany ? [{ some: leaf }, { none: {} }] : [keyed ? { [far]: leaf } : leaf];
  for (const filters of forms.map((form) => ({ [name]: form })))
    expect(await idsBy(type, filters), JSON.stringify(filters)).toEqual((await meaning(world, type, filters)).sort());
});

const names = async (type, filters) =>
  (await nautobot.getAll(type, { filters, fields: ['name'] })).map(({ name }) => name).sort();

test('a relation to one row of a tree takes in the rows below, and a list follows direct links', async () => {
  const routers = (filters) => names('dcim.device', { role: 'router', ...filters });
  expect(await routers({ location: { name: 'Norland' } })).toEqual(['ash-h-router0', 'ash-router0', 'gateway']);
  expect(await routers({ location: { name__n: 'Norland' } })).toEqual(['dun-h-router0', 'dun-router0', 'gateway']);
  expect(await routers({ location: { parent: { name: 'Sudmark' }, name: 'Dunmere' } })).toEqual([
    'dun-h-router0',
    'dun-router0',
  ]);
  expect(await names('tenancy.tenant', { tenant_group: { name: 'Clients' } })).toEqual([
    'Idle Holdings',
    'Marrow Labs',
    'Quillon Foods',
  ]);
  // Nautobot's own filter of interfaces by location leaves out the rows below.
  const filters = { name: 'eth0', device: { role: 'router', location: { name: 'Norland' } } };
  expect(await nautobot.count('dcim.interface', { filters })).toBe(3);
  expect(await names('dcim.location', { devices: { some: { name: 'ash-h-router0' } } })).toEqual(['Hall 1']);
  expect(await names('dcim.device', { tenant: { name: 'No Such Tenant' } })).toEqual([]);
});

test('the ports of a device without a name are found', async () => {
  const read = { filters: { role: 'panel' }, fields: ['name'], include: { front_ports: { fields: ['name'] } } };
  const unnamed = (await nautobot.getAll('dcim.device', read)).filter(({ name }) => name === null);
  expect(unnamed).toEqual(Array(2).fill({ name: null, front_ports: [{ name: 'front' }] }));
});

test('a condition on a relationship is put to its filter, and no row is read for its links', async () => {
  const asked = [];
  const watched = await client({ fetch: (url, init) => asked.push(String(url)) && fetch(url, init) });
  const filters = { rel_serves: { some: { vid: 20 } } };
  expect(await watched.getAll('dcim.device', { filters, fields: ['name'] })).toEqual([{ name: 'ash-router0' }]);
  const ofDevices = asked.filter((url) => url.includes('/dcim/devices/'));
  expect(ofDevices.some((url) => url.includes('cr_serves__destination='))).toBe(true);
  expect(ofDevices.filter((url) => url.includes('include=relationships') && !url.includes('limit=1&'))).toEqual([]);
});
