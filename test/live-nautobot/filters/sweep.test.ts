import { expect, test } from 'vitest';
import { isFault } from '../../sweep/finding.js';
import { lot } from '../../sweep/seeded.js';
import { sweep } from '../../sweep-nautobot/sweep.js';
import { openWorld } from '../../sweep-nautobot/world.js';
import { catalogCache } from '../client.js';
import { live } from '../nautobot.js';

test('a sample of the sweep finds no fault', async () => {
  const world = await openWorld({ url: live.url, token: live.token }, await catalogCache());
  const findings = await sweep(world, (name) => name.startsWith('circuits.circuit ') && lot(name) < 0.2);
  expect(findings.filter(isFault)).toEqual([]);
  expect(findings.filter(({ verdict }) => verdict === 'proved').length).toBeGreaterThan(20);
});
