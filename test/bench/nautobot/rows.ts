import type { LiveClient } from 'netbox-ts/live';
import { inUnit, type Result } from '../bench.js';
import { race, timed } from '../measure.js';
import { expectRows } from '../netbox/client.js';
import { JUMBO, PORTS, TYPES } from './seed.js';

export interface Setting {
  client: LiveClient;
  interfaces: number;
  rounds: number;
  signal: AbortSignal;
  /** pynautobot's seconds for the whole read, unless it is left out. */
  peer: number | undefined;
}

const TYPE = 'dcim.interface';
const fields = ['id', 'name', 'mtu', 'device'];
const TENTH = { mtu: JUMBO };

function beside({ peer }: Setting, seconds: number, atLeast: number): Result {
  return {
    figures: inUnit('s', { ours: seconds, ...(peer && { pynautobot: peer }) }),
    verdicts: peer ? [{ what: 'times as fast as pynautobot', value: peer / seconds, atLeast }] : [],
  };
}

function read({ client, signal }: Setting, rows: number, filters = {}): () => Promise<number> {
  return timed(async () => expectRows(await client.getAll(TYPE, { filters, fields, signal }), rows));
}

export async function fourFields(setting: Setting): Promise<Result> {
  return beside(setting, (await race({ ours: read(setting, setting.interfaces) }, setting.rounds)).ours, 20);
}

export async function countByType(setting: Setting): Promise<Result> {
  const { client, interfaces, rounds, signal } = setting;
  const ours = timed(async () => {
    const counts = (await client.groupBy(TYPE, { by: ['type'], signal })).groups.map(({ count }) => count);
    if (counts.join() !== TYPES.map(() => interfaces / TYPES.length).join()) throw new Error(`Counted ${counts}.`);
  });
  return beside(setting, (await race({ ours }, rounds)).ours, 25);
}

export async function joined(setting: Setting): Promise<Result> {
  const { client, interfaces, rounds, signal } = setting;
  const filters = { interfaces: { none: { ...TENTH, name: 'eth1' } } };
  const seconds = await race(
    {
      "interfaces by their devices' role": read(setting, interfaces, { device: { role: 'access' } }),
      'devices without such an interface': timed(async () =>
        expectRows(await client.getAll('dcim.device', { filters, fields: ['id'], signal }), interfaces / PORTS),
      ),
    },
    rounds,
  );
  return { figures: inUnit('s', seconds), verdicts: [] };
}

export async function scaling(setting: Setting): Promise<Result> {
  const { interfaces, rounds } = setting;
  const seconds = await race({ tenth: read(setting, interfaces / 10, TENTH), all: read(setting, interfaces) }, rounds);
  return {
    figures: inUnit('s', { [`getAll, ${interfaces / 10}`]: seconds.tenth, [`getAll, ${interfaces}`]: seconds.all }),
    verdicts: [{ what: 'time for ten times the rows', value: seconds.all / seconds.tenth, atMost: 11 }],
  };
}

function heap(): number {
  if (!globalThis.gc) throw new Error('Run Node with --expose-gc.');
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

/** The most that `iterate` holds. Pages are small, so that a tenth of the rows already fills all that are read ahead. */
export async function memory({ client, interfaces, signal }: Setting): Promise<Result> {
  const held = async (expected: number, filters = {}): Promise<number> => {
    const before = heap();
    let [rows, most] = [0, 0];
    for await (const _ of client.iterate(TYPE, { filters, fields, pageSize: 250, signal }))
      if (rows++ % (expected / 10) === 0) most = Math.max(most, heap() - before);
    if (rows !== expected) throw new Error(`iterate gave ${rows} rows of ${expected}.`);
    return most;
  };
  const [tenth, all] = [await held(interfaces / 10, TENTH), await held(interfaces)];
  return {
    figures: inUnit('MiB', { [`iterate holds, ${interfaces / 10}`]: tenth, [`iterate holds, ${interfaces}`]: all }),
    // An id and its places in two lists take about 80 bytes, and a row about 500.
    verdicts: [{ what: 'bytes for each further row', value: (all - tenth) / (interfaces * 0.9), atMost: 150 }],
  };
}
