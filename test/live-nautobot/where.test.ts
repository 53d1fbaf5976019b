import { expect, test } from 'vitest';
import { whereTrials } from '../joins/where-trials.js';
import { client } from './client.js';

const nautobot = await client();

test.each(['dcim.location', 'ipam.prefix'])('every field of %s is judged as whole rows show it', async (type) => {
  const rows = await nautobot.getAll(type);
  const trials = whereTrials((await nautobot.describe(type)).fields, rows);
  expect(trials.length).toBeGreaterThan(15);
  for (const { WHERE, ids } of trials) {
    const found = await nautobot.getAll(type, { filters: { id: rows.map(({ id }) => id), WHERE }, fields: ['id'] });
    expect({ WHERE, ids: found.map(({ id }) => id) }).toEqual({ WHERE, ids });
  }
});

test.each([
  ['dcim.location', { WHERE: { latitude: { gt: 9 } } }, 1],
  ['dcim.device', { name__isw: 'ash-switch', WHERE: { cf_watts: { lt: 1000 } } }, 1],
  ['dcim.device', { WHERE: { 'computed_fields.shout': 'GATEWAY' } }, 2],
  ['dcim.device', { WHERE: { 'rel_serves.vid': 20 } }, 1],
  ['dcim.rack', { WHERE: { tenant: { not: { path: 'location.tenant' } }, name: 'R1' } }, 1],
  ['dcim.interface', { device: { WHERE: { name: 'ash-router0' } }, NOT: { WHERE: { mtu: { gte: 9000 } } } }, 3],
])('%s where %j', async (type, filters, count) => {
  expect([await nautobot.count(type, { filters }), (await nautobot.getAll(type, { filters })).length]).toEqual([
    count,
    count,
  ]);
});
