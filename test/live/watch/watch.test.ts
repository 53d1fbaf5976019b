import { setTimeout } from 'node:timers/promises';
import { isLogged, typesShownIn } from '@netbox-ts/catalog/unlogged';
import { connect } from 'netbox-ts/live';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Instance } from '../../../packages/client/src/backends/netbox/instance/instance.js';
import { createTransport } from '../../../packages/client/src/http/transport.js';
import { labelAt } from '../../../packages/client/src/query/names.js';
import { call } from '../../netbox/api.js';
import { random } from '../../watch/random.js';
import { atLeast, live } from '../netbox.js';
import { Scratch } from '../scratch.js';
import { leaveLogAsFound, sql } from './log.js';
import { World } from './writes.js';

const SEED = Number(process.env.WATCH_SEED ?? 20_261_231);
const WRITES = 500;
const EMPTY = { added: [], changed: [], removed: [] };

let requests = 0;
let failsAt = Infinity;
const netbox = await connect({
  url: live.url,
  token: live.token,
  retries: 0,
  onWarning() {},
  fetch: async (...request) => (++requests >= failsAt ? new Response('', { status: 503 }) : fetch(...request)),
});
const world = new World(SEED);
const scratch = new Scratch();
const own = { name__isw: world.prefix };
const PORTS = { filters: own, fields: ['id', 'name', 'device', 'type'] };

leaveLogAsFound();
beforeAll(() => world.build());
afterAll(async () => {
  await scratch.remove();
  await world.remove();
});

/** A watch that counts its whole reads, which alone report progress. */
async function watching(type: string, read: object, client = netbox, options = {}) {
  const seen = { isWhole: false };
  const watch = await client.watch(type, {
    ...read,
    ...options,
    onProgress: ({ total }) => (seen.isWhole ||= total >= 0),
  });
  async function check(what = '') {
    seen.isWhole = false;
    const delta = await watch.refresh();
    const { isWhole } = seen;
    expect(watch.rows, what).toEqual(await client.getAll(type, read));
    return { ...delta, isWhole };
  }
  return { watch, check };
}

describe('a watch of interfaces', () => {
  test('costs a few requests without a change, and reads only the rows of a renamed device', async () => {
    const { watch, check } = await watching('dcim.interface', PORTS);
    requests = 0;
    expect(await watch.refresh()).toEqual(EMPTY);
    expect(requests).toBeLessThanOrEqual(5);
    const name = world.name();
    await world.patch('device', { name });
    await world.patch('tenant', { name });
    const { changed, isWhole } = await check();
    expect([changed.map(({ after }) => after.device.name), isWhole]).toEqual([[name, name, name, name], false]);
  });

  test('goes on from its saved state, which holds no token, and refuses the state of another', async () => {
    const read = { filters: own, fields: ['name'] };
    const text = JSON.stringify((await netbox.watch('dcim.interface', read)).state());
    expect(text).not.toContain(live.token.slice(-20));
    const state = JSON.parse(text);
    await world.patch('port', { name: world.name() });
    const other = await connect({ url: live.url, token: live.token });
    const { check } = await watching('dcim.interface', read, other, { state });
    expect(await check()).toMatchObject({ changed: { length: 1 }, isWhole: false });
    await expect(netbox.watch('dcim.interface', { ...read, filters: {}, state })).rejects.toThrow(/another query/);
    const theirs = netbox.withToken(await scratch.tokenFor(['dcim.interface']));
    await expect(theirs.watch('dcim.interface', { ...read, state })).rejects.toThrow(/another user/);
  });

  test('stays as it was wherever a refresh fails or is cancelled', async () => {
    const { watch, check } = await watching('dcim.interface', PORTS);
    await world.patch('port', { name: world.name() });
    const before = watch.state();
    await expect(watch.refresh({ signal: AbortSignal.timeout(5) })).rejects.toMatchObject({ name: 'TimeoutError' });
    for (let at = 1; at < 8; at++) {
      failsAt = requests + at;
      await expect(watch.refresh()).rejects.toMatchObject({ code: 'server_error' });
      expect(watch.state()).toEqual(before);
      await setTimeout(100);
    }
    failsAt = Infinity;
    expect((await check()).changed).toHaveLength(1);
  });

  test.each([
    ['may not read the log', [], {}, true],
    ['sees a part of the log', ['core.objectchange'], { 'core.objectchange': { action: 'delete' } }, undefined],
    ['sees the whole log', ['core.objectchange'], {}, false],
  ])('is right for a token that %s, and may not view devices', async (_name, more, constraints, isWhole) => {
    const { check } = await watching(
      'dcim.interface',
      PORTS,
      netbox.withToken(await scratch.tokenFor(['dcim.interface', ...more], constraints)),
    );
    await world.patch('device', { name: world.name() });
    expect(await check()).toMatchObject({ changed: { length: 4 }, ...(isWhole !== undefined && { isWhole }) });
  });

  test.runIf(live.databaseUrl)(
    'notices a save and a deletion that bypass the log, and any write in a whole read',
    async () => {
      const [id, other] = await world.add(
        'port',
        [1, 2].map(() => ({ device: world.any('device'), name: world.name(), type: 'virtual' })),
      );
      const { watch, check } = await watching('dcim.interface', PORTS);
      const hourly = await watching('dcim.interface', PORTS, netbox, { wholeEvery: 1 });
      await sql(`update dcim_interface set type = 'lag', last_updated = now() where id = ${id}`);
      expect(await check()).toMatchObject({ changed: { length: 1 }, isWhole: false });
      await sql(`delete from dcim_interface where id = ${other}`);
      expect((await check()).removed).toHaveLength(1);
      await sql(`update dcim_interface set type = 'bridge' where id = ${id}`);
      expect(await watch.refresh()).toEqual(EMPTY);
      expect((await watch.refresh({ whole: true })).changed).toHaveLength(1);
      expect((await hourly.check()).isWhole).toBe(true);
    },
  );

  test.runIf(live.databaseUrl)('notices a save that bypasses the log although a row has no time', async () => {
    const [undated, id] = world.ids.port;
    const { watch, check } = await watching('dcim.interface', PORTS);
    await sql(`update dcim_interface set last_updated = null where id = ${undated}`);
    await check();
    await sql(`update dcim_interface set name = '${world.name()}', last_updated = now() where id = ${id}`);
    expect(await check()).toMatchObject({ changed: { length: 1 }, isWhole: false });
    requests = 0;
    await watch.refresh();
    expect(requests).toBe(3);
    await sql(`update dcim_interface set last_updated = now() where id = ${undated}`);
  });
});

