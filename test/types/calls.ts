// Compiled by types.test.ts. A line that ends in `// error: words` must fail with those words, and no other may fail.
// One that ends in `// strict error: words` fails only under strictNullChecks.
import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import { type ConditionsOf, createClient, type FieldOf, type FiltersOf, filterSchema, type NetBoxClient, type ObjectOf, type ObjectType, type OrderingOf, type Page, type RowOf } from 'netbox-ts';
import type { LiveClient } from 'netbox-ts/live';
import { createTestClient } from 'netbox-ts/testing';
import { expectTypeOf } from 'vitest';

const netbox = createClient();
declare const flag: boolean;
declare const maybe: string | undefined;
declare const nullable: number | null;
declare const text: string;
declare const live: LiveClient;

// What NetBox would ignore.
netbox.getObjects('dcim.device', { filters: { id__in: [1, 2] } }); // error: use the bare key with a list, id: [a, b]
netbox.getObjects('ipam.ipaddress', { filters: { prefix: '10.0.0.0/24' } }); // error: Use parent
netbox.getObjects('dcim.device', { filters: { tenant_id: null } }); // strict error: use 'null' for unassigned, or leave the key out
netbox.getObjects('dcim.device', { filters: { tenant: null } }); // strict error: use 'null' for unassigned
netbox.getObjects('dcim.device', { filters: { tenant_id: nullable } }); // strict error: null would drop tenant_id
netbox.getObjects('dcim.device', { filters: { name__contains: 'a' } }); // error: use name__ic
netbox.getObjects('dcim.device', { filters: { site__name: 'a' } }); // error: site_id
netbox.getObjects('ipam.ipaddress', { filters: { device__site__name: 'a' } }); // error: device_id
netbox.getObjects('dcim.device', { filters: { staus: 'active' } }); // error: "status"
netbox.getObjects('dcim.device', { filters: { name: undefined } }); // strict error: undefined would drop name
netbox.getObjects('dcim.device', { filters: { name: maybe } }); // strict error: undefined would drop name
netbox.getObjects('ipam.prefix', { filters: { mask_length__gt: 24 } }); // error: mask_length__gte
netbox.getObjects('dcim.device', { filters: { tenant_id__empty: true } }); // error: 'null'
netbox.getObjects('dcim.device', { filters: { face__in: ['front'] } }); // error: one value in each read
netbox.getObjects('dcim.device', { filters: { tag__in: ['a', 'b'] } }); // error: means all of them
netbox.getObjects('dcim.device', { filters: { site__id: 1 } }); // error: use site_id
netbox.getObjects('dcim.moduletype', { filters: { attr_ports: 8 } });
netbox.getAll('dcim.device', { filters: { id__in: [1] } }); // error: bare key
netbox.iterate('dcim.device', { filters: { id__in: [1] } }); // error: bare key
netbox.getOne('dcim.device', { filters: { id__in: [1] } }); // error: bare key
netbox.count('dcim.device', { filters: { id__in: [1] } }); // error: bare key
netbox.changelogs({ filters: { time__gt: text } }); // error: time_after

// The same from a variable, a spread and one branch of a ternary.
const misspelt = { name: 'a', id__in: [1, 2] };
const dropped = { name: 'a', tenant_id: null };
netbox.getObjects('dcim.device', { filters: misspelt }); // error: bare key
netbox.getObjects('dcim.device', { filters: dropped }); // strict error: 'null' for unassigned
netbox.getObjects('dcim.device', { filters: { ...misspelt, site: 'a' } }); // error: bare key
netbox.getObjects('dcim.device', { filters: flag ? { name: 'a' } : { nmae: 'a' } }); // error: nmae
netbox.getObjects('dcim.device', { filters: {} as Record<string, string> }); // error: filterSchema

