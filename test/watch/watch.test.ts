import { readFileSync } from 'node:fs';
import { createClient } from 'netbox-ts';
import { createTestClient } from 'netbox-ts/testing';
import { expect, test } from 'vitest';

const stored = (name: string): string => readFileSync(new URL(`../stored/format-1/${name}`, import.meta.url), 'utf8');

function setUp() {
  const sites = [1, 2].map((id) => ({ id, name: `Site ${id}` }));
  return { sites, netbox: createTestClient(createClient, { rows: { 'dcim.site': sites } }) };
}

test('rows without ids are told apart, and a caller who changes them changes no delta', async () => {
  const { sites, netbox } = setUp();
  const watch = await netbox.watch('dcim.site', { fields: ['name'] });
  watch.rows[0].name = 'mine';
  sites.splice(0, 2, { id: 1, name: 'Site 2' }, { id: 3, name: 'Site 3' });
  expect(await watch.refresh()).toEqual({
    added: [{ name: 'Site 3' }],
    changed: [{ before: { name: 'Site 1' }, after: { name: 'Site 2' } }],
    removed: [{ name: 'Site 2' }],
  });
});

test('of refreshes at the same time, one reports the change', async () => {
  const { sites, netbox } = setUp();
  const watch = await netbox.watch('dcim.site', { fields: ['id'] });
  sites.pop();
  const deltas = await Promise.allSettled([
    watch.refresh({ signal: AbortSignal.abort() }),
    watch.refresh(),
    watch.refresh(),
  ]);
  expect(deltas.map(({ value }) => value?.removed)).toEqual([undefined, [{ id: 2 }], []]);
});

test('poll yields only what has changed, until it is cancelled', async () => {
  const { sites, netbox } = setUp();
  const controller = new AbortController();
  const deltas = (await netbox.watch('dcim.site', { fields: ['id'] })).poll({ every: 1, signal: controller.signal });
  setTimeout(() => sites.push({ id: 3 }), 30);
  expect((await deltas.next()).value.added).toEqual([{ id: 3 }]);
  setTimeout(() => controller.abort(new Error('Enough.')), 30);
  await expect(deltas.next()).rejects.toThrow('Enough.');
});

test('state and a cursor of format 1 open', async () => {
  const { sites, netbox } = setUp();
  const watch = await netbox.watch('dcim.site', {
    fields: ['name'],
    filters: { id__lt: 9, id__gt: 0 },
    state: JSON.parse(stored('watch.json')),
  });
  sites.pop();
  expect(watch.rows).toHaveLength(2);
  expect((await watch.refresh()).removed).toEqual([{ name: 'Site 2' }]);
  const log = [1, 2, 3, 4].map((id) => ({ id, time: '2026-01-01T00:00:00Z', request_id: 'abc' }));
  const feed = createTestClient(createClient, { rows: { 'core.objectchange': log } });
  expect((await feed.changes({ cursor: stored('cursor.txt'), fields: ['id'] })).changes).toEqual([
    { id: 2 },
    { id: 4 },
  ]);
});

test.each([
  [{ format: 2 }, /later netbox-ts/],
  [{ rows: [{}] }, /not the saved state/],
  [{ server: 'other' }, /another server/],
  [{ users: ['other'] }, /another user/],
])('state with %j is refused', async (change, reason) => {
  const { netbox } = setUp();
  const state = { ...(await netbox.watch('dcim.site', { fields: ['id'] })).state(), ...change };
  await expect(netbox.watch('dcim.site', { fields: ['id'], state })).rejects.toThrow(reason);
});