test('a watch follows values that look like its own columns and are not', async () => {
  const [a, b] = await world.add(
    'port',
    [1, 2].map(() => ({ device: world.any('device'), name: world.name(), type: '1000base-t' })),
  );
  const end = (object_id: number) => [{ object_type: 'dcim.interface', object_id }];
  const [cable] = await world.add('cable', [{ a_terminations: end(a), b_terminations: end(b) }]);
  const mac = await call(live, 'POST', 'api/dcim/mac-addresses/', {
    mac_address: '02:00:00:00:99:01',
    assigned_object_type: 'dcim.interface',
    assigned_object_id: a,
  });
  await world.patch('port', { primary_mac_address: mac.id }, a);
  const cases = [
    [
      'dcim.interface',
      { filters: { id: a }, fields: ['mac_address'] },
      () => call(live, 'PATCH', `api/dcim/mac-addresses/${mac.id}/`, { mac_address: '02:00:00:00:99:02' }),
    ],
    [
      'dcim.cable',
      { filters: { id: cable }, fields: ['a_terminations'] },
      () => world.patch('port', { name: world.name() }, a),
    ],
    [
      'dcim.devicerole',
      { filters: own, brief: true },
      () =>
        world.add('device', [{ site: world.any('site'), role: world.any('role'), device_type: world.any('model') }]),
    ],
  ];
  for (const [type, read, write] of cases) {
    const { check } = await watching(type, read);
    await write();
    expect((await check(type)).changed, type).toHaveLength(1);
  }
});

test.runIf(live.databaseUrl && !atLeast('4.7'))(
  'tags that are emptied without an entry, in a transaction that commits late',
  async () => {
    const [early, late] = world.ids.tenant;
    await world.patch('tenant', { tags: [world.any('tag')] }, late);
    await sql(`update tenancy_tenant set last_updated = now() - interval '1 day' where id = ${late}`);
    await world.patch('tenant', { name: world.name() }, early);
    const { check } = await watching('tenancy.tenant', { filters: own, fields: ['tags'] });
    await sql(
      `delete from extras_taggeditem where object_id = ${late} and tag_id in (${world.ids.tag}); update tenancy_tenant set last_updated = now() - interval '1 minute' where id = ${late}`,
    );
    expect((await check()).changed).toHaveLength(1);
  },
);

test('a nested object shows only the types that it is taken to', async () => {
  const transport = createTransport({ url: live.url, token: live.token });
  const model = await (await new Instance({ typed: undefined, trustsTypes: false }).serverFor(transport)()).model();
  const surprises = [];
  for (const type of model.labels.map(model.type).filter((each) => isLogged(each) && typesShownIn(each))) {
    const { results } = await call(live, 'GET', `api/${type.endpoint}/?brief=true&limit=20`);
    const urls = results.flatMap(({ url: _, ...row }) => JSON.stringify(row).match(/http[^"]+\/api\/[^"]+/g) ?? []);
    for (const label of new Set(urls.map((url) => labelAt(model, url))))
      if (!typesShownIn(type).includes(label)) surprises.push(`${type.label} shows ${label}`);
  }
  expect(surprises).toEqual([]);
});