// Values.
netbox.getObjects('dcim.device', { filters: { name: '' } }); // error: blank
netbox.getObjects('dcim.device', { filters: { serial: 'null' } }); // error: __empty
netbox.getObjects('dcim.device', { filters: { name: ['a', ''] } }); // error: blank
netbox.getObjects('dcim.device', { filters: { serial: ['a', 'null'] } }); // error: __empty
netbox.getObjects('dcim.device', { filters: { has_primary_ip: 'yes' } }); // error: boolean
netbox.getObjects('dcim.device', { filters: { status: 'activ' } }); // error: not assignable
netbox.getObjects('dcim.device', { filters: { id__gt: [1, 2] } }); // error: number
netbox.getObjects('dcim.device', { filters: { last_updated__lte: '2020-12-20' } }); // error: midnight
netbox.getObjects('dcim.site', { filters: { tag: [] } }); // error: matches every row
netbox.getObjects('dcim.interface', { filters: { kind: 'lag' } }); // error: not assignable
netbox.getObjects('ipam.prefix', { filters: { within: ['10.0.0.0/8', '172.16.0.0/12'] } }); // error: string
netbox.getObjects('ipam.prefix', { filters: { scope_type: 'dcim.stie' } }); // error: dcim.site
netbox.getObjects('ipam.prefix', { filters: { scope_type__n: 'dcim.site' } });
netbox.getObjects('ipam.prefix', { filters: { scope_id: 1 } }); // error: Give scope_type too
netbox.getObjects('dcim.cabletermination', { filters: { q: 'a' } }); // error: has no filter q

// The other options.
netbox.getObjects('dcim.devcie'); // error: not assignable
netbox.getObjects('dcim.device', { filter: { name: 'a' } }); // error: filters
netbox.getObjects('dcim.device', { fields: ['nmae'] }); // error: nmae
netbox.getObjects('dcim.site', { ordering: 'tags' }); // error: not assignable
netbox.changelogs({ objectId: 1 }); // error: objectType

// Good reads.
const declared: FiltersOf<'dcim.device'> = { status: ['active'] };
const inferred = { site: 'a', id: [1, 2], tenant: 'null' };
const tags: string[] = ['a'];
netbox.getObjects('ipam.prefix', { filters: { prefix: '10.0.0.0/24', scope_type: 'dcim.site', scope_id: 1 } });
netbox.getObjects('dcim.device', { filters: { tenant_id: 'null', site: ['a', 'null'], tenant: 'null', q: 'null' } });
netbox.getObjects('dcim.device', { filters: { created__gte: '2020-01-01', last_updated__lt: new Date(), cf_owner: 'a' } });
netbox.getObjects('dcim.device', { filters: { tag: tags, id: [], name: '2020-01-01' }, ordering: ['site', '-name'] });
netbox.getObjects('dcim.device', { filters: { name: [text, 'a'], serial: tags, site_id: [1, 'null'] } });
netbox.getObjects('dcim.device', { filters: declared });
netbox.getObjects('dcim.device', { filters: inferred });
netbox.getObjects('dcim.device', { filters: { ...declared, name: text } });
netbox.getObjects('dcim.device', { filters: { site: 'a', ...(flag && { name: 'a' }), ...(maybe ? { serial: maybe } : {}) } });
netbox.getObjects('dcim.device', { filters: flag ? { name: 'a' } : { site_id: 1 } });
netbox.getObjects('dcim.device', { filters: flag ? declared : undefined });
netbox.getObjects('dcim.device', { filters: filterSchema('dcim.device').parse(JSON.parse(text)) });
const pickedFilters = filterSchema('dcim.device', { pick: ['site', 'status', 'name__ic', 'cf_owner'] }).parse(text);
expectTypeOf(text as keyof typeof pickedFilters).toEqualTypeOf<'site' | 'status' | 'name__ic' | 'cf_owner'>();
netbox.getObjects('dcim.device', { filters: pickedFilters });
filterSchema('dcim.device', { pick: ['stauts'] }); // error: stauts
netbox.getObjects('ipam.ip_addresses', { filters: { parent: '10.0.0.0/24', assigned_object_type: 'dcim.interface' } });
netbox.changelogs({ objectType: 'dcim.device', objectId: 1, filters: { time_after: new Date() } });
live.getObjects(text, { filters: {} as Record<string, unknown>, fields: [text], ordering: text });
live.getObjects('netbox_dns.zone', { filters: { name: 'a', view_id: 'null' } });

export function wrapper<T extends ObjectType>(type: T, filters: FiltersOf<T>) {
  return netbox.count(type, { filters });
}

export function forEveryType(type: ObjectType) {
  return netbox.getObjects(type, { fields: ['id'] });
}

export function forSomeTypes(type: 'dcim.site' | 'ipam.vlan') {
  return netbox.getAll(type, { filters: { tenant_id: 1 }, fields: ['name'] });
}

