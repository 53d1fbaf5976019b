import { type BenchRow, inUnit } from '../bench.js';
import { race, timed } from '../measure.js';
import { expectRows, warmClient } from '../netbox/client.js';
import { psqlOn, ROWS, SITES } from '../netbox/seed.js';

const MISPLACED = 200;

/** The interfaces of half the sites, beside NetBox's own answer: on sound rows, and where some have lost their place. */
export const remedy: BenchRow = async (bench) => {
  const server = await bench.netbox();
  const netbox = await warmClient(server);
  const sql = await psqlOn(bench, server, server.databaseUrl);
  const sites = await netbox.getAll('dcim.site', { fields: ['id'] });
  const place = { site_id: sites.slice(0, SITES / 2).map(({ id }) => Number(id)) };
  const result: Awaited<ReturnType<BenchRow>> = { figures: {}, verdicts: [] };
  const compare = async (name: string, missed: number): Promise<void> => {
    const reading = (options: object, expected: number) =>
      timed(async () =>
        expectRows(await netbox.getAll('dcim.interface', { ...options, fields: ['id', 'name'] }), expected),
      );
    const contenders = {
      remedied: reading({ filters: place }, ROWS / 2),
      plain: reading({ unchecked: place }, ROWS / 2 - missed),
    };
    const { remedied, plain } = await race(contenders, bench.rounds);
    Object.assign(result.figures, inUnit('s', { [`remedied, ${name}`]: remedied, [`plain, ${name}`]: plain }));
    result.verdicts.push({ what: `remedied over plain, ${name}`, value: remedied / plain, atMost: 2 });
  };
  await compare('sound rows', 0);
  const some = `select id from dcim_interface where _site_id in (${place.site_id}) order by id limit ${MISPLACED}`;
  await sql(`--command=update dcim_interface set _site_id = null where id in (${some})`);
  try {
    await compare(`${MISPLACED} misplaced rows`, MISPLACED);
  } finally {
    const own = 'select site_id from dcim_device where id = device_id';
    await sql(`--command=update dcim_interface set _site_id = (${own}) where _site_id is null`);
  }
  return result;
};
