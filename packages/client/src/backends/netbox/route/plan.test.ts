import { createModel, type TypeModel } from '@netbox-ts/catalog';
import { rootListOf } from '@netbox-ts/catalog/graphql-rows';
import { expect, test } from 'vitest';
import { catalog } from '../../../../../../generated/v4.3/catalog.js';
import { checkQuery, type QueryOptions } from '../../../query/check.js';
import { Scope } from '../../../query/scope.js';
import { SECRET_HOLDERS } from '../secrets.js';
import { type Candidate, type Circumstances, planRoute, reasonToStay } from './plan.js';

const model = createModel(catalog);
const usual: Circumstances = { pageSize: 1000, streams: false };

function partsOf(label: string, options: QueryOptions) {
  const scope = new Scope();
  const query = checkQuery(model.type(label) as TypeModel, { fields: ['id'], ...options }, scope);
  expect(scope.issues).toEqual([]);
  return [query];
}

test.each<[string, QueryOptions, Partial<Circumstances>, RegExp]>([
  ['dcim.device', { filters: { name__ic: ['a', 'b'] } }, {}, /filter name__ic/],
  ['dcim.device', { filters: { name__isw: 'é' } }, {}, /filter name__isw/],
  ['dcim.device', { filters: { created__gte: '2024-01-01' } }, {}, /filter created__gte/],
  ['dcim.device', { filters: { tag: ['a', 'b'] } }, {}, /filter tag/],
  ['dcim.device', {}, { pageSize: 200 }, /small pages/],
  ['dcim.device', { fields: undefined }, {}, /name its fields/],
  ['dcim.device', { fields: ['name', 'config_context'] }, {}, /field config_context/],
  ['ipam.ipaddress', { fields: ['assigned_object_id'] }, {}, /field assigned_object_id/],
  ['dcim.device', { ordering: 'site' }, {}, /cannot sort/],
  ['dcim.device', { filters: { id__gt: 1 } }, {}, /filter id__gt/],
  ['dcim.device', { filters: { id: [1, 2] } }, {}, /small/],
  ['dcim.device', { filters: { id: Array.from({ length: 2000 }, (_, at) => at + 1) } }, {}, /list of ids/],
  ['dcim.device', { unchecked: { own: 1 } }, {}, /filter own/],
])('%s with %j under %j goes by REST', (label, options, circumstances, reason) => {
  expect(planRoute(partsOf(label, options), { ...usual, ...circumstances })).toMatch(reason);
});

test.each([
  { name__isw: 'sw' },
  { tag: 'gold' },
  { last_updated__gte: '-1d' },
  { role_id: 1 },
  { tenant_id: 'null' },
  { site_id__n: 1 },
  { status: ['active', 'planned'] },
])('%j may go by GraphQL', (filters) => {
  expect(planRoute(partsOf('dcim.device', { filters }), usual)).toHaveProperty('mapping');
});

test('a read that is likely to be large opens with a shorter page', () => {
  const opening = (label: string, options: QueryOptions) => planRoute(partsOf(label, options), usual);
  expect(opening('dcim.interface', {})).toMatchObject({ opening: 100 });
  expect(opening('dcim.device', { filters: { site_id: [1, 2] } })).toMatchObject({ opening: 250 });
});

test('the first page decides whether GraphQL is cheaper', () => {
  const parts = partsOf('dcim.device', { fields: ['rack', 'created'] });
  const reason = (count: number, racks: number, created = '2024-01-01T00:00:00Z'): string | undefined => {
    const rows = Array.from({ length: 1000 }, (_, id) => ({ id, rack: { id: id % racks }, created }));
    return reasonToStay(parts, planRoute(parts, usual) as Candidate, { rows, count }, usual);
  };
  expect(reason(5000, 50)).toBeUndefined();
  expect(reason(2000, 50)).toMatch(/small/);
  expect(reason(5000, 990)).toMatch(/their own rack/);
  expect(reason(5000, 50, '2024-01-01T01:00:00+01:00')).toBeUndefined();
});

test('no type that holds a secret is read by GraphQL', () => {
  for (const { label } of SECRET_HOLDERS.filter((each) => model.type(each.label)))
    expect(planRoute(partsOf(label, {}), usual)).toBeTypeOf('string');
});

test.each([
  ['netbox_dns.zone', 'dns_zone_list'],
  ['netbox_dns.record', 'dns_record_list'],
  ['netbox_dns.site', undefined],
  ['dcim.site', 'site_list'],
  ['dcim.region', undefined],
])('the list of %s is %s', (label, expected) => {
  const lists = [
    ['site_list', 'SiteType'],
    ['dns_zone_list', 'NetBoxDNSZoneType'],
    ['dns_record_list', 'NetBoxDNSRecordType'],
    ['other_region_list', 'OtherRegionType'],
  ].map(([list, object]) => ({ list, object, input: '' }));
  const type = { label, endpoint: label.startsWith('dcim') ? 'dcim/x' : 'plugins/x', model };
  expect(rootListOf(type, lists)?.list).toBe(expected);
});
