import { fileURLToPath } from 'node:url';
import { call } from '../../netbox/api.js';
import { type BenchRow, inUnit } from '../bench.js';
import { race, timed } from '../measure.js';
import { warmClient } from '../netbox/client.js';
import { psqlOn } from '../netbox/seed.js';
import { pynetboxTraces } from '../pynetbox.js';

const DEVICES = 1000;
/** The cables of the first devices are made through the API, so that NetBox has traced them. */
const TRACED_DEVICES = 5;

const REMOVE = `update dcim_interface set cable_id = null, cable_end = null, _path_id = null where cable_id is not null;
delete from dcim_cablepath; delete from dcim_cabletermination; delete from dcim_cable`;

export const cabling: BenchRow = async (bench) => {
  const server = await bench.netbox();
  const client = await warmClient(server);
  const sql = await psqlOn(bench, server, server.databaseUrl);
  const pairs = Array.from({ length: TRACED_DEVICES * 10 }, (_, at) => {
    const [device, port] = [Math.floor(at / 10), (at % 10) + 1];
    return [device * 20 + port, (device + port) * 20 + port + 10];
  });
  const end = (id: unknown): object[] => [{ object_type: 'dcim.interface', object_id: id }];
  const of = (devices: number) =>
    timed(async () => {
      const { links } = await client.topology({ devices: { id__lte: devices }, signal: bench.signal });
      if (links.filter((link) => link.end === 'complete').length !== devices * 10)
        throw new Error(`Found ${links.length} links.`);
    });
  try {
    await call(
      server,
      'POST',
      'api/dcim/cables/',
      pairs.map(([a, b]) => ({ a_terminations: end(a), b_terminations: end(b) })),
    );
    await sql(
      `--set=first=${TRACED_DEVICES + 1}`,
      `--set=devices=${DEVICES}`,
      `--file=${fileURLToPath(new URL('../netbox/cables.sql', import.meta.url))}`,
    );
    const seconds = await race({ '1,000 cables': of(DEVICES / 10), '10,000 cables': of(DEVICES) }, bench.rounds);
    const peer = ((await pynetboxTraces(bench, server, pairs.flat())) * DEVICES * 20) / (pairs.length * 2);
    return {
      figures: inUnit('s', { ...seconds, 'pynetbox, a trace for each port, from a sample': peer }),
      verdicts: [
        { what: 'speed over pynetbox', value: peer / seconds['10,000 cables'], atLeast: 10 },
        { what: 'ten times the cables', value: seconds['10,000 cables'] / seconds['1,000 cables'], atMost: 12 },
      ],
    };
  } finally {
    await sql(`--command=${REMOVE}`, '--command=vacuum full analyze dcim_interface');
  }
};
