import { connect } from 'netbox-ts/live';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { whereTrials } from '../../joins/where-trials.js';
import { live } from '../netbox.js';
import { Scratch } from '../scratch.js';

const scratch = new Scratch();
const { name: own } = scratch;
const custom = own.replace('-', '_');
const netbox = await connect({ url: live.url, token: live.token, onWarning() {} });
const named = (name, more = {}) => ({ name: `${own}-${name}`, slug: `${own}-${name}`, ...more });
const made = {};

beforeAll(async () => {
  for (const [name, parent] of [['world'], ['usa', 'world'], ['ny', 'usa']])
    made[name] = await scratch.add('dcim/regions', named(name, { parent: made[parent]?.id }));
  for (const type of ['json', 'datetime', 'select']) {
    const set =
      type === 'select' &&
      (await scratch.add('extras/custom-field-choice-sets', {
        name: own,
        extra_choices: [
          ['a', 'A'],
          ['b', 'B'],
        ],
      }));
    await scratch.add('extras/custom-fields', {
      name: `${custom}_${type}`,
      type,
      object_types: ['dcim.site'],
      ...(set && { choice_set: set.id }),
    });
  }
  const values = {
    world: [{ rack: { row: 'A' } }, '2024-03-01T09:00:00+01:00', 'a'],
    usa: [{ rack: [1, 2] }, '2024-03-01T09:00:00Z', 'b'],
    ny: [],
  };
  await scratch.addAll(
    'dcim/sites',
    Object.entries(values).map(([name, [json = null, datetime = null, select = null]]) =>
      named(name, {
        region: made[name].id,
        custom_fields: { [`${custom}_json`]: json, [`${custom}_datetime`]: datetime, [`${custom}_select`]: select },
      }),
    ),
  );
});
afterAll(() => scratch.remove());

test.each(['dcim.device', 'ipam.iprange'])('every field of %s is judged as whole rows show it', async (type) => {
  const rows = await netbox.getAll(type);
  const trials = whereTrials((await netbox.describe(type)).fields, rows);
  expect(trials.length).toBeGreaterThan(15);
  for (const { WHERE, ids } of trials) {
    const found = await netbox.getAll(type, { filters: { id: rows.map(({ id }) => id), WHERE }, fields: ['id'] });
    expect({ WHERE, ids: found.map(({ id }) => id) }).toEqual({ WHERE, ids });
  }
});

test.each([
  [{ WHERE: { [`cf_${custom}_json.rack.row`]: 'A' } }, ['world']],
  [{ WHERE: { [`cf_${custom}_json.rack`]: { gt: 1 } } }, ['usa']],
  [{ WHERE: { [`cf_${custom}_datetime`]: '2024-03-01T08:00:00Z' } }, ['world']],
  [{ WHERE: { [`cf_${custom}_select`]: { not: 'a' } } }, ['ny', 'usa']],
  [{ WHERE: { name: { path: 'region.name' }, 'region.parent': { isNull: false } } }, ['ny', 'usa']],
  [{ NOT: { WHERE: { 'region.parent.name': `${own}-usa` } } }, ['usa', 'world']],
  [{ region: { WHERE: { name: `${own}-usa` } } }, ['ny', 'usa']],
  [{ region: { WHERE: { name: { not: `${own}-usa` } } } }, ['world']],
  [{ region: { WHERE: { parent: null } } }, ['world']],
])('%j', async (conditions, names) => {
  const filters = { name__isw: own, ...conditions };
  const page = await netbox.getObjects('dcim.site', { filters, fields: ['name'], ordering: 'name', offset: 1 });
  expect((await netbox.getAll('dcim.site', { filters })).map(({ name }) => name.slice(own.length + 1)).sort()).toEqual(
    names,
  );
  expect([page.count, page.results]).toEqual([
    names.length,
    names.slice(1).map((name) => ({ name: `${own}-${name}` })),
  ]);
});
