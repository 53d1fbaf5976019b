import { expect, test } from 'vitest';
import { TOKENS } from '../../nautobot/known.js';
import { client } from '../client.js';

const admin = await client();
const constrained = admin.withToken(TOKENS.constrained);
const devicesOnly = admin.withToken(TOKENS.devicesOnly);
const FORBIDDEN = { code: 'forbidden' };
const names = async (nautobot, type, filters) =>
  (await nautobot.getAll(type, { filters, fields: ['name'] })).map(({ name }) => name).sort();

test('a type that the token may not view fails a condition and an include', async () => {
  for (const options of [
    { filters: { console_ports: { none: {} } } },
    { filters: { services: { none: { name: 'x' } } } },
    { filters: { tags: { none: {} } } },
    { include: { console_ports: true }, filters: { name: 'ash-router0' } },
  ]) {
    await expect(devicesOnly.getAll('dcim.device', { fields: ['id'], ...options })).rejects.toMatchObject(FORBIDDEN);
  }
});

test('hidden rows count as there for a `none` of any row', async () => {
  // The token sees Dunmere, and none of its devices.
  expect(await names(constrained, 'dcim.location', { devices: { none: {} } })).toEqual(['Norland']);
  const either = { NOT: { OR: [{ racks: { some: {} } }, { name: 'Ashvale' }] } };
  expect(await names(constrained, 'dcim.location', either)).toEqual(['Norland']);
  for (const relation of ['tags', 'rel_serves']) {
    const filters = { [relation]: { none: {} }, name__isw: 'ash-s' };
    expect(await names(constrained, 'dcim.device', filters)).toEqual(await names(admin, 'dcim.device', filters));
  }
});

test.each([
  ['dcim.location', { devices: { none: { role: 'router' } } }],
  // Some of this tenant's devices are visible, so only its count gives the others away.
  ['tenancy.tenant', { devices: { none: { name: 'gateway' } } }],
  ['dcim.device', { tags: { none: { name__ic: 'cobalt' } } }],
  ['dcim.device', { rel_serves: { none: { vid: 20 } } }],
])('a `none` on %s that hidden rows could decide fails: %j', async (type, filters) => {
  await expect(constrained.count(type, { filters })).rejects.toMatchObject(FORBIDDEN);
});

test('a `none` that they cannot decide is answered', async () => {
  const devices = { none: { role: 'router' } };
  expect(await names(constrained, 'dcim.location', { devices, name__n: 'Dunmere' })).toEqual(['Norland']);
  expect(await names(constrained, 'dcim.location', { devices, tenant: { name: 'Quillon Foods' } })).toEqual([]);
  expect(await names(constrained, 'tenancy.tenant', { devices: { none: { name: 'ash-router0' } } })).toEqual([]);
});

test('an included list that lacks hidden rows fails, unless it has a filter', async () => {
  const read = (type, name, include) => constrained.getOne(type, { filters: { name }, fields: ['name'], include });
  const devices = { fields: ['name'] };
  await expect(read('dcim.location', 'Dunmere', { devices })).rejects.toMatchObject(FORBIDDEN);
  await expect(read('tenancy.tenant', 'Quillon Foods', { devices })).rejects.toMatchObject(FORBIDDEN);
  await expect(read('dcim.device', 'ash-router0', { rel_serves: true })).rejects.toMatchObject(FORBIDDEN);
  await expect(read('dcim.device', 'ash-router0', { tags: true })).rejects.toMatchObject(FORBIDDEN);
  expect((await read('dcim.location', 'Ashvale', { devices })).devices.length).toBeGreaterThanOrEqual(10);
  expect((await read('dcim.location', 'Norland', { devices })).devices).toEqual([]);
  const routers = { devices: { ...devices, filters: { role: 'router' } } };
  expect((await read('tenancy.tenant', 'Quillon Foods', routers)).devices).toEqual([{ name: 'ash-router0' }]);
});
