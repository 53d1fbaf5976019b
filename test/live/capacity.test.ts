import { connect } from 'netbox-ts/live';
import { afterAll, expect, test, vi } from 'vitest';
import { call } from '../netbox/api.js';
import { live } from './netbox.js';
import { Scratch } from './scratch.js';

const netbox = await connect({ url: live.url, token: live.token });
const scratch = new Scratch();
afterAll(() => scratch.remove());

const vrf = (await scratch.add('ipam/vrfs', { name: scratch.name })).id;
const prefixes = ['100.70.0.0/24', '100.70.0.0/29', '100.70.0.32/30', '100.70.0.64/27'];
const [container] = await scratch.addAll(
  'ipam/prefixes',
  prefixes.map((prefix, at) => ({ prefix, vrf, status: at === 0 ? 'container' : 'active' })),
);
await scratch.addAll(
  'ipam/ip-addresses',
  [1, 2, 3, 33, 34].map((host) => ({ address: `100.70.0.${host}/24`, vrf })),
);
const measure = (options) => netbox.utilization('ipam.prefix', { filters: { vrf_id: vrf }, ...options });
const summary = ({ results, count, nextOffset }) => [results.map(({ display }) => display), count, nextOffset];

test.each([
  [{ limit: 2 }, ['100.70.0.32/30', '100.70.0.0/29'], 4, 2],
  [{ limit: 2, offset: 2 }, ['100.70.0.0/24', '100.70.0.64/27'], 4, null],
  [{ offset: 9 }, [], 4, null],
  [{ minPercent: 50 }, ['100.70.0.32/30', '100.70.0.0/29'], 2, null],
  [{ minPercent: 101, fields: ['vrf.name'] }, [], 0, null],
  [{ ordering: '-free', limit: 2 }, ['100.70.0.0/24', '100.70.0.64/27'], 4, 2],
])('utilization with %j', async (options, ...expected) => {
  expect(summary(await measure(options))).toEqual(expected);
});

test('utilization adds fields, paths and includes to its page', async () => {
  const options = {
    fields: ['status', 'vrf.name', 'child_addresses.$count'],
    include: { parent_prefix: { fields: ['prefix'] } },
  };
  expect((await measure({ ...options, limit: 1 })).results).toEqual([
    {
      id: expect.any(Number),
      display: '100.70.0.32/30',
      status: { value: 'active', label: 'Active' },
      'vrf.name': scratch.name,
      'child_addresses.$count': 2,
      parent_prefix: { prefix: '100.70.0.0/24' },
      percent: 100,
      used: 2,
      size: 2,
      free: 0,
    },
  ]);
});

test.each([{ fields: ['vrf.nmae'] }, { ordering: 'prefix' }, { minPercent: '80' }, { offset: -1 }])(
  'utilization refuses %j before it measures',
  async (options) => {
    const onProgress = vi.fn();
    await expect(measure({ ...options, onProgress })).rejects.toMatchObject({ code: 'refused' });
    expect(onProgress).not.toHaveBeenCalled();
  },
);

test('the next blocks of a length are those that NetBox then hands out', async () => {
  const free = await netbox.getRelated('ipam.prefix', container.id, 'available-prefixes', {
    prefixLength: 28,
    limit: 4,
  });
  expect(free).toMatchObject({ truncated: true, warnings: [] });
  const wanted = free.results.map(() => ({ prefix_length: 28 }));
  const made = await call(live, 'POST', `api/ipam/prefixes/${container.id}/available-prefixes/`, wanted);
  await call(
    live,
    'DELETE',
    'api/ipam/prefixes/',
    made.map(({ id }) => ({ id })),
  );
  expect(free.results.map(({ prefix }) => prefix)).toEqual(made.map(({ prefix }) => prefix));
  expect(made.map(({ prefix }) => prefix)).toEqual([16, 48, 96, 112].map((host) => `100.70.0.${host}/28`));
});
