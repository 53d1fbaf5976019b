// Compiled by types.test.ts. A line that ends in `// error: words` must fail with those words, and no other may fail.
import { createClient, type FiltersOf, filterSchema, type ObjectOf, type ObjectType, type Page } from 'netbox-ts';
import type { LiveClient } from 'netbox-ts/live';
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
netbox.getObjects('dcim.device', { filters: { tenant_id: null } }); // error: use 'null' for unassigned, or leave the key out
netbox.getObjects('dcim.device', { filters: { tenant: null } }); // error: use 'null' for unassigned
netbox.getObjects('dcim.device', { filters: { tenant_id: nullable } }); // error: null would drop tenant_id
netbox.getObjects('dcim.device', { filters: { name__contains: 'a' } }); // error: use name__ic
netbox.getObjects('dcim.device', { filters: { site__name: 'a' } }); // error: site_id
netbox.getObjects('ipam.ipaddress', { filters: { device__site__name: 'a' } }); // error: device_id
netbox.getObjects('dcim.device', { filters: { staus: 'active' } }); // error: "status"
netbox.getObjects('dcim.device', { filters: { name: undefined } }); // error: undefined would drop name
netbox.getObjects('dcim.device', { filters: { name: maybe } }); // error: undefined would drop name
netbox.getObjects('ipam.prefix', { filters: { mask_length__gt: 24 } }); // error: mask_length__gte
netbox.getObjects('dcim.device', { filters: { tenant_id__empty: true } }); // error: 'null'
netbox.getObjects('dcim.device', { filters: { face__in: ['front'] } }); // error: one value in each read
netbox.getObjects('dcim.device', { filters: { tag__in: ['a', 'b'] } }); // error: means all of them
netbox.getObjects('dcim.device', { filters: { site__id: 1 } }); // error: use site_id
netbox.getObjects('dcim.moduletype', { filters: { attr_ports: 8 } }); // error: filters by attribute
netbox.getAll('dcim.device', { filters: { id__in: [1] } }); // error: bare key
netbox.iterate('dcim.device', { filters: { id__in: [1] } }); // error: bare key
netbox.getOne('dcim.device', { filters: { id__in: [1] } }); // error: bare key
netbox.count('dcim.device', { filters: { id__in: [1] } }); // error: bare key
netbox.changelogs({ filters: { time__gt: text } }); // error: time_after

// The same from a variable, a spread and one branch of a ternary.
const misspelt = { name: 'a', id__in: [1, 2] };
const dropped = { name: 'a', tenant_id: null };
netbox.getObjects('dcim.device', { filters: misspelt }); // error: bare key
netbox.getObjects('dcim.device', { filters: dropped }); // error: 'null' for unassigned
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
netbox.getObjects('ipam.prefix', { filters: { scope_type__n: 'dcim.site' } }); // error: ignores the suffix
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
