import { type BenchRow, inUnit } from '../bench.js';
import { race, timed } from '../measure.js';
import { expectRows, warmClient } from '../netbox/client.js';
import { DEVICES, ROWS } from '../netbox/seed.js';

/** Each `WHERE` beside a whole read of the fields that it needs. */
const QUESTIONS = {
  'on an own field': {
    WHERE: { name: { startsWith: 'eth1' } },
    rows: 11 * DEVICES,
    plain: { fields: ['id', 'name'] },
  },
  'through a relation': {
    WHERE: { 'device.serial': { endsWith: '0' } },
    rows: ROWS / 10,
    plain: { fields: ['id', 'name'], include: { device: { fields: ['serial'] } } },
  },
};

export const where: BenchRow = async (bench) => {
  const netbox = await warmClient(await bench.netbox());
  const result: Awaited<ReturnType<BenchRow>> = { figures: {}, verdicts: [] };
  for (const [name, { WHERE, rows, plain }] of Object.entries(QUESTIONS)) {
    const reading = (options: object, expected: number) =>
      timed(async () => expectRows(await netbox.getAll('dcim.interface', options), expected));
    const contenders = {
      where: reading({ filters: { WHERE }, fields: ['id', 'name'] }, rows),
      plain: reading(plain, ROWS),
    };
    const seconds = await race(contenders, bench.rounds);
    Object.assign(
      result.figures,
      inUnit('s', { [`WHERE ${name}`]: seconds.where, [`getAll, ${name}`]: seconds.plain }),
    );
    result.verdicts.push({ what: `WHERE ${name}, over getAll`, value: seconds.where / seconds.plain, atMost: 1.2 });
  }
  return result;
};
