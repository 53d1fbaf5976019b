// A line that ends in `// error: words` must fail with those words, and no other may fail.
import { connect } from 'netbox-ts/live';
import { type ConditionsOf, createClient, type FieldOf, type FiltersOf, filterSchema, type NautobotStatus, type ObjectOf, type Objects, type ObjectType, type RowOf } from 'netbox-ts/nautobot';
import { createTestClient } from 'netbox-ts/testing';
import { expectTypeOf } from 'vitest';

const nautobot = createClient();
declare const uuid: string;

// Rows
const device = await nautobot.getById('dcim.device', uuid);
expectTypeOf(device).toEqualTypeOf<Objects.Device>();
expectTypeOf(device.id).toEqualTypeOf<string>();
expectTypeOf(device.location.object_type).toEqualTypeOf<'dcim.location'>();
expectTypeOf(device.face?.value).toEqualTypeOf<'front' | 'rear' | undefined>();
expectTypeOf(device.clusters).toEqualTypeOf<Objects.ClusterRef[]>();
device.location.name; // error: 'name' does not exist
device.config_context; // error: 'config_context' does not exist
(await nautobot.getById('dcim.device', uuid, { include: { location: true } })).computed_fields; // error: does not exist
(await nautobot.getById('dcim.device', uuid, { omit: ['comments'] })).relationships; // error: does not exist
const chosen = await nautobot.getOne('dcim.device', { fields: ['name', 'computed_fields', 'config_context'] });
expectTypeOf(chosen).toEqualTypeOf<RowOf<'dcim.device', 'name' | 'computed_fields' | 'config_context'>>();
expectTypeOf(chosen.computed_fields.shout).toEqualTypeOf<string | undefined>();
const port = await nautobot.getOne('dcim.interfaces', { fields: ['type'], include: { device: { fields: ['config_context'] }, ip_addresses: { fields: ['address'] } } });
expectTypeOf(port.ip_addresses).toEqualTypeOf<{ address: string }[]>();
expectTypeOf(port.type.label).toEqualTypeOf<string>();
port.device?.config_context.ntp;
const cable = await nautobot.getOne('dcim.cable', { include: { termination_a: { 'dcim.interface': { fields: ['mtu'] } } } });
if (cable.termination_a_type === 'dcim.interface') expectTypeOf(cable.termination_a?.mtu).toEqualTypeOf<number | null | undefined>();
nautobot.getAll('dcim.device', { fields: ['site'] }); // error: dcim.device has no field site
nautobot.getAll('dcim.site'); // error: "dcim.site"
export const all = <T extends ObjectType>(type: T, filters: FiltersOf<T>): Promise<ObjectOf<T>[]> => nautobot.getAll(type, { filters });
export const one = <T extends ObjectType>(type: T, id: string, fields: FieldOf<T>[]) => nautobot.getById(type, id, { fields });

// Ids
nautobot.getById('dcim.device', 1); // error: 'string'
expectTypeOf((await nautobot.getById('contenttypes.contenttype', 1)).id).toEqualTypeOf<number>();
expectTypeOf((await nautobot.changelogs({ objectType: 'dcim.device', objectId: [uuid], fields: ['changed_object_id'] })).results).toEqualTypeOf<{ changed_object_id: string }[]>();
nautobot.changelogs({ objectType: 'dcim.device', objectId: 1 }); // error: not assignable
expectTypeOf((await nautobot.utilization('dcim.rack')).results[0]?.id).toEqualTypeOf<string | undefined>();
expectTypeOf((await nautobot.getRelated('dcim.interface', uuid, 'trace')).results[0]?.near[0]?.id).toEqualTypeOf<string | undefined>();
nautobot.getRelated('dcim.interface', 1, 'trace'); // error: 'string'
const loose = await connect();
loose.getById('dcim.device', uuid);
loose.getById('dcim.device', 1, { brief: true });
loose.getRelated('dcim.interface', uuid, 'trace');
loose.changelogs({ objectType: 'dcim.device', objectId: [uuid] });

