// npm run bench -- [row...] [--rounds N] [--no-build] [--no-peers]
import { rm } from 'node:fs/promises';
import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { mapValues } from '@netbox-ts/client/base/records';
import { execa } from 'execa';
import { type Bench, type BenchRow, report } from './bench.js';
import { createConsumer, ROOT } from './consumer.js';
import { type BenchNetBox, openNetBox } from './netbox/open.js';
import { cabling } from './rows/cabling.js';
import { commandLine } from './rows/command-line.js';
import { graphqlCheck } from './rows/graphql-check.js';
import { importTime } from './rows/import.js';
import { joins } from './rows/joins.js';
import { paths } from './rows/paths.js';
import { remedy } from './rows/remedy.js';
import { scaling } from './rows/scaling.js';
import { filterCheck, smallRead } from './rows/small-read.js';
import { tagged } from './rows/tagged.js';
import { typeCheck } from './rows/type-check.js';
import { unknownRelease } from './rows/unknown-release.js';
import { utilization } from './rows/utilization.js';
import { watch, watchMemory } from './rows/watch.js';
import { where } from './rows/where.js';
import { compare, PLAIN_WORK, wholeDevices } from './rows/whole-reads.js';

const ROWS: Record<string, BenchRow> = {
  ...mapValues(PLAIN_WORK, compare),
  'unknown-release': unknownRelease,
  'whole-devices': wholeDevices,
  joins,
  scaling,
  utilization,
  where,
  remedy,
  paths,
  tagged,
  watch,
  'watch-memory': watchMemory,
  cabling,
  'small-read': smallRead,
  'command-line': commandLine,
  'filter-check': filterCheck,
  'graphql-check': graphqlCheck,
  import: importTime,
  'type-check': typeCheck,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '3' },
    'no-build': { type: 'boolean' },
    'no-peers': { type: 'boolean' },
  },
});
if (!positionals.every((name) => Object.hasOwn(ROWS, name)) || !/^[1-9]\d*$/.test(values.rounds)) {
  console.error(`Usage: npm run bench -- [${Object.keys(ROWS).join(' ')}] [--rounds N] [--no-build] [--no-peers]`);
  process.exit(2);
}

const interrupt = new AbortController();
for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => interrupt.abort());
const task = { signal: interrupt.signal, log: console.error };
let netbox: BenchNetBox | undefined;
let consumer: string | undefined;

const bench: Bench = {
  ...task,
  rounds: Number(values.rounds),
  withPeers: !values['no-peers'],
  async netbox() {
    if (netbox) return netbox;
    netbox = await openNetBox(task);
    console.log(`NetBox ${netbox.version}`);
    return netbox;
  },
  async consumer() {
    if (!consumer && !values['no-build']) {
      task.log('Building the package');
      await execa('npm', ['run', 'build'], { cwd: ROOT, cancelSignal: task.signal });
    }
    consumer ??= await createConsumer();
    return consumer;
  },
};

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
try {
  for (const [name, row] of Object.entries(ROWS)) {
    if (positionals.length > 0 && !positionals.includes(name)) continue;
    task.signal.throwIfAborted();
    const result = await row(bench);
    console.log(`\n${name} (load ${loadavg()[0]?.toFixed(1)})\n${report(result)}`);
  }
} finally {
  await netbox?.stop();
  if (consumer) await rm(consumer, { recursive: true });
}
