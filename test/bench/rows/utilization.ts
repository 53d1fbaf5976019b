import { type BenchRow, inUnit } from '../bench.js';
import { type Contender, race, timed } from '../measure.js';
import { expectRows, warmClient } from '../netbox/client.js';
import { PREFIXES, seedPrefixes } from '../netbox/prefixes.js';
import { ROWS } from '../netbox/seed.js';

const TENTH = PREFIXES / 10;

export const utilization: BenchRow = async (bench) => {
  const netbox = await bench.netbox();
  await seedPrefixes(bench, netbox);
  const client = await warmClient(netbox);
  const { signal } = bench;
  const read = timed(async () =>
    expectRows(await client.getAll('ipam.ipaddress', { fields: ['id', 'address'], signal }), ROWS),
  );
  const measure = (prefixes: number): Contender =>
    timed(async () => {
      const { results } = await client.utilization('ipam.prefix', { filters: { id__lte: prefixes }, signal });
      expectRows(results, prefixes);
      const used = results.reduce((total, result) => total + Number(result.used), 0);
      // Every address of the pools is stored, except 10.0.0.0.
      if (used !== (ROWS * prefixes) / PREFIXES - 1) throw new Error(`Counted ${used} addresses.`);
    });

  const seconds = await race({ tenth: measure(TENTH), read, all: measure(PREFIXES) }, bench.rounds);
  return {
    figures: inUnit('s', {
      [`getAll, ${ROWS} addresses`]: seconds.read,
      [`utilization, ${PREFIXES} prefixes`]: seconds.all,
      [`utilization, ${TENTH}`]: seconds.tenth,
    }),
    verdicts: [
      { what: 'time over reading the addresses', value: seconds.all / seconds.read, atMost: 2 },
      { what: 'time for ten times the input', value: seconds.all / seconds.tenth, atMost: 12 },
    ],
  };
};
