import { createClient } from 'netbox-ts';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { call } from '../../netbox/api.js';
import { live } from '../netbox.js';
import { idAt } from '../scenes.js';
import { Scratch } from '../scratch.js';

const VM = 'virtualization.virtualmachine';
const urls = [];
const netbox = createClient({
  url: live.url,
  token: live.token,
  fetch: (url, init) => {
    urls.push(String(url));
    return fetch(url, init);
  },
});
const scratch = new Scratch();
afterAll(() => scratch.remove());

const named = (list, suffix, row) =>
  scratch.add(list, { name: `${scratch.name}-${suffix}`, slug: `${scratch.name}-${suffix}`, ...row });
const places = {};
let ids = [];
let plainCluster = 0;

async function read(filters, client = netbox) {
  const page = await client.getObjects(VM, { filters: { id: ids, ...filters }, fields: ['name'], ordering: 'name' });
  expect([page.count, page.warnings]).toEqual([page.results.length, []]);
  return page.results.map(({ name }) => name);
}

beforeAll(async () => {
  const parent = (await named('dcim/regions', 'all')).id;
  for (const name of ['old', 'new', 'third']) {
    const [region, group] = [await named('dcim/regions', name, { parent }), await named('dcim/site-groups', name)];
    const site = await named('dcim/sites', name, { region: region.id, group: group.id });
    places[name] = { site, region, site_group: group };
  }
  const site = places.old.site.id;
  const [moved, kept] = [
    await named('dcim/locations', 'moved', { site }),
    await named('dcim/locations', 'kept', { site }),
  ];
  const type = await idAt('virtualization/cluster-types');
  const cluster = async ({ id, name }) =>
    (await scratch.add('virtualization/clusters', { name, type, scope_type: 'dcim.location', scope_id: id })).id;
  const rows = await scratch.addAll('virtualization/virtual-machines', [
    { name: 'moved', cluster: await cluster(moved) },
    { name: 'kept', cluster: await cluster(kept) },
    { name: 'alone', site },
    { name: 'native', site: places.new.site.id },
  ]);
  ids = rows.map(({ id }) => id);
  const third = { scope_type: 'dcim.site', scope_id: places.third.site.id };
  plainCluster = (await scratch.add('virtualization/clusters', { name: scratch.name, type, ...third })).id;
  await scratch.add('virtualization/virtual-machines', { name: 'plain', cluster: plainCluster });
  const child = await named('dcim/locations', 'child', { site, parent: moved.id });
  await scratch.addAll(
    'ipam/prefixes',
    [moved, child, kept].map(({ id }, at) => ({
      prefix: `198.19.20${at}.0/24`,
      scope_type: 'dcim.location',
      scope_id: id,
    })),
  );
  const circuit = await scratch.add('circuits/circuits', {
    cid: scratch.name,
    provider: await idAt('circuits/providers'),
    type: await idAt('circuits/circuit-types'),
  });
  const end = { circuit: circuit.id, term_side: 'A', termination_type: 'dcim.location', termination_id: moved.id };
  await scratch.add('circuits/circuit-terminations', end);
  await call(live, 'PATCH', `api/dcim/locations/${moved.id}/`, { site: places.new.site.id });
});

const [OLD, NEW] = [
  ['alone', 'kept'],
  ['moved', 'native'],
];

test.each(['site', 'region', 'site_group'])("VMs by %s follow their cluster's location", async (key) => {
  for (const [place, inside, outside] of [
    [places.old[key], OLD, NEW],
    [places.new[key], NEW, OLD],
  ]) {
    expect(await read({ [`${key}_id`]: place.id })).toEqual(inside);
    expect(await read({ [key]: place.slug })).toEqual(inside);
    expect(await read({ [`${key}_id__n`]: place.id })).toEqual(outside);
    expect(await read({ NOT: { [key]: place.slug } })).toEqual(outside);
  }
});

