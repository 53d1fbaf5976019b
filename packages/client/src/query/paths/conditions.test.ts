import { filterSchema } from 'netbox-ts';
import { expect, it } from 'vitest';
import { pathClient } from '../../../../../test/joins/path-client.js';
import { allOf } from './conditions.js';

const netbox = pathClient();

function of(type, given) {
  const comparisons = Object.entries(given).map(([key, values]) => ({
    key: key.replace('!', ''),
    values: [values].flat(),
    isNegated: key.endsWith('!'),
  }));
  return netbox.conditions(type, { comparisons });
}

it.each([
  [{ 'site.name': 'A', 'site.region.slug': ['b', 'c'] }, { site: { name: 'A', region: { slug: ['b', 'c'] } } }],
  [
    { site: 'a', 'site.name': 'A' },
    { site: 'a', AND: [{ site: { name: 'A' } }] },
  ],
  [
    { 'interfaces.name': 'a', 'interfaces.some.mtu': '1', 'interfaces.none.name': 'b' },
    { interfaces: { some: { name: 'a', mtu: '1' }, none: { name: 'b' } } },
  ],
  [{ 'interfaces.type!': 'virtual' }, { interfaces: { some: { NOT: { type: 'virtual' } } } }],
  [{ 'rack.name!': 'A' }, { NOT: { rack: { name: 'A' } } }],
  [{ 'tag!': ['a', 'b'] }, { NOT: { OR: [{ tag: 'a' }, { tag: 'b' }] } }],
  [{ 'name!': ['a', 'b'] }, { NOT: { name: ['a', 'b'] } }],
  [{ 'custom_fields.owner': 'a' }, { cf_owner: 'a' }],
  [{ tenant: 'null' }, { tenant: 'null' }],
  [{ 'rack.id': 'null' }, { rack_id: 'null' }],
  [{ interfaces: 'null' }, { interfaces: { none: {} } }],
  [{ tenant: ['a', 'null'] }, { OR: [{ tenant: 'a' }, { tenant: 'null' }] }],
  [{ 'rack.tenant': 'null' }, { OR: [{ rack_id: 'null' }, { rack: { tenant: 'null' } }] }],
])('nests %j', async (given, conditions) => {
  expect(await of('dcim.device', given)).toEqual(conditions);
});

it('keys a relation to several types by type', async () => {
  expect(await of('ipam.ipaddress', { 'assigned_object.dcim.interface.device.name': 'a' })).toEqual({
    assigned_object: { 'dcim.interface': { device: { name: 'a' } } },
  });
  expect(await of('ipam.ipaddress', { 'assigned_object.dcim.interface': 'null' })).toEqual({
    NOT: { assigned_object: { 'dcim.interface': {} } },
  });
});

it('has a form of null that the client takes, for every relation of these types', async () => {
  for (const type of ['dcim.device', 'dcim.interface', 'ipam.ipaddress', 'ipam.prefix', 'dcim.cabletermination']) {
    for (const { name } of (await netbox.describe(type)).relations) {
      const { error } = filterSchema(type).safeParse(await of(type, { [name]: 'null' }));
      expect(error?.message, `${type} ${name}`).toBeUndefined();
    }
  }
});

it.each([
  ['assigned_object.name', 'leads to several types'],
  ['assigned_object.dcim.interface', 'assigned_object.dcim.interface.id=…'],
  ['tags.none', 'tags=null'],
  ['vrf..name', 'not a path'],
  ['tennant.name', 'The nearest relations: tenant'],
])('refuses %s', async (key, text) => {
  await expect(of('ipam.ipaddress', { [key]: '1' })).rejects.toThrow(text);
});

it('loses no condition where keys collide', () => {
  expect(allOf([{ a: 1, AND: [{ b: 1 }] }, { a: 2 }])).toEqual({ a: 1, AND: [{ AND: [{ b: 1 }] }, { a: 2 }] });
});

it.each([{ comparisons: 'a=b' }, { comparisons: [{ key: 'name', values: 'a' }] }, { filters: { name: 'a' } }])(
  'refuses the options %j',
  async (options) => {
    await expect(netbox.conditions('dcim.site', options)).rejects.toMatchObject({ code: 'refused' });
  },
);
