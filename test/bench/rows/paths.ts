import { type BenchRow, inUnit } from '../bench.js';
import { race, timed } from '../measure.js';
import { expectRows, warmClient } from '../netbox/client.js';
import { ROWS } from '../netbox/seed.js';

const PAGE = 50;

/** Each sort beside a read of only the ids and the keys, and beside the same sort of a tenth of the rows. */
const SORTS = {
  "interfaces by their device's site": {
    type: 'dcim.interface',
    ordering: ['device.site.name', '-name'],
    keys: ['id', 'device.site.name', 'name'],
  },
  'addresses by address': { type: 'ipam.ipaddress', ordering: ['-address'], keys: ['id', 'address'] },
};

export const paths: BenchRow = async (bench) => {
  const netbox = await warmClient(await bench.netbox());
  const result: Awaited<ReturnType<BenchRow>> = { figures: {}, verdicts: [] };
  for (const [name, { type, ordering, keys }] of Object.entries(SORTS)) {
    const [last] = (await netbox.getObjects(type, { fields: ['id'], offset: ROWS / 10 - 1, limit: 1 })).results;
    const sorting = (filters: Record<string, unknown>, rows: number) =>
      timed(async () => {
        const page = await netbox.getObjects(type, { filters, ordering, limit: PAGE, offset: PAGE });
        if (page.count !== rows) throw new Error(`The sort counted ${page.count} rows of ${rows}.`);
        expectRows(page.results, PAGE);
      });
    const contenders = {
      page: sorting({}, ROWS),
      read: timed(async () => expectRows(await netbox.getAll(type, { fields: keys }), ROWS)),
      tenth: sorting({ id__lte: last?.id }, ROWS / 10),
    };
    const { page, read, tenth } = await race(contenders, bench.rounds);
    Object.assign(
      result.figures,
      inUnit('s', { [`a page of ${name}`]: page, [`${type}, ids and keys`]: read, [`${type}, a tenth`]: tenth }),
    );
    result.verdicts.push(
      { what: `${type}, over ids and keys`, value: page / read, atMost: 1.3 },
      { what: `${type}, ten times the rows`, value: page / tenth, atMost: 12 },
    );
  }
  return result;
};