test('so does a join, at any depth', async () => {
  expect(await read({ site: { name: places.new.site.name } })).toEqual(NEW);
  expect(await read({ site: { region: { name: places.old.region.name } } })).toEqual(OLD);
  expect(await read({ site: { region: { name__n: places.old.region.name } } })).toEqual(NEW);
  const filters = { virtual_machines: { some: { site_id: places.new.site.id } } };
  expect(await netbox.getAll('virtualization.cluster', { filters, fields: ['name'] })).toEqual([
    { name: `${scratch.name}-moved` },
  ]);
});

test("a VM's own site follows too", async () => {
  const [old, now] = [places.old.site, places.new.site];
  const { id, url, display, name, slug, description } = now;
  for (const fields of [['site'], undefined])
    expect((await netbox.getById(VM, ids[0], { fields })).site).toEqual({ id, url, display, name, slug, description });
  const { groups } = await netbox.groupBy(VM, { filters: { id: ids }, by: ['site'] });
  expect(groups).toEqual([old, now].map((site) => ({ key: { site: site.id }, count: 2 })));
  const included = await netbox.getById(VM, ids[0], { fields: ['id'], include: { site: { fields: ['name'] } } });
  expect(included.site).toEqual({ name });
});

test('a wrong slug is still explained, and a list of none excludes nothing', async () => {
  await expect(read({ site: places.new.site.slug.slice(0, -1) })).rejects.toThrow(places.new.site.slug);
  expect(await read({ site_id__n: [] })).toHaveLength(4);
  expect(await read({ site_id: 'null' })).toEqual([]);
});

test("so do a site's VMs", async () => {
  const filters = { virtual_machines: { some: { id: ids[0] } } };
  expect(await netbox.getAll('dcim.site', { filters, fields: ['id'] })).toEqual([{ id: places.new.site.id }]);
});

test('so do the lists, sorts and counts of sites', async () => {
  const id = [places.old.site.id, places.new.site.id];
  const include = { virtual_machines: { fields: ['name'], ordering: 'name' } };
  const listed = await netbox.getAll('dcim.site', { filters: { id }, fields: ['id'], include });
  expect(listed.map((site) => site.virtual_machines.map(({ name }) => name))).toEqual([OLD, NEW]);
  const sorted = await netbox.getAll(VM, { filters: { id: ids }, fields: ['name'], ordering: ['site', 'name'] });
  expect(sorted.map(({ name }) => name)).toEqual([...NEW, ...OLD]);
  for (const fields of [['virtualmachine_count', 'prefix_count', 'circuit_count'], undefined]) {
    const fresh = createClient({ url: live.url, token: live.token });
    expect(await fresh.getAll('dcim.site', { filters: { id }, fields })).toMatchObject([
      { virtualmachine_count: 2, prefix_count: 1, circuit_count: 0 },
      { virtualmachine_count: 2, prefix_count: 2, circuit_count: 1 },
    ]);
  }
  const filters = { id: [places.old.region.id, places.new.region.id, places.third.region.id] };
  const regions = await netbox.getAll('dcim.region', { filters, fields: ['prefix_count'] });
  expect(regions.map(({ prefix_count }) => prefix_count)).toEqual([1, 2, 0]);
});

test('a token whose VMs are at no location needs no right to clusters', async () => {
  const client = netbox.withToken(await scratch.tokenFor([VM], { [VM]: { cluster: plainCluster } }));
  const filters = { site_id: places.third.site.id };
  expect(await client.getAll(VM, { filters, fields: ['name'] })).toEqual([{ name: 'plain' }]);
});

test('a token that may view only VMs is answered where none has a cluster, and otherwise told what it lacks', async () => {
  const client = netbox.withToken(await scratch.tokenFor([VM]));
  const site_id = places.new.site.id;
  expect(await read({ site_id, name: ['native', 'alone'] }, client)).toEqual(['native']);
  await expect(read({ site_id }, client)).rejects.toMatchObject({ code: 'forbidden', issues: [{ key: 'site_id' }] });
});

test('a read that no move touches costs a few requests, and one without a place none', async () => {
  urls.length = 0;
  await read({ status: 'active' });
  expect(urls).toHaveLength(1);
  await read({ site_id: places.third.site.id });
  expect(urls.length - 1).toBeLessThanOrEqual(5);
});