// Results.
expectTypeOf(await netbox.getObjects('dcim.site')).toEqualTypeOf<Page<ObjectOf<'dcim.site'>>>();
expectTypeOf(await netbox.getAll('dcim.device', { fields: ['id', 'name'] })).toEqualTypeOf<{ id: number; name: string | null }[]>();
expectTypeOf(await netbox.getById('dcim.sites', 1, { fields: ['slug'] })).toEqualTypeOf<{ slug: string }>();
expectTypeOf(await netbox.getOne('dcim.site', { brief: true })).not.toHaveProperty('tenant');
const found = await netbox.search('a', { fields: ['name'] });
expectTypeOf(found.results['tenancy.tenant'].results).toEqualTypeOf<{ name: string }[]>();
const partly = await netbox.search('a', { objectTypes: ['dcim.sites'], partial: true });
expectTypeOf(partly.results).toEqualTypeOf<{ 'dcim.site'?: Page<ObjectOf<'dcim.site'>> }>();

// Joins.
netbox.getAll('dcim.device', { filters: { site__name: 'a' } }); // error: use site: { name: ... }
netbox.getAll('dcim.interface', { filters: { device__site__name__ic: 'a' } }); // error: use device: { site: { name__ic: ... } }
netbox.getAll('dcim.site', { filters: { tag__ic: 'o' } }); // error: tags: { some: { name__ic: ... } }
netbox.getAll('dcim.site', { filters: { tag__any: ['a', 'b'] } }); // error: OR: [{ tag: a }, { tag: b }]
netbox.getAll('dcim.device', { filters: { platform__empty: true } }); // error: use platform: 'null'
netbox.getAll('dcim.device', { filters: { name__regex: 'a' } }); // error: netbox-ts/v4.4
netbox.getAll('dcim.interface', { filters: { device: { id__in: [1] } } }); // error: bare key
netbox.getAll('dcim.interface', { filters: { device: { site: { tenant_id: null } } } }); // strict error: null would drop tenant_id
netbox.getAll('dcim.interface', { filters: { ip_addresses: { some: { prefix: '10.0.0.0/8' } } } }); // error: Use parent
netbox.getAll('dcim.interface', { filters: { ip_addresses: { status: 'active' } } }); // error: use ip_addresses: { some:
netbox.getAll('dcim.interface', { filters: { ip_addresses: {} } }); // error: use ip_addresses: { some:
netbox.getAll('dcim.site', { filters: { devices: true } }); // error: is a relation
netbox.getAll('dcim.site', { filters: { OR: [{ name: 'a' }, { nmae: 'b' }] } }); // error: has no filter nmae
netbox.getAll('dcim.site', { filters: { OR: { name: 'a' } } }); // error: takes a list
netbox.getAll('dcim.site', { filters: { NOT: { AND: [{ name: maybe }] } } }); // strict error: undefined would drop name
netbox.getAll('dcim.site', { filters: { region: flag ? { name: 'a' } : undefined } }); // strict error: would drop region
netbox.getAll('dcim.site', { filters: { status: { name: 'a' } } }); // error: 'name' does not exist
netbox.count('ipam.ipaddress', { filters: { assigned_object: { 'dcim.site': {} } } }); // error: by object type
netbox.count('ipam.ipaddress', { filters: { assigned_object: { 'dcim.interface': { nmae: 'a' } } } }); // error: has no filter nmae
netbox.getAll('dcim.device', { include: { stie: true } }); // error: has no relation stie
netbox.getAll('dcim.device', { include: { site: { fields: ['nmae'] } } }); // error: nmae
netbox.getAll('dcim.device', { include: { site: { filters: { name: 'a' } } } }); // error: on a list, filters
netbox.getAll('dcim.site', { include: { devices: { filters: { id__in: [1] } } } }); // error: bare key
const nested: ConditionsOf<'dcim.interface'> = { cabled: false, device: { site: { name: 'a' } }, OR: [{ device: 'a' }] };
netbox.getAll('dcim.interface', { filters: nested });
netbox.getAll('ipam.ipaddress', { filters: { assigned_object: { 'dcim.interface': nested }, NOT: { vrf: {} } } });
netbox.getAll('dcim.site', { filters: { OR: tags.map((tag) => ({ tag })), AND: [], devices: { none: {}, some: declared } } });
netbox.getAll('dcim.device', { filters: { interfaces: true, ...(flag && { site: { name: text } }), cf_backup: { name: 'a' } } });
netbox.getAll('dcim.device', { filters: { site: flag ? 'a' : { name: 'b' } } });
live.getAll(text, { filters: { a: { b: { some: {} } }, OR: [{ c: 1 }] }, include: { a: { fields: [text] } } });

