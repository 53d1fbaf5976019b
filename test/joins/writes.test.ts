import fc from 'fast-check';
import { createClient } from 'netbox-ts';
import { describe, expect, test } from 'vitest';
import { rowsMatching, tableServer } from './table-server.js';
import { conditions, meaning } from './trees.js';

const PATHS = { 'dcim.site': 'dcim/sites', 'dcim.device': 'dcim/devices', 'dcim.interface': 'dcim/interfaces' };
const PARENTS = { 'dcim.device': ['site', 'dcim.site'], 'dcim.interface': ['device', 'dcim.device'] };
const NAMES = ['ax', 'ay', 'bx', 'by'];
const idsOf = (rows) => rows.map(({ id }) => id);

/** Sites, devices and interfaces that can be added and deleted. It keeps every state that it has been in. */
class Inventory {
  states = [Object.fromEntries(Object.keys(PATHS).map((type) => [type, []]))];
  #lastId = 0;

  constructor(counts = [4, 8, 14]) {
    for (const [at, type] of Object.keys(PATHS).entries())
      for (let made = 0; made < counts[at]; made++) this.add(type, made * 7 + at, made * 3);
    this.states = [this.now];
  }

  get now() {
    return this.states.at(-1);
  }

  add(type, name, parent) {
    const [field, far] = PARENTS[type] ?? [];
    const row = { id: ++this.#lastId, name: NAMES[name % NAMES.length] };
    if (field) row[field] = { id: this.now[far][parent % this.now[far].length]?.id };
    if (!field || row[field].id) this.states.push({ ...this.now, [type]: [...this.now[type], row] });
  }

  delete(type, id) {
    const state = { ...this.now, [type]: this.now[type].filter((row) => row.id !== id) };
    for (const [child, [field, far]] of Object.entries(PARENTS))
      state[child] = state[child].filter((row) => idsOf(state[far]).includes(row[field].id));
    this.states.push(state);
  }

  write({ type, isAdd, name, which }) {
    if (isAdd) this.add(type, name, which);
    else this.delete(type, this.now[type][which % this.now[type].length]?.id);
  }

  /** A client of a server that rejects the id of a missing row, as NetBox does, and calls `after` each request. */
  client(after, mostRows = 1000) {
    let requests = 0;
    const fetch = async (input) => {
      const { now } = this;
      const { searchParams } = new URL(String(input));
      const [missing] = Object.values(PARENTS).filter(([field, far]) =>
        searchParams.getAll(`${field}_id`).some((id) => !idsOf(now[far]).includes(Number(id))),
      );
      const tables = Object.fromEntries(Object.entries(PATHS).map(([type, path]) => [path, now[type]]));
      const answer = missing
        ? Response.json({ [`${missing[0]}_id`]: ['Select a valid choice.'] }, { status: 400 })
        : tableServer(tables, mostRows)(input);
      after(requests++);
      return answer;
    };
    return createClient({ url: 'http://netbox.test', token: 't', schema: 'bundled', route: 'rest', fetch });
  }
}

function worldOf(state) {
  const up = (type, field, far) => ({ far, linked: (id) => [state[type].find((row) => row.id === id)[field].id] });
  const down = (far, field) => ({
    far,
    toMany: true,
    linked: (id) => idsOf(state[far].filter((row) => row[field].id === id)),
  });
  const leaves = [{ name__ic: 'a' }, { name__ic: 'x' }, { name__nic: 'y' }, { id__gt: 6 }];
  return {
    shapes: {
      'dcim.site': { leaves, relations: { devices: down('dcim.device', 'site') } },
      'dcim.device': {
        leaves,
        relations: { site: up('dcim.device', 'site', 'dcim.site'), interfaces: down('dcim.interface', 'device') },
      },
      'dcim.interface': { leaves, relations: { device: up('dcim.interface', 'device', 'dcim.device') } },
    },
    read: async (type, filters) => idsOf(rowsMatching(state[type], new URLSearchParams(filters))),
  };
}

const writes = fc.array(
  fc.record({
    type: fc.constantFrom('dcim.site', 'dcim.device', 'dcim.device', 'dcim.interface', 'dcim.interface'),
    isAdd: fc.boolean(),
    name: fc.nat(3),
    which: fc.nat(40),
  }),
  { minLength: 20, maxLength: 20 },
);

/** The ids that met the conditions at some moment, and those that met them at every one. */
async function truthOf({ states }, type, filters) {
  const each = await Promise.all(states.map((state) => meaning(worldOf(state), type, filters)));
  return { each, ever: each.flat(), always: each[0].filter((id) => each.every((ids) => ids.includes(id))) };
}

const READS = {
  getAll: async (netbox, type, filters) => idsOf(await netbox.getAll(type, { filters, fields: ['id', 'name'] })),
  sorted: async (netbox, type, filters) =>
    idsOf(await netbox.getAll(type, { filters, ordering: 'name', fields: ['id', 'name'] })),
  page: async (netbox, type, filters) =>
    idsOf((await netbox.getObjects(type, { filters, fields: ['id', 'name'] })).results),
  async include(netbox, type, filters) {
    const include = {
      'dcim.site': { devices: { include: { interfaces: true } } },
      'dcim.device': { site: true, interfaces: true },
      'dcim.interface': { device: { include: { site: true } } },
    }[type];
    const rows = await netbox.getAll(type, { filters, fields: ['id'], include });
    expect(JSON.stringify(rows)).not.toContain('null');
    return idsOf(rows);
  },
  async groupBy(netbox, type, filters) {
    const path = { 'dcim.site': 'name', 'dcim.device': 'site.name', 'dcim.interface': 'device.site.name' }[type];
    const { groups, count } = await netbox.groupBy(type, { filters, by: ['id', path] });
    expect([groups.length, groups.filter(({ key }) => key[path] === null)]).toEqual([count, []]);
    return groups.map(({ key }) => key.id);
  },
};

describe.each(Object.keys(PATHS))('random conditions on %s', (type) => {
  const filters = conditions(worldOf(new Inventory().now), type, 3);
  const reads = fc.constantFrom(...Object.keys(READS));

  test('with a write after every request give only rows that met them at some moment', () =>
    fc.assert(
      fc.asyncProperty(filters, writes, reads, fc.constantFrom(5, 1000), async (filters, writes, read, mostRows) => {
        const inventory = new Inventory();
        const netbox = inventory.client((at) => inventory.write(writes[at % writes.length]), mostRows);
        const ids = await READS[read](netbox, type, filters);
        const { ever } = await truthOf(inventory, type, filters);
        expect([ids.filter((id) => !ever.includes(id)), new Set(ids).size]).toEqual([[], ids.length]);
      }),
      { seed: 21, numRuns: 200 },
    ));

  test('with one write at any point also give every row that met them throughout', () =>
    fc.assert(
      fc.asyncProperty(filters, writes, reads, fc.nat(8), async (filters, [write], read, when) => {
        const [inventory, counted] = [new Inventory(), new Inventory()];
        const clientOf = (own) => own.client((at) => at === when && own.write(write));
        const ids = await READS[read](clientOf(inventory), type, filters);
        const { ever, always } = await truthOf(inventory, type, filters);
        expect([ids.filter((id) => !ever.includes(id)), always.filter((id) => !ids.includes(id))]).toEqual([[], []]);

        const count = await clientOf(counted).count(type, { filters });
        const truth = await truthOf(counted, type, filters);
        expect(count).toBeGreaterThanOrEqual(truth.always.length);
        expect(count).toBeLessThanOrEqual(new Set(truth.ever).size);
      }),
      { seed: 21, numRuns: 200 },
    ));
});

test.each([
  ['dcim.device', { NOT: { name__ic: 'a', id__gt: 6 } }],
  ['dcim.device', { id__gt: 9, interfaces: { none: {} } }],
  ['dcim.device', { interfaces: { some: {} }, AND: [{ interfaces: { none: { name__ic: 'a' } } }] }],
  ['dcim.interface', { device: { interfaces: { none: { name__ic: 'a' } } } }],
  ['dcim.interface', { device: { name__ic: 'a' } }],
  ['dcim.site', { devices: { some: { NOT: { name__ic: 'a', id__gt: 0 } } } }],
])('%s by %j is right whichever row is added or deleted after whichever request', async (type, filters) => {
  const targets = [...new Set([type, 'dcim.device', 'dcim.interface'])];
  for (let when = 0; when < 5; when++) {
    for (const write of targets.flatMap((target) =>
      [0, 1, 2, 3, 4, 5, 6, 7].flatMap((which) =>
        [true, false].map((isAdd) => ({ type: target, isAdd, name: 0, which })),
      ),
    )) {
      const inventory = new Inventory([4, 8, 5]);
      const netbox = inventory.client((at) => at === when && inventory.write(write));
      const ids = await READS.getAll(netbox, type, filters);
      const { ever, always } = await truthOf(inventory, type, filters);
      expect([ids.filter((id) => !ever.includes(id)), always.filter((id) => !ids.includes(id))]).toEqual([[], []]);
    }
  }
});

test('a row that is deleted before its list is read is left out, and not shown with an empty list', async () => {
  const inventory = new Inventory();
  const [doomed, ...others] = idsOf(inventory.now['dcim.device']);
  const netbox = inventory.client((at) => at === 0 && inventory.delete('dcim.device', doomed));
  const page = await netbox.getObjects('dcim.device', { fields: ['id'], include: { interfaces: true } });
  expect([idsOf(page.results), page.count]).toEqual([others, others.length]);
});

test('getById of a row that is deleted with its far row is not found', async () => {
  const inventory = new Inventory();
  const [port] = inventory.now['dcim.interface'];
  const lists = inventory.now;
  const fetch = async (input) => {
    if (!String(input).includes(`/interfaces/${port.id}/`))
      return tableServer({ 'dcim/devices': [], 'dcim/interfaces': [] })(input);
    const isThere = inventory.now === lists;
    inventory.delete('dcim.device', port.device.id);
    return isThere ? Response.json(port) : Response.json({ detail: 'No Interface matches.' }, { status: 404 });
  };
  const netbox = createClient({ url: 'http://netbox.test', token: 't', schema: 'bundled', fetch });
  const read = netbox.getById('dcim.interface', port.id, { fields: ['id'], include: { device: true } });
  await expect(read).rejects.toMatchObject({ code: 'not_found' });
});

test.each([2, 3, 7])('a sorted read in pages of %i loses no lasting row to a delete after every request', (size) =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.nat(59), { minLength: 12, maxLength: 12 }), async (doomed) => {
      const inventory = new Inventory([60, 0, 0]);
      const whole = idsOf(inventory.now['dcim.site'].toSorted((a, b) => a.name.localeCompare(b.name)));
      const netbox = inventory.client((at) => inventory.delete('dcim.site', whole[doomed[at]]), size);
      const ids = await READS.sorted(netbox, 'dcim.site', {});
      const lasting = idsOf(inventory.now['dcim.site']);
      expect(ids).toEqual(whole.filter((id) => lasting.includes(id) || ids.includes(id)));
    }),
    { seed: 21, numRuns: 40 },
  ),
);
