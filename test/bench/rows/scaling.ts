import { execa } from 'execa';
import { type BenchRow, inUnit } from '../bench.js';
import { type Contender, race, timed } from '../measure.js';
import { expectRows, warmClient } from '../netbox/client.js';
import { ROWS } from '../netbox/seed.js';

const TENTH = ROWS / 10;

// In a process of its own, with the built package. Bundled types keep the loading of a schema out of the peak.
const ITERATE = `
const { createClient } = await import(process.env.ENTRY);
let rows = 0;
const read = { filters: { id__lte: Number(process.env.ROWS) }, fields: ['id', 'address'] };
for await (const _ of createClient({ schema: 'bundled' }).iterate('ipam.ipaddress', read)) rows++;
console.log(JSON.stringify({ rows, peak: process.resourceUsage().maxRSS * 1024 }));`;

export const scaling: BenchRow = async (bench) => {
  const netbox = await bench.netbox();
  const cwd = await bench.consumer();
  const client = await warmClient(netbox);
  const time = (rows: number): Contender =>
    timed(async () => {
      const read = { filters: { id__lte: rows }, fields: ['id', 'address'], signal: bench.signal };
      expectRows(await client.getAll('ipam.ipaddress', read), rows);
    });
  const memory =
    (rows: number): Contender =>
    async () => {
      const entry = `netbox-ts/v${netbox.version.split('.', 2).join('.')}`;
      const env = { NETBOX_URL: netbox.url, NETBOX_TOKEN: netbox.token, ENTRY: entry, ROWS: String(rows) };
      const options = { cwd, env, input: ITERATE, cancelSignal: bench.signal };
      const result = JSON.parse((await execa(process.execPath, ['--input-type=module'], options)).stdout);
      if (result.rows !== rows) throw new Error(`iterate gave ${result.rows} rows of ${rows}.`);
      return result.peak;
    };

  const seconds = await race({ tenth: time(TENTH), all: time(ROWS) }, bench.rounds);
  const bytes = await race({ tenth: memory(TENTH), all: memory(ROWS) }, bench.rounds);
  return {
    figures: {
      ...inUnit('s', { [`getAll, ${TENTH} addresses`]: seconds.tenth, [`getAll, ${ROWS}`]: seconds.all }),
      ...inUnit('MiB', { [`iterate's peak, ${TENTH}`]: bytes.tenth, [`iterate's peak, ${ROWS}`]: bytes.all }),
    },
    verdicts: [
      { what: 'time for ten times the rows', value: seconds.all / seconds.tenth, atMost: 11 },
      { what: 'memory for ten times the rows', value: bytes.all / bytes.tenth, atMost: 1.5 },
    ],
  };
};
