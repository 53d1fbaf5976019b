import { createClient } from 'netbox-ts';
import { createTestClient } from 'netbox-ts/testing';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';

beforeAll(() => {
  vi.stubEnv('TZ', 'Pacific/Auckland');
  vi.setSystemTime('2026-03-10T20:00:00Z');
});
afterAll(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

async function sent(type, filters) {
  let asked: unknown;
  const netbox = createTestClient(createClient, {
    rows: {
      [type](read) {
        asked = read.filters;
        return [];
      },
    },
  });
  await netbox.count(type, { filters, onWarning() {} });
  return asked;
}

test.each([
  ['dcim.site', { created__gte: '-1d' }, { created__gte: ['2026-03-09T20:00:00.000Z'] }],
  ['dcim.site', { last_updated__lt: '-90m' }, { last_updated__lt: ['2026-03-10T18:30:00.000Z'] }],
  ['core.objectchange', { time_after: '-2w' }, { time_after: ['2026-02-24T20:00:00.000Z'] }],
  // It is already the 11th in Auckland.
  ['circuits.circuit', { install_date: ['-1d', '+30d'] }, { install_date: ['2026-03-10', '2026-04-10'] }],
  ['dcim.site', { name: '-1d' }, { name: ['-1d'] }],
])('%s %j is sent as %j', async (type, filters, expected) => {
  expect(await sent(type, filters)).toEqual(expected);
});

test('WHERE takes a relative time for an instant and for a day, and text stays text', async () => {
  const rows = [
    { id: 1, name: '-1d', created: '2026-03-10T19:00:00Z' },
    { id: 2, name: 'b', created: '2026-03-01T19:00:00Z' },
  ];
  const netbox = createTestClient(createClient, { rows: { 'dcim.site': rows } });
  const idsOf = async (WHERE) =>
    (await netbox.getAll('dcim.site', { filters: { WHERE }, fields: ['id'] })).map(({ id }) => id);
  expect(await idsOf({ created: { gt: '-2h' } })).toEqual([1]);
  expect(await idsOf({ created: { lt: '-2h' } })).toEqual([2]);
  expect(await idsOf({ 'created.day': '-1d' })).toEqual([1]);
  expect(await idsOf({ name: '-1d' })).toEqual([1]);
});

test.each([
  [{ created: '-1d' }, 'created__gte'],
  [{ created__n: '-1d' }, 'created__gte'],
  [{ WHERE: { created: '-1d' } }, 'gte'],
  [{ created__gte: '1d' }, "'-1d'"],
  [{ created__gte: '-1y' }, "'-1d'"],
])('%j is refused', async (filters, fix) => {
  await expect(sent('dcim.site', filters)).rejects.toMatchObject({ issues: [{ fix: expect.stringContaining(fix) }] });
});
