// Compiled by types.test.ts. A line that ends in `// error: words` must fail with those words, and no other may fail.
// One that ends in `// strict error: words` fails only under strictNullChecks.
import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import { type ConditionsOf, createClient, type FieldOf, type FieldsOption, type FiltersOf, filterSchema, type NetBoxClient, type ObjectOf, type ObjectType, type OrderingOf, type OrderingOption, type Page, type RowOf } from 'netbox-ts';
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
netbox.getObjects('dcim.device', { filters: { site__name: 'a' } }); // error: use site: { name: ... }"
netbox.getObjects('ipam.ipaddress', { filters: { device__site__name: 'a' } }); // error: use assigned_object: { 'dcim.interface': { device: { site: { name: ... } } } }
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
netbox.getObjects('dcim.site', { ordering: 'tags' }); // error: sort by tags.$count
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
expectTypeOf((await netbox.groupBy('dcim.device', { by: ['interfaces.name'] })).groups[0]?.key).toEqualTypeOf<{ 'interfaces.name': string | null } | undefined>();
expectTypeOf((await netbox.groupBy('dcim.device', { by: ['tags'] })).groups[0]?.key).toEqualTypeOf<{ tags: number | null } | undefined>();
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

// WHERE.
netbox.getAll('dcim.device', { filters: { role: 'router', WHERE: { interface_count: { gt: 48 }, 'config_context.ntp': { isNull: true }, tenant: { not: { path: 'site.tenant' } } } }, fields: ['name', 'site.region.name'], ordering: ['site.region.name', '-interfaces.$count'] });
netbox.count('ipam.prefix', { filters: { OR: [{ status: 'reserved' }, { WHERE: { children: { gt: 4 } } }], NOT: { WHERE: { 'prefix.$network16': '10.0.0.0/16' } } } });
netbox.count('tenancy.tenant', { filters: { WHERE: { cf_cust_id: { startsWith: 'st' }, 'cf_data.rack.row': 4, 'custom_fields.owner': null } } });
netbox.count('dcim.site', { filters: { WHERE: { rack_count: { gt: 1 } }, devices: { some: { WHERE: { 'tags.slug': { in: tags }, 'interfaces.$count': 0, position: nullable } } } } });
netbox.count('dcim.device', { filters: { WHERE: { status: { notIn: ['active', null] }, 'status.label': text, created: { gte: new Date() }, 'created.day': '2024-01-01', site: 1, 'serial.$lower': { path: 'name' } } } });
netbox.count('dcim.device', { filters: { WHERE: { ...(flag && { name: 'a' }), id: flag ? 1 : { gt: 2 }, serial: JSON.parse(text) } } });
netbox.getAll('dcim.site', { include: { devices: { filters: { WHERE: { 'rack.name': { contains: 'a' } } } } } });
live.count(text, { filters: { WHERE: { 'a.b': { gt: 1 } } } });
const judged: ConditionsOf<'dcim.device'> = { WHERE: { interface_count: { gt: 48 }, 'site.name': 'a', cf_owner: null, tenant: { not: { path: 'site.tenant' } } } };
netbox.count('dcim.device', { filters: judged });
netbox.count('dcim.device', { filters: { name: 'a', WHERE: judged.WHERE ?? {} } });
export const misjudged: ConditionsOf<'dcim.device'> = { WHERE: { 'stie.name': 'a' } }; // error: stie.name
export const misfit: ConditionsOf<'dcim.device'> = { WHERE: { interface_count: { contains: 'a' } } }; // error: contains
netbox.count('dcim.device', { filters: { WHERE: { 'site.nmae': 'a' } } }); // error: dcim.site has no field nmae
netbox.count('dcim.device', { filters: { WHERE: { nmae: { equals: 'a' } } } }); // error: dcim.device has no field nmae
netbox.count('dcim.device', { filters: { WHERE: { interface_count: { contains: '4' } } } }); // error: contains does not fit interface_count, which is a number
netbox.count('dcim.device', { filters: { WHERE: { name: { eq: 'a' } } } }); // error: eq is not an operator
netbox.count('dcim.device', { filters: { WHERE: { interface_count: { gt: 'a' } } } }); // error: interface_count is a number
netbox.count('dcim.device', { filters: { WHERE: { status: 'activ' } } }); // error: "active"
netbox.count('dcim.device', { filters: { WHERE: { site: 'ams1' } } }); // error: use a path such as site.name
netbox.count('dcim.device', { filters: { WHERE: { name: ['a', 'b'] } } }); // error: name: { in: [a, b] }
netbox.count('dcim.device', { filters: { WHERE: { name: { in: 'a' } } } }); // error: in takes a list
netbox.count('dcim.device', { filters: { WHERE: { created: { gt: '2024-01-01' } } } }); // error: use the path created.day
netbox.count('dcim.device', { filters: { WHERE: { name: maybe } } }); // strict error: undefined would drop the test of name
netbox.count('dcim.device', { filters: { WHERE: { name: { not: undefined } } } }); // strict error: undefined would drop the test of name
netbox.count('dcim.device', { filters: { WHERE: { position: { gt: null } } } }); // strict error: use isNull
netbox.count('dcim.device', { filters: { WHERE: { name: {} } } }); // error: tests nothing
netbox.count('dcim.device', { filters: { WHERE: { tenant: { not: { path: 'site.tenat' } } } } }); // error: dcim.site has no field tenat
netbox.count('dcim.device', { filters: { WHERE: { name: { path: 'position' } } } }); // error: compare two paths of one kind
netbox.count('dcim.device', { filters: { WHERE: { OR: [{ name: 'a' }] } } }); // error: put OR beside WHERE
netbox.count('dcim.device', { filters: { WHERE: 'a' } }); // error: WHERE takes paths
netbox.count('dcim.device', { filters: { site: { OR: [{ WHERE: { serial: 'a' } }] } } }); // error: dcim.site has no field serial
netbox.count('dcim.device', { filters: { OR: [], AND: [], NOT: { name: 'a' }, WHERE: { 'site.nmae': 'a' } } }); // error: dcim.site has no field nmae
netbox.count('dcim.interface', { filters: { site__name: 'a' } }); // error: use device: { site: { name: ... } }

