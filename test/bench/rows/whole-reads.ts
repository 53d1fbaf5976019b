import { type Bench, type BenchRow, inUnit } from '../bench.js';
import { type Contender, race, timed } from '../measure.js';
import { expectRows, warmClient } from '../netbox/client.js';
import { DEVICES, ROWS } from '../netbox/seed.js';
import { type PynetboxRead, pynetboxModes, THREADED } from '../pynetbox.js';

const AHEAD_OF_BEST = "getAll's speed over pynetbox's best mode";

export const addresses: BenchRow = async (bench) => {
  const netbox = await bench.netbox();
  const client = await warmClient(netbox);
  await client.graphqlSchema();
  const iterateGraphql = timed(async () => {
    const rows = [];
    const query = '{ ip_address_list { id address } }';
    for await (const row of client.iterateGraphql(query, {}, { signal: bench.signal })) rows.push(row);
    expectRows(rows, ROWS);
  });
  const read = { endpoint: 'ipam.ip_addresses', fields: ['id', 'address'], rows: ROWS };
  const { figures, speed, overBest } = await compare(bench, read, { iterateGraphql });
  const on43 = (target: number): number | undefined => (netbox.version.startsWith('4.3.') ? target : undefined);
  return {
    figures,
    verdicts: [
      { what: "getAll's speed over threaded pynetbox", value: speed('getAll'), atLeast: on43(1.8) },
      { what: AHEAD_OF_BEST, value: overBest, atLeast: 1 },
      { what: "iterateGraphql's speed over threaded pynetbox", value: speed('iterateGraphql'), atLeast: on43(3.5) },
    ],
  };
};

export const devices = aheadOfPynetbox({ endpoint: 'dcim.devices', rows: DEVICES });

export const interfaces = aheadOfPynetbox({
  endpoint: 'dcim.interfaces',
  fields: ['id', 'name', 'device', 'type'],
  rows: ROWS,
});

function aheadOfPynetbox(read: PynetboxRead): BenchRow {
  return async (bench) => {
    const { figures, overBest } = await compare(bench, read);
    return { figures, verdicts: [{ what: AHEAD_OF_BEST, value: overBest, atLeast: 1 }] };
  };
}

async function compare(bench: Bench, read: PynetboxRead, others: Record<string, Contender> = {}) {
  const netbox = await bench.netbox();
  const client = await warmClient(netbox);
  const { endpoint, fields, rows } = read;
  const options = { ...(fields && { fields }), signal: bench.signal };
  // Every worker of NetBox builds its serializers before anyone is timed.
  await Promise.all([1, 2, 3, 4].map(() => client.getObjects(endpoint, { ...options, ordering: 'id', limit: 50 })));

  const getAll = timed(async () => expectRows(await client.getAll(endpoint, options), rows));
  const modes = await pynetboxModes(bench, netbox, read);
  const seconds = await race<string>({ getAll, ...others, ...modes }, bench.rounds);
  const of = (name: string): number => seconds[name] as number;
  return {
    figures: inUnit('s', seconds),
    speed: (name: string) => of(THREADED) / of(name),
    overBest: Math.min(...Object.keys(modes).map(of)) / of('getAll'),
  };
}
