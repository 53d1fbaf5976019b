import { createModel, type TypeModel } from '@netbox-ts/catalog';
import { MAPPED_TYPES } from '@netbox-ts/catalog/graphql-rows';
import { expect, test } from 'vitest';
import { catalog } from '../../../../../../generated/v4.3/catalog.js';
import { checkQuery, type QueryOptions } from '../../../query/check.js';
import { Scope } from '../../../query/scope.js';
import { SECRET_HOLDERS } from '../secrets.js';
import { type Candidate, type Circumstances, planRoute, reasonToStay } from './plan.js';

const model = createModel(catalog);
const usual: Circumstances = { version: '4.3.3', pageSize: 1000, streams: false };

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
  ['dcim.region', {}, {}, /dcim.region/],
  ['dcim.device', { fields: undefined }, {}, /name its fields/],
  ['dcim.device', { fields: ['name', 'config_context'] }, {}, /field config_context/],
  ['ipam.ipaddress', { fields: ['assigned_object_id'] }, {}, /field assigned_object_id/],
  ['dcim.device', { ordering: 'name' }, {}, /cannot sort/],
  ['dcim.device', { ordering: '-id' }, {}, /cannot sort/],
  ['dcim.device', { filters: { role_id: 1 } }, {}, /filter role_id/],
  ['dcim.device', { filters: { tenant_id: 'null' } }, {}, /filter tenant_id/],
  ['dcim.device', { filters: { site_id__n: 1 } }, {}, /filter site_id__n/],
  ['dcim.device', { filters: { id__gt: 1 } }, {}, /filter id__gt/],
  ['dcim.device', { filters: { status: ['active', 'planned'] } }, {}, /filter status/],
  ['dcim.device', { filters: { id: [1, 2] } }, {}, /list of ids/],
  ['dcim.device', { unchecked: { own: 1 } }, {}, /filter own/],
])('%s with %j under %j goes by REST', (label, options, circumstances, reason) => {
  expect(planRoute(partsOf(label, options), { ...usual, ...circumstances })).toMatch(reason);
});

test.each([{ name__isw: 'sw' }, { tag: 'gold' }, { last_updated__gte: '-1d' }])('%j may go by GraphQL', (filters) => {
  expect(planRoute(partsOf('dcim.device', { filters }), { ...usual, version: '5.0.0' })).toHaveProperty('mapping');
});

test('only a read that is likely to be large opens with a short page', () => {
  const opening = (label: string, options: QueryOptions) => planRoute(partsOf(label, options), usual);
  expect(opening('dcim.interface', {})).toMatchObject({ shortOpening: 100 });
  expect(opening('dcim.interface', { filters: { device_id: 1 } })).toMatchObject({ shortOpening: undefined });
  expect(opening('dcim.device', { filters: { site_id: [1, 2] } })).toMatchObject({ shortOpening: undefined });
});

test('the first page decides whether GraphQL is cheaper', () => {
  const parts = partsOf('dcim.device', { fields: ['rack', 'created'] });
  const reason = (count: number, racks: number, created = '2024-01-01T00:00:00Z'): string | undefined => {
    const rows = Array.from({ length: 1000 }, (_, id) => ({ id, rack: { id: id % racks }, created }));
    return reasonToStay(parts, planRoute(parts, usual) as Candidate, { rows, count }, usual);
  };
  expect(reason(5000, 50)).toBeUndefined();
  expect(reason(2000, 50)).toMatch(/small/);
  expect(reason(5000, 900)).toMatch(/their own rack/);
  expect(reason(5000, 50, '2024-01-01T01:00:00+01:00')).toBeUndefined();
});

test('no type that holds a secret is read by GraphQL', () => {
  expect(SECRET_HOLDERS.filter(({ label }) => MAPPED_TYPES.includes(label))).toEqual([]);
});