// Paths in fields and ordering.
expectTypeOf(await netbox.getOne('dcim.device', { fields: ['id', 'site.region.name', 'site.name', 'site.region', 'tags.slug', 'interfaces', 'interfaces.$count', 'rack.tags.slug', 'status.label'] })).toEqualTypeOf<{
  id: number;
  'site.region.name': string | null;
  'site.name': string;
  'site.region': number | null;
  'tags.slug': string[];
  interfaces: number[];
  'interfaces.$count': number;
  'rack.tags.slug': string[] | null;
  'status.label': string;
}>();
expectTypeOf(await netbox.getById('dcim.site', 1, { fields: ['region.$root.name', 'region.$path', 'name.$lower', 'devices.interfaces.mtu'] })).toEqualTypeOf<{ 'region.$root.name': string | null; 'region.$path': string[] | null; 'name.$lower': string; 'devices.interfaces.mtu': (number | null)[] }>();
expectTypeOf(await netbox.getOne('ipam.ipaddress', { fields: ['address.host', 'address.$network24', 'parent_prefix.vlan.vid', 'assigned_object.dcim.interface.name'] })).toEqualTypeOf<{
  'address.host': string;
  'address.$network24': string | null;
  'parent_prefix.vlan.vid': number | null;
  'assigned_object.dcim.interface.name': string | null;
}>();
expectTypeOf((await netbox.getOne('dcim.device', { fields: ['config_context.ntp.0', 'cf_owner'] }))['config_context.ntp.0']).toBeUnknown();
expectTypeOf(await netbox.getOne('dcim.site', { fields: ['tenant.name'], include: { devices: { fields: ['id', 'role.slug'], ordering: ['-interfaces.$count', 'name'], limit: 3 } } })).toEqualTypeOf<{ 'tenant.name': string | null; devices: { id: number; 'role.slug': string }[] }>();
netbox.getAll('dcim.device', { fields: ['interfaces.link_peers.device.name'], ordering: ['display', '-cf_owner', 'site.region.$path', 'config_context.rank', 'primary_ip'] });
netbox.getAll('ipam.ipaddress', { fields: ['assigned_object.name'], ordering: '-parent_prefix' });
netbox.changelogs({ fields: ['time.day'], ordering: '-user.username' });
netbox.getAll('dcim.device', { fields: ['name', 'site.regoin.name'] }); // error: dcim.site has no field regoin
netbox.getAll('dcim.device', { fields: tags }); // error: Type 'string' is not assignable
netbox.getAll('dcim.device', { fields: ['name.$count'] }); // error: name is not a list
netbox.getAll('dcim.device', { fields: ['position.$lower'] }); // error: position is not text
netbox.getAll('dcim.device', { fields: ['name.$network24'] }); // error: name is not an address
netbox.getAll('dcim.device', { fields: ['site.$root.name'] }); // error: dcim.site does not nest
netbox.getAll('dcim.device', { fields: ['name.day'] }); // error: name has no part day
netbox.getAll('ipam.ipaddress', { fields: ['assigned_object.dcim.site.name'] }); // error: does not lead to dcim.site
netbox.getAll('dcim.device', { ordering: ['name', '-site.nmae'] }); // error: dcim.site has no field nmae
netbox.getAll('dcim.device', { ordering: 'local_context_data' }); // error: holds several values
netbox.getAll('dcim.device', { ordering: text }); // error: Type 'string' is not assignable
netbox.getAll('dcim.site', { include: { devices: { fields: ['role.nmae'] } } }); // error: has no field nmae
netbox.getAll('dcim.site', { include: { devices: { ordering: 'tags.slug' } } }); // error: is a list
netbox.getAll('dcim.device', { include: { site: { limit: 1 } } }); // error: on a list