// What Nautobot cannot offer
nautobot.getAll('dcim.device', { brief: true }); // error: 'false'
nautobot.search('a', { brief: true }); // error: 'false'
createClient({ branch: 'td5smq0f' }); // error: not assignable
nautobot.count('dcim.frontport', { filters: { type: '8p8c' } });
nautobot.utilization('dcim.rack', { measure: 'power' }); // error: not assignable
nautobot.utilization('ipam.vlangroup'); // error: not assignable
nautobot.getRelated('extras.jobresult', uuid, 'cancel'); // error: "logs"
expectTypeOf(await nautobot.status()).toEqualTypeOf<NautobotStatus>();
const { results: found } = await nautobot.search('a', { fields: ['display'] });
expectTypeOf(found['dcim.location'].results).toEqualTypeOf<{ display: string }[]>();

// Filters
nautobot.count('dcim.device', { filters: { location: ['AMS1', uuid], name__re: '^a', tenant__isnull: true, face: 'front' } });
nautobot.count('dcim.device', { filters: { location: { name: 'AMS1' }, OR: [{ tenant: 'null' }, { interfaces: { none: { tagged_vlans: { some: { vid: 10 } } } } }] } });
nautobot.count('dcim.interface', { filters: { untagged_vlan: [10, uuid] } });
nautobot.count('dcim.device', { filters: { cf_owner__ic: 'ops', cr_serves__destination: [uuid], rel_serves: { some: { vid: 10 } } } });
nautobot.getAll('dcim.device', { include: { rel_serves: true } });
nautobot.groupBy('dcim.device', { by: ['status.name', 'face', 'cf_owner', 'rel_handoff.cid'] });
declare const conditions: ConditionsOf<'dcim.device'>;
nautobot.count('dcim.device', { filters: conditions });
nautobot.count('dcim.device', { filters: filterSchema('dcim.device').parse({}) });
nautobot.count('dcim.device', { filters: { tenant: 5 } }); // error: not assignable
nautobot.count('dcim.device', { filters: { nmae: 'a' } }); // error: has no filter nmae, and Nautobot would reject it
nautobot.count('dcim.device', { filters: { location_id: uuid } }); // error: has no filter location_id
nautobot.count('dcim.device', { filters: { name__regex: 'a' } }); // error: Nautobot rejects name__regex: use name__re
nautobot.count('dcim.device', { filters: { tenant__empty: true } }); // error: use tenant__isnull
nautobot.count('dcim.device', { filters: { name__in: ['a'] } }); // error: use the bare key with a list
nautobot.count('dcim.device', { filters: { tenant__name: 'a' } }); // error: use tenant: { name: ... }
nautobot.count('dcim.device', { filters: { tenant__name__n: 'a' } }); // error: NOT: { tenant: { ... } }
nautobot.count('dcim.device', { filters: { created: null } }); // error: the __isnull lookup
nautobot.count('dcim.device', { filters: { created: '2024-01-01' } }); // error: Nautobot reads a day

// The test client
createTestClient(createClient, { rows: { 'dcim.device': [{ id: uuid, config_context: {} }] } }).getById('dcim.device', uuid);
createTestClient(createClient, { rows: { 'dcim.device': [{ id: 1 }] } }); // error: not assignable

// WHERE and paths
nautobot.count('dcim.device', { filters: { WHERE: { 'interfaces.$count': { gt: 48 }, 'config_context.ntp': { isNull: true }, tenant: { not: { path: 'location.tenant' } }, location: uuid, 'location.latitude': { gt: 50 }, 'rel_handoff.cid': 'a' } } });
expectTypeOf(await nautobot.getOne('dcim.device', { fields: ['status.name', 'location.parent', 'location.$path'] })).toEqualTypeOf<{ 'status.name': string; 'location.parent': string | null; 'location.$path': string[] }>();
nautobot.getAll('dcim.device', { ordering: ['location.name', '-interfaces.$count'] });
nautobot.count('dcim.device', { filters: { WHERE: { status: 'Active' } } }); // error: use a path such as status.name
nautobot.count('dcim.device', { filters: { WHERE: { 'location.nmae': 'a' } } }); // error: dcim.location has no field nmae
