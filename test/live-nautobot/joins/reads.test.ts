import { afterAll, expect, test } from 'vitest';
import { client } from '../client.js';
import { raw } from '../nautobot.js';
import { Scratch } from '../scratch.js';
import { idsOf } from './rows.js';

const scratch = new Scratch();
afterAll(() => scratch.remove());

const routes = [];
const auto = await client({ onRoute: ({ route }) => routes.push(route) });
const rest = await client({ route: 'rest' });

async function expectSameRows(type, options) {
  routes.length = 0;
  const rows = await auto.getAll(type, { ...options, pageSize: 2 });
  expect(routes.at(-1)).toBe('graphql');
  expect(rows).toEqual(await rest.getAll(type, options));
  return rows;
}

test('odd text, decimals and large numbers come by GraphQL as they do by REST', async () => {
  const ODD = [
    { description: 'Zoë "q" \\ <b>&amp;</b> %20 +, 😀 \u2028\ttab', latitude: '0.000001', asn: 4_294_967_295 },
    { description: 'null', latitude: '-89.999999', longitude: '0', comments: 'a\r\nb' },
    { description: '', longitude: '100', asn: 1 },
    {},
  ];
  const common = { location_type: { name: 'Region' }, status: { name: 'Active' }, facility: `${scratch.name} ,&"é` };
  await scratch.addAll(
    'dcim/locations',
    ODD.map((row, at) => ({ ...common, ...row, name: `${scratch.name}-${at}` })),
  );
  const fields = ['description', 'comments', 'latitude', 'longitude', 'asn', 'created', 'parent', 'custom_fields'];
  const rows = await expectSameRows('dcim.location', { filters: { facility: common.facility }, fields });
  expect(rows).toHaveLength(ODD.length);
});

test.each([{ cf_audited: false }, { cf_watts__gt: 100 }, { cf_owner__ie: 'ops' }])(
  'the filter %j finds the same rows by GraphQL',
  async (filters) => {
    await expectSameRows('dcim.device', { filters, fields: ['name', 'custom_fields', 'face'] });
  },
);

test('a filter by zero, which GraphQL would drop, goes by REST', async () => {
  expect(await auto.getAll('dcim.interface', { filters: { mtu: 0 }, fields: ['id'] })).toEqual([]);
});

test.each([
  ['auto', undefined],
  ['rest', undefined],
  ['rest', '-name'],
])('by the route %s and sorted by %s, each lasting row comes once while rows come and go', async (route, ordering) => {
  const prefix = `${scratch.name}-${route}-${ordering}`;
  let made = 0;
  const add = (length) =>
    scratch.addAll(
      'dcim/manufacturers',
      Array.from({ length }, () => ({ name: `${prefix}-${made++}` })),
    );
  const all = idsOf(await add(12));
  const doomed = all.toSorted().slice(0, 3);
  const lasting = all.filter((id) => !doomed.includes(id));
  const nautobot = await client({
    route,
    async fetch(url, init) {
      const answer = await fetch(url, init);
      const id = /manufacturers|graphql/.test(`${url}`) && doomed.pop();
      if (id) await Promise.all([scratch.delete('dcim/manufacturers', id), add(1)]);
      return answer;
    },
  });
  const ids = [];
  const options = { filters: { name__isw: prefix }, fields: ['id', 'name'], ordering, pageSize: 4 };
  for await (const { id } of nautobot.iterate('dcim.manufacturer', options)) ids.push(id);
  expect([doomed, new Set(ids).size]).toEqual([[], ids.length]);
  expect(ids).toEqual(expect.arrayContaining(lasting));
});

test('a row that is deleted between two steps of a join does not fail it', async () => {
  const [kept, doomed] = await scratch.addAll(
    'dcim/manufacturers',
    ['a', 'b'].map((end) => ({ name: `${scratch.name}-join-${end}` })),
  );
  const platform = await scratch.add('dcim/platforms', { name: scratch.name, manufacturer: kept.id });
  const nautobot = await client({
    async fetch(url, init) {
      if (`${url}`.includes('/platforms/')) await raw(`dcim/manufacturers/${doomed.id}/`, { method: 'DELETE' });
      return fetch(url, init);
    },
  });
  const filters = { manufacturer: { name__isw: `${scratch.name}-join` } };
  expect(await nautobot.getAll('dcim.platform', { filters, fields: ['id'] })).toEqual([{ id: platform.id }]);
});
