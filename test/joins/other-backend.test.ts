// The engine on a back end that is not NetBox: its ids are text, new ones do not rise, and none can be bounded.
import fc from 'fast-check';
import { createClient } from 'netbox-ts';
import { expect, test } from 'vitest';
import { remakes } from '../../packages/client/src/backends/common/remake.js';
import { methodsOf } from '../../packages/client/src/methods/client.js';
import { DEFAULT_LIMITS } from '../../packages/client/src/query/limits.js';
import { rowsMatching, sortedBy } from './table-server.js';
import { conditions, meaning } from './trees.js';

const { typed } = remakes.get(createClient({ url: 'http://netbox.test', token: 't' }));
const idFor = (at) => `${'qzakmf'[at % 6]}-${(at * 7919) % 1000}x`;
const rowsOf = (length, more = (_at) => ({})) =>
  Array.from({ length }, (_, at) => ({ id: idFor(at), name: `${'abc'[at % 3]}${'xy'[at % 2]}`, ...more(at) }));
const sites = rowsOf(25);
const devices = rowsOf(70, (at) => ({ site: { id: sites[(at * at) % 23].id } }));
const TABLES = { 'dcim.site': sites, 'dcim.device': devices };
const idsOf = (rows) => rows.map(({ id }) => id);

function engineOn(tables, afterRead = (_query) => {}) {
  function read(query) {
    const pairs = query.terms.flatMap(({ rule, values }) => values.map((value) => [rule.key, value]));
    expect(pairs.filter(([key]) => /^id__[gl]/.test(key))).toEqual([]);
    const rows = sortedBy(rowsMatching(tables[query.type.label], new URLSearchParams(pairs)), [
      ...query.ordering,
      'id',
    ]);
    afterRead(query);
    return rows;
  }
  return methodsOf({
    typed,
    served: async (name) => ({ type: typed.type(name), warnings: [] }),
    abilities: { compareIds: (a, b) => (a < b ? -1 : Number(a > b)), takesWrites: true },
    source: () => ({
      async page(query, { limit = 50, offset = 0 }) {
        const rows = read(query);
        return { count: rows.length, rows: rows.slice(offset, offset + limit) };
      },
      async *rows(queries) {
        for (const rows of queries.map(read)) yield { rows, expected: rows.length };
      },
      room: () => 150,
    }),
    secrets: {},
    tidy: (row) => row,
    limits: DEFAULT_LIMITS,
    onWarning() {},
  });
}

const leaves = [{ name__ic: 'a' }, { name__ic: 'x' }, { name__nic: 'b' }];
const world = {
  shapes: {
    'dcim.site': {
      leaves,
      relations: {
        devices: {
          far: 'dcim.device',
          toMany: true,
          linked: (id) => idsOf(devices.filter(({ site }) => site.id === id)),
        },
      },
    },
    'dcim.device': {
      leaves,
      relations: { site: { far: 'dcim.site', linked: (id) => [devices.find((row) => row.id === id).site.id] } },
    },
  },
  read: async (type, filters) => idsOf(rowsMatching(TABLES[type], new URLSearchParams(filters))),
};

test.each(Object.keys(TABLES))('random conditions on %s mean their set arithmetic', (type) =>
  fc.assert(
    fc.asyncProperty(conditions(world, type, 3), fc.constantFrom('id', '-id', 'name'), async (filters, ordering) => {
      const engine = engineOn(TABLES);
      const ids = await meaning(world, type, filters);
      const truth = idsOf(
        sortedBy(
          TABLES[type].filter(({ id }) => ids.includes(id)),
          [ordering, 'id'],
        ),
      );
      const read = { filters, ordering, fields: ['id', 'name'] };
      const streamed = [];
      for await (const { id } of engine.iterate(type, read)) streamed.push(id);
      const page = await engine.getObjects(type, { ...read, limit: 4, offset: 2 });
      expect([
        idsOf(await engine.getAll(type, read)),
        streamed,
        idsOf(page.results),
        await engine.count(type, { filters }),
      ]).toEqual([truth, truth, truth.slice(2, 6), truth.length]);
    }),
    { seed: 22, numRuns: 100 },
  ),
);

test('includes and groups follow such ids', async () => {
  const engine = engineOn(TABLES);
  const siteOf = (device) => sites.find(({ id }) => id === device.site.id);
  const rows = await engine.getAll('dcim.device', { fields: ['id'], include: { site: { fields: ['name'] } } });
  expect(rows).toEqual(
    sortedBy(devices, ['id']).map((device) => ({ id: device.id, site: { name: siteOf(device).name } })),
  );
  const { groups } = await engine.groupBy('dcim.device', { by: ['site.name'] });
  expect(groups.find(({ key }) => key['site.name'] === 'ax').count).toBe(
    devices.filter((device) => siteOf(device).name === 'ax').length,
  );
});

test('a row that is added after a negation was read stays out, though its id is the lowest', async () => {
  const tables = { ...TABLES, 'dcim.site': [...sites] };
  const engine = engineOn(
    tables,
    ({ terms }) => terms.length === 2 && tables['dcim.site'].push({ id: '0', name: 'ax' }),
  );
  const rows = await engine.getAll('dcim.site', { filters: { NOT: { name__ic: 'a', name__nic: 'y' } } });
  expect([tables['dcim.site'].length, rows]).toEqual([
    sites.length + 1,
    sortedBy(
      sites.filter(({ name }) => name !== 'ax'),
      ['id'],
    ),
  ]);
});