// The figures of groups.
const ports = await netbox.groupBy('dcim.interface', { by: ['device.site.name', 'tags.slug'], counts: { cabled: { cabled: true }, big: { WHERE: { mtu: { gt: 1500 } } } }, avg: ['mtu'], countDistinct: ['device'], list: ['name'], ordering: '-counts.cabled', limit: 10, offset: 0 });
expectTypeOf(ports.groups.map(({ key, counts, avg, countDistinct, list }) => ({ key, counts, avg, countDistinct, list }))).toEqualTypeOf<
  { key: { 'device.site.name': string; 'tags.slug': string | null }; counts: { cabled: number; big: number }; avg: { mtu: number | null }; countDistinct: { device: number }; list: { name: string[] } }[]
>();
netbox.groupBy('dcim.device', { by: ['serial.$lower'], sum: ['interfaces.$count'], min: ['created.day'], ordering: ['-sum.interfaces.$count', 'serial.$lower', 'count'] });
live.groupBy(text, { counts: { a: { b: 1 } }, ordering: text });
netbox.explain('dcim.interface', { by: ['tags.slug'], avg: ['mtu'], counts: { cabled: { cabled: true } } });
netbox.explain('dcim.device', { fields: ['site.name'], ordering: '-interfaces.$count' });
netbox.explain('dcim.device', { by: ['site.nmae'] }); // error: has no field nmae
netbox.groupBy('dcim.device', { avg: ['name'] }); // error: only numbers
netbox.groupBy('dcim.device', { by: ['custom_fields'] }); // error: holds several values
netbox.groupBy('dcim.device', { counts: { odd: { id__in: [1] } } }); // error: bare key
netbox.groupBy('dcim.device', { by: ['site'], ordering: '-sum.position' }); // error: not assignable

export function newest<T extends ObjectType, K extends FieldOf<T>>(type: T, filters: ConditionsOf<T>, fields: K[], by: OrderingOf<T>): Promise<Page<RowOf<T, K>>> {
  return netbox.getObjects(type, { filters, fields, ordering: `-${by}` });
}

export function withId<T extends ObjectType, K extends FieldOf<T>>(type: T, filters: ConditionsOf<T>, fields: K[]) {
  return netbox.getAll(type, { filters, fields: ['id', ...fields] });
}

expectTypeOf(await withId('dcim.site', { WHERE: { rack_count: { gt: 1 } } }, ['slug'])).toEqualTypeOf<{ id: number; slug: string }[]>();

export async function idsOf<T extends ObjectType>(type: T, filters: ConditionsOf<T>, by: OrderingOf<T>, descends: boolean): Promise<number[]> {
  return (await netbox.getAll(type, { filters, ordering: descends ? `-${by}` : by })).map((row) => row.id);
}

export async function cells<T extends ObjectType, K extends FieldOf<T>>(type: T, fields: K[], by: OrderingOf<T>): Promise<[number, ...unknown[]][]> {
  const { results } = await netbox.getObjects(type, { fields: ['id', ...fields], ordering: [`-${by}`] });
  return results.map((row) => [row.id, ...fields.map((field) => row[field])]);
}

export const idOf = <T extends ObjectType>(row: ObjectOf<T>): number => row.id;
export const unasked = async <T extends ObjectType, K extends FieldOf<T>>(type: T, fields: K[]) => (await netbox.getOne(type, { fields })).id; // error: does not exist

// Capacity.
declare function first<Item>(list: { results: Item[] }): Item;
const full = first(await netbox.utilization('ipam.prefix', { minPercent: 80, ordering: '-free', offset: 5, fields: ['vlan.vid', 'is_pool'] }));
expectTypeOf(full['vlan.vid']).toEqualTypeOf<number | null>();
expectTypeOf(full.is_pool).toEqualTypeOf<boolean>();
full.description; // error: does not exist
netbox.utilization('ipam.prefix', { fields: ['vlan.vdi'] }); // error: no field vdi
netbox.utilization('ipam.prefix', { ordering: 'prefix' }); // error: not assignable
netbox.getRelated('ipam.prefix', 1, 'available-prefixes', { prefixLength: 28, limit: 4 });
netbox.count('dcim.device', { filters: { created__gte: '-1d', WHERE: { last_updated: { gt: '-2h' } } } });
export const latest = <T extends ObjectType>(type: T) => netbox.getObjects(type, { ordering: '-id' });

// Paths through a generic function are checked where it is called.
export function table<T extends ObjectType, K extends string, O extends string>(type: T, fields: FieldsOption<T, K>, ordering: OrderingOption<T, O>) {
  return netbox.getAll(type, { fields, ordering });
}

expectTypeOf(await table('dcim.device', ['id', 'site.name'], '-site.region.name')).toEqualTypeOf<{ id: number; 'site.name': string }[]>();
table('dcim.device', ['site.nmae'], 'id'); // error: no field nmae
table('dcim.device', ['id'], ['-site.nmae']); // error: no field nmae
expectTypeOf((await netbox.getById('core.job', 1, { brief: true })).url).toEqualTypeOf<string>();
