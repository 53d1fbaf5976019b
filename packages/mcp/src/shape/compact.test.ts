import { loadProduct } from 'netbox-ts/live';
import { expect, it } from 'vitest';
import { compactRows } from './compact.js';

const product = await loadProduct('netbox');
const compactValue = (results) => product.related.shorten('trace', results);
const spansOf = (units) => product.related.shorten('elevation', units);

const nested = (path, id, display, more) => ({ id, url: `https://n.example/api/${path}/${id}/`, display, ...more });
const device = nested('dcim/devices', 7, 'sw1', { name: 'sw1', description: '' });
const fields = [
  { name: 'device', kind: 'object', target: 'dcim.device' },
  { name: 'primary_ip', kind: 'object', target: 'ipam.ipaddress' },
  { name: 'vlans', kind: 'list', target: 'ipam.vlan' },
  { name: 'assigned_object', kind: 'object' },
  {
    name: 'custom_fields',
    kind: 'json',
    parts: [
      { name: 'peer', kind: 'object' },
      { name: 'own', kind: 'json' },
    ],
  },
  { name: 'data', kind: 'json' },
];
const compact = (row, isChosen = false) => compactRows(product, [row], fields, isChosen)[0];

it('shortens nested objects to their id and name, and choices to their value', () => {
  const row = {
    device,
    status: { value: 'active', label: 'Active' },
    primary_ip: nested('ipam/ip-addresses', 2, '10.0.0.1/24', { address: '10.0.0.1/24' }),
    vlans: [nested('ipam/vlans', 3, 'Data (100)', { name: 'Data', vid: 100 })],
  };
  expect(compact(row)).toEqual({
    device: { id: 7, name: 'sw1' },
    status: 'active',
    primary_ip: { id: 2, address: '10.0.0.1/24' },
    vlans: [{ id: 3, name: 'Data', display: 'Data (100)' }],
  });
});

it('keeps the type and the parent of an object in a generic field', () => {
  expect(compact({ assigned_object: nested('dcim/interfaces', 1, 'eth0', { name: 'eth0', device }) })).toEqual({
    assigned_object: { object_type: 'dcim.interfaces', id: 1, name: 'eth0', device: { id: 7, name: 'sw1' } },
  });
});

it('names the type of a generic parent', () => {
  const termination = nested('dcim/sites', 2, 'Akron', { name: 'Akron' });
  const end = nested('circuits/circuit-terminations', 1, 'Z', { termination_type: 'dcim.site', termination });
  expect(compact({ end }).end.termination).toEqual({ object_type: 'dcim.site', id: 2, name: 'Akron' });
});

it('drops links, empty fields and zero counts, but not false or another zero', () => {
  const row = { ...device, tenant: null, tags: [], port_count: 0, bay_count: 2, enabled: false, weight: 0 };
  expect(compact(row)).toEqual({ id: 7, name: 'sw1', bay_count: 2, enabled: false, weight: 0 });
});

it('keeps every field that was asked for', () => {
  const row = { ...device, tenant: null, tags: [], port_count: 0, custom_fields: { tier: null } };
  expect(compact(row, true)).toEqual(row);
});

it("leaves people's own JSON as it is", () => {
  const own = { value: 1, label: 'one' };
  const row = { data: own, custom_fields: { a: own, b: { url: 'x', id: 1, empty: null }, c: 0 } };
  expect(compact(row)).toEqual(row);
});

it('goes by what a field is, where JSON looks like a nested object', () => {
  expect(compact({ data: [device], custom_fields: { own: device, undefinedHere: device, peer: device } })).toEqual({
    data: [device],
    custom_fields: { own: device, undefinedHere: device, peer: { object_type: 'dcim.devices', id: 7, name: 'sw1' } },
  });
});

it('keeps the type of a node on a cable path', () => {
  expect(compactValue([{ near: [{ ...device, objectType: 'dcim.device' }], cable: null }])).toEqual([
    { near: [{ object_type: 'dcim.device', id: 7, name: 'sw1' }] },
  ]);
});

it('joins half units by face, device and occupancy', () => {
  const unit = (face, id, held, occupied = held !== null) => ({ id, face: { value: face }, device: held, occupied });
  const units = [
    unit('front', 2.5, device),
    unit('front', 2, device),
    unit('front', 1.5, null, true),
    unit('front', 1, null),
    unit('rear', 2.5, null),
    unit('rear', 2, null),
  ];
  expect(spansOf(units)).toEqual([
    { face: 'front', from: 2, to: 2.5, occupied: true, device: { id: 7, name: 'sw1' } },
    { face: 'front', from: 1.5, to: 1.5, occupied: true },
    { face: 'front', from: 1, to: 1, occupied: false },
    { face: 'rear', from: 2, to: 2.5, occupied: false },
  ]);
});