test(`every watch equals getAll after each batch of ${WRITES} random writes`, { timeout: 1_800_000 }, async () => {
  const { ids } = world;
  const devices = { device_type_id: ids.model };
  const addresses = { parent: '100.99.0.0/16' };
  const reads = {
    nested: [
      'dcim.interface',
      { filters: own, fields: ['name', 'device', 'mtu', 'tags', 'untagged_vlan', 'tagged_vlans'] },
    ],
    joined: [
      'dcim.interface',
      {
        filters: { ...own, enabled: true, device: { status: 'active', tags: { some: {} } } },
        fields: ['id', 'name'],
        ordering: '-name',
      },
    ],
    placed: [
      'dcim.device',
      { filters: { ...devices, site: { region_id: ids.region[0] } }, fields: ['id', 'display', 'site', 'platform'] },
    ],
    included: [
      'dcim.device',
      {
        filters: devices,
        fields: ['id'],
        include: {
          interfaces: { fields: ['name'], filters: { mtu: 9000 }, include: { ip_addresses: { fields: ['dns_name'] } } },
        },
      },
    ],
    none: [
      'dcim.interface',
      { filters: { ...own, ip_addresses: { none: { dns_name__iew: '.in.example' } } }, fields: ['id'] },
    ],
    where: [
      'dcim.interface',
      {
        filters: { ...own, NOT: { WHERE: { 'device.tenant.name': { contains: '-a' } } } },
        fields: ['id', 'device.site.name'],
      },
    ],
    dns: [
      'ipam.ipaddress',
      { filters: { ...addresses, dns_name__iew: '.in.example' }, fields: ['address', 'dns_name', 'assigned_object'] },
    ],
    cabled: ['dcim.interface', { filters: { ...own, cabled: true }, fields: ['id', 'cable', 'connected_endpoints'] }],
    whole: ['dcim.device', { filters: devices }],
    contained: ['ipam.ipaddress', { filters: addresses, fields: ['id', 'parent_prefix.prefix'] }],
    top: ['dcim.device', { filters: devices, fields: ['id'], ordering: ['-interfaces.$count', 'role'], limit: 3 }],
    sites: ['dcim.site', { filters: { id: ids.site }, fields: ['asns', 'region.$path', 'devices.name'] }],
    owners: ['dcim.interface', { filters: { ...own, device_role_id: ids.role[0] }, brief: true }],
  };
  const watches = await Promise.all(
    Object.entries(reads).map(async ([name, [type, read]]) => ({
      name,
      ...(await watching(type, read)),
      deltas: 0,
      inPart: 0,
    })),
  );
  const { pick, chance } = random(SEED);
  let { cursor } = await netbox.changes();
  const [first] = (await netbox.changelogs({ ordering: '-id', limit: 1 })).results;
  const fed = [];
  const follow = async () => {
    const answer = await netbox.changes({ cursor, fields: ['id'] });
    cursor = answer.cursor;
    fed.push(...answer.changes.map(({ id }) => id));
  };

  for (const last = world.writes + WRITES; world.writes < last; ) {
    if (chance(0.1)) {
      const long = world.editAllPorts();
      await setTimeout(300);
      await world.patch('tenant', { name: world.name() });
      await Promise.all([follow(), ...watches.slice(0, 2).map(({ watch }) => watch.refresh()), long]);
    }
    for (let left = pick([1, 1, 2, 3, 5, 40, 80]); left > 0; left--) await world.writeAtRandom();
    const checks = watches.map(async (each) => {
      const { isWhole, ...delta } = await each.check(`${each.name} after ${world.writes} writes`);
      if (Object.values(delta).every(({ length }) => length === 0)) return;
      each.deltas++;
      if (!isWhole) each.inPart++;
    });
    await Promise.all([follow(), ...checks]);
  }
  console.log(watches.map(({ name, deltas, inPart }) => `${name} ${inPart}/${deltas}`).join(', '));
  expect(watches.filter(({ deltas }) => deltas === 0)).toEqual([]);
  expect(watches.filter(({ inPart }) => inPart > 0).length).toBeGreaterThanOrEqual(5);
  const logged = await netbox.getAll('core.objectchange', { filters: { id__gt: first.id }, fields: ['id'] });
  expect(fed.sort((a, b) => a - b)).toEqual(logged.map(({ id }) => id));
});
