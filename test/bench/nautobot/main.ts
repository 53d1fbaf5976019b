// npm run bench:nautobot -- [row...] [--rounds N] [--interfaces N] [--no-peers]
import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { connect } from 'netbox-ts/live';
import { startNautobot } from '../../nautobot/start.js';
import { report } from '../bench.js';
import { pynautobotSeconds } from './pynautobot.js';
import { countByType, fourFields, joined, memory, scaling } from './rows.js';
import { seedInterfaces } from './seed.js';

const ROWS = { 'four-fields': fourFields, 'count-by-type': countByType, scaling, memory, joined };
const BESIDE_PEER = ['four-fields', 'count-by-type'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '3' },
    interfaces: { type: 'string', default: '20000' },
    'no-peers': { type: 'boolean' },
  },
});
const areKnown = positionals.every((name) => Object.hasOwn(ROWS, name));
if (!areKnown || !/^[1-9]\d*$/.test(values.rounds) || !/^[1-9]\d*00$/.test(values.interfaces)) {
  const options = '[--rounds N] [--interfaces HUNDREDS] [--no-peers]';
  console.error(`Usage: npm run bench:nautobot -- [${Object.keys(ROWS).join(' ')}] ${options}`);
  process.exit(2);
}
const chosen = Object.entries(ROWS).filter(([name]) => positionals.length === 0 || positionals.includes(name));
const [rounds, interfaces] = [Number(values.rounds), Number(values.interfaces)];

const interrupt = new AbortController();
for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => interrupt.abort());
const task = { signal: interrupt.signal, log: console.error };

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
const nautobot = await startNautobot({ ...task, seed: false });
try {
  await seedInterfaces(task, nautobot, interfaces);
  const client = await connect({ url: nautobot.url, token: nautobot.token });
  // Each worker builds its GraphQL schema on first use, which is no part of a read.
  const warm = { filters: { name: 'eth1' }, fields: ['id'] };
  await Promise.all([1, 2, 3, 4].map(() => client.getAll('dcim.interface', warm)));
  const needsPeer = !values['no-peers'] && chosen.some(([name]) => BESIDE_PEER.includes(name));
  const peer = needsPeer ? await pynautobotSeconds(task, nautobot, interfaces) : undefined;
  for (const [name, row] of chosen) {
    const result = await row({ client, interfaces, rounds, peer, signal: task.signal });
    console.log(`\n${name} (load ${loadavg()[0]?.toFixed(1)})\n${report(result)}`);
  }
} finally {
  await nautobot.stop();
}
