import { connect } from 'netbox-ts/live';
import { afterAll, expect, test } from 'vitest';
import { send } from '../netbox/api.js';
import { IPAM, RACK } from '../netbox/seed/known.js';
import { startNetBox } from '../netbox/start.js';
import { live, raw } from './netbox.js';

const MAX_PAGE_SIZE = 7;

// The run's own NetBox serves if it is set up this way, which lets the test run on any release.
const isSmall = (await raw('dcim/interfaces/?limit=1000&fields=id')).body.next !== null;
const own = isSmall ? undefined : await startNetBox({ settings: { MAX_PAGE_SIZE } });
afterAll(() => own?.stop());
const { url, token } = own ?? live;
const netbox = await connect({ url, token });

async function pagedIds(list, ordering) {
  const ids = [];
  for (let more = true; more; ) {
    const { body } = await send({ url, token }, `api/${list}/?fields=id&ordering=${ordering}&offset=${ids.length}`);
    ids.push(...body.results.map(({ id }) => id));
    more = body.next !== null;
  }
  return ids;
}

test.each(['id', '-id', 'type'])('a whole read by %s keeps to the pages that the server allows', async (ordering) => {
  const rows = await netbox.getAll('dcim.interface', { fields: ['id'], ordering });
  expect(rows.length).toBeGreaterThan(2 * MAX_PAGE_SIZE);
  expect(rows.map(({ id }) => id)).toEqual(await pagedIds('dcim/interfaces', `${ordering},id`));
});

test('an elevation is still whole', async () => {
  const { id } = await netbox.getOne('dcim.rack', { filters: { name: RACK.name } });
  const { results } = await netbox.getRelated('dcim.rack', id, 'elevation');
  expect(new Set(results.map((unit) => `${unit.face.value} ${unit.id}`)).size).toBe(RACK.height * 4);
});

test("free addresses that the server's limit cut are truncated", async () => {
  const { id } = await netbox.getOne('ipam.prefix', { filters: { prefix: IPAM.prefix, vrf_id: 'null' } });
  const { results, truncated } = await netbox.getRelated('ipam.prefix', id, 'available-ips', { limit: 100 });
  expect([results.length, truncated]).toEqual([MAX_PAGE_SIZE, true]);
});
