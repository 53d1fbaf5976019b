import { createHash } from 'node:crypto';
import { NetBoxError } from 'netbox-ts/live';
import { expect, test } from 'vitest';
import { Judge } from '../../sweep/judge.js';
import { faultsOf, LEAST_PROVED, provedShare, sweep } from '../../sweep/sweep.js';
import { openWorld } from '../../sweep/world.js';
import { live } from '../netbox.js';

const SEED = 'netbox-ts';
const world = await openWorld({ url: live.url, token: live.token });

test('a sample of the filters and sorts is proved', async () => {
  // About one in thirty.
  const { filters, sorts } = await sweep(
    world,
    (name) =>
      createHash('sha256')
        .update(SEED + name)
        .digest()[0] < 8,
  );
  expect(faultsOf([...filters, ...sorts])).toEqual([]);
  expect(filters.length).toBeGreaterThan(250);
  expect(provedShare(filters)).toBeGreaterThanOrEqual(LEAST_PROVED);
});

test.each([
  ['ignored', 'dcim.site', 'name', 'nmae'],
  ['wrong', 'dcim.site', 'name', 'name__n'],
  ['crashing', 'dcim.site', 'name', undefined],
])('the sweep tells a filter that is %s', async (verdict, label, key, sentAs) => {
  const type = world.model.type(label);
  const rule = type.filters.get(key);
  const client = {
    async getAll(_, { filters }) {
      // No filter crashes every release.
      if (!sentAs) throw new NetBoxError('server_error', 'NetBox failed.');
      return world.client.getAll(label, { unchecked: { [sentAs]: filters[key] }, fields: ['id'] });
    },
  };
  const judge = await Judge.of({ ...world, client }, type, rule);
  expect((await judge.judge(rule)).verdict).toBe(verdict);
});