expectTypeOf(
  await netbox.getOne('dcim.interface', {
    fields: ['name'],
    include: { device: { fields: ['id'], include: { tenant: { fields: ['slug'] } } }, ip_addresses: { fields: ['address'], filters: { family: 4 } } },
  }),
).toEqualTypeOf<{ name: string; device: { id: number; tenant: { slug: string } | null }; ip_addresses: { address: string }[] }>();
expectTypeOf((await netbox.getById('dcim.device', 1, { include: { site: true } })).site).toEqualTypeOf<ObjectOf<'dcim.site'>>();
const address = await netbox.getOne('ipam.ipaddress', { fields: ['assigned_object_type', 'assigned_object'] });
if (address.assigned_object_type === 'dcim.interface') expectTypeOf(address.assigned_object.device.id).toEqualTypeOf<number>();
if (address.assigned_object_type) netbox.count('ipam.ipaddress', { filters: { assigned_object_type: address.assigned_object_type } });
address.assigned_object_type === 'dcim.interfce'; // error: no overlap
address.assigned_object_type === 'netbox_dns.record';
const owned = await netbox.getOne('ipam.ipaddress', { fields: ['assigned_object_type'], include: { assigned_object: { 'dcim.interface': { fields: ['mtu'] } } } });
if (owned.assigned_object_type === 'dcim.interface') expectTypeOf(owned.assigned_object).toEqualTypeOf<{ mtu: number | null }>();
const [change] = (await netbox.changelogs()).results;
if (change?.changed_object_type === 'dcim.site') expectTypeOf(change.changed_object?.slug).toEqualTypeOf<string | undefined>();

const [end] = (await netbox.getById('dcim.cable', 1)).a_terminations;
if (end?.object_type === 'dcim.interface') expectTypeOf(end.object.device.id).toEqualTypeOf<number>();
if (address.assigned_object_type === 'virtualization.vminterface') expectTypeOf(address.assigned_object.virtual_machine.name).toEqualTypeOf<string>();
const plugged = await netbox.getById('dcim.interface', 1, { fields: ['name', 'link_peers', 'link_peers_type', 'connected_endpoints', 'connected_endpoints_type'] });
if (plugged.link_peers_type === 'dcim.frontport' || plugged.link_peers_type === 'dcim.interface') expectTypeOf(plugged.link_peers.map((peer) => peer.device.id)).toEqualTypeOf<number[]>();
if (plugged.connected_endpoints_type === 'dcim.interface') expectTypeOf(plugged.connected_endpoints[0]?.name).toEqualTypeOf<string | undefined>();
if (plugged.link_peers_type === null) expectTypeOf(plugged.connected_endpoints?.[0]?.id).toEqualTypeOf<number | undefined>();
expectTypeOf(plugged.name).toEqualTypeOf<string>();
expectTypeOf(plugged.link_peers.map((peer) => peer.id)).toEqualTypeOf<number[]>();
expectTypeOf(plugged.link_peers[0]?.device).toBeUnknown();
void (plugged.link_peers_type === 'dcim.frontprot'); // error: no overlap
netbox.getAll('dcim.site', { filters: { tag__nic: 'a' } }); // error: NOT: { tags: { some:

// Totals.
const { groups } = await netbox.groupBy('dcim.rack', { by: ['tenant.slug', 'site.name', 'created.day', 'width'], sum: ['u_height'], max: ['created'] });
expectTypeOf(groups[0]?.key).toEqualTypeOf<{ 'tenant.slug': string | null; 'site.name': string; 'created.day': string | null; width: 10 | 19 | 21 | 23 } | undefined>();
expectTypeOf(groups[0]?.sum).toEqualTypeOf<{ u_height: number | null } | undefined>();
netbox.groupBy('ipam.ipaddress', { by: ['address.host', 'vrf', 'cf_owner', 'assigned_object.dcim.interface.device.name'], minCount: 2 });
netbox.groupBy('dcim.device', { filters: { site: { name: 'a' } }, sum: ['device_type.u_height', 'cf_watts'] });
live.groupBy(text, { by: [text, 'a.b'], sum: ['c'] });
netbox.groupBy('dcim.device', { by: ['interfaces.name'] }); // error: leads to many rows
netbox.groupBy('dcim.device', { by: ['tags'] }); // error: leads to many rows
netbox.groupBy('dcim.device', { by: ['site.nmae'] }); // error: dcim.site has no field nmae
netbox.groupBy('dcim.device', { sum: ['name'] }); // error: only numbers
netbox.groupBy('dcim.device', { sum: ['site'] }); // error: only numbers
netbox.groupBy('dcim.device', { min: ['serial'] }); // error: numbers and times

// One row or none, fields to leave out, and helpers that are generic in the object type.
expectTypeOf(await netbox.findOne('dcim.site', { fields: ['slug'] })).toEqualTypeOf<{ slug: string } | undefined>();
const lean = await netbox.getAll('dcim.device', { omit: ['config_context'], limit: 5 });
expectTypeOf(lean[0]?.name).toEqualTypeOf<string | null | undefined>();
lean[0]?.config_context; // error: does not exist
netbox.getAll('dcim.site', { omit: ['config_context'] }); // error: not assignable

export function sorted<T extends ObjectType, K extends FieldOf<T>>(client: NetBoxClient, type: T, filters: FiltersOf<T>, fields: K[], ordering: OrderingOf<T>): Promise<RowOf<T, K>[]> {
  return client.getAll(type, { filters, fields, ordering });
}

export function whole<T extends ObjectType>(type: T, id: number): Promise<ObjectOf<T>> {
  return netbox.getById(type, id);
}

expectTypeOf(await sorted(netbox, 'dcim.site', { status: 'active' }, ['slug'], 'name')).toEqualTypeOf<{ slug: string }[]>();
createTestClient(createClient, { rows: { 'dcim.device': [{ id: 1, site: { id: 2, slug: 'a' }, status: { value: 'active' } }] } }).count('dcim.device');
createTestClient(createClient, { rows: { 'dcim.device': [{ id: 1, nmae: 'a' }] } }); // error: nmae

// Empty conditions and includes, which a compiler without strictNullChecks takes for `unknown`.
netbox.count('dcim.device', { filters: { tenant: {}, NOT: { rack: {} }, interfaces: { some: {} } } });
netbox.count('dcim.device', { filters: { site_id: JSON.parse(text), site: JSON.parse(text) } });
expectTypeOf(await netbox.getOne('dcim.device', { fields: ['id'], include: { site: { fields: ['slug'] } } })).toEqualTypeOf<{ id: number; site: { slug: string } }>();
expectTypeOf((await netbox.getById('dcim.device', 1, { include: { site: {} } })).site.facility).toEqualTypeOf<string>();

// The methods that no line above calls.
declare const typedQuery: TypedDocumentNode<{ site_list: { name: string }[] }, { name: string }>;
declare const plainQuery: TypedDocumentNode<{ site_list: { name: string }[] }, Record<string, never>>;
expectTypeOf((await netbox.graphql(typedQuery, { name: 'a' })).data.site_list).toEqualTypeOf<{ name: string }[]>();
for await (const site of netbox.iterateGraphql(plainQuery)) expectTypeOf(site.name).toEqualTypeOf<string>();
for await (const site of netbox.iterateGraphql('{ site_list { name } }')) expectTypeOf(site.name).toBeUnknown();
netbox.graphql(typedQuery); // error: Expected 2-3 arguments
for await (const site of netbox.iterate('dcim.site', { filters: { status: 'active' }, fields: ['slug'] })) expectTypeOf(site).toEqualTypeOf<{ slug: string }>();
expectTypeOf((await netbox.getRelated('dcim.interface', 1, 'trace')).reachable).toEqualTypeOf<boolean>();
netbox.getRelated('dcim.site', 1, 'trace'); // error: not assignable
netbox.utilization('dcim.rack', { filters: { status: 'active', site: { name: 'a' } }, measure: 'power' });
netbox.withToken(text).findOne('dcim.site', { filters: { slug: 'a' } });
netbox.describe('dcim.site');
