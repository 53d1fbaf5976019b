import type { LiveClient } from 'netbox-ts/live';
import { type BareList, bareGraphql } from '../bare-graphql.js';
import { type BenchRow, inUnit } from '../bench.js';
import { type Contender, median, race, timed } from '../measure.js';
import { expectRows, warmClient } from '../netbox/client.js';
import { cpuMeter } from '../netbox/cpu.js';
import { DEVICES, ROWS } from '../netbox/seed.js';
import { BY_ID, type PynetboxRead, pynetboxModes } from '../pynetbox.js';

/** One piece of work, as each contender does it. */
export interface Work {
  ours(client: LiveClient, signal: AbortSignal): Promise<void>;
  pynetbox: PynetboxRead[];
  bare?: BareList[];
  /** pynetbox takes a minute or more, so it runs once, and only in the mode that is fastest for such reads. */
  isSlow?: boolean;
}

const addressesWork: Work = {
  ...wholeList({ endpoint: 'ipam.ip_addresses', fields: ['id', 'address'], rows: ROWS }),
  bare: [{ list: 'ip_address_list', select: 'id address', rows: ROWS }],
};

const devicesWork: Work = {
  ...wholeList({ endpoint: 'dcim.devices', fields: ['id', 'name', 'site', 'role', 'status'], rows: DEVICES }),
  bare: [{ list: 'device_list', select: 'id name site { id } role { id } status', rows: DEVICES }],
};

export const wholeDevices = compare(wholeList({ endpoint: 'dcim.devices', rows: DEVICES }));

const interfacesWork: Work = {
  ...wholeList({ endpoint: 'dcim.interfaces', fields: ['id', 'name', 'device', 'type'], rows: ROWS }),
  bare: [{ list: 'interface_list', select: 'id name device { id } type', rows: ROWS }],
  isSlow: true,
};

const groupedWork: Work = {
  async ours(client, signal) {
    const { count } = await client.groupBy('dcim.interface', { by: ['type'], signal });
    if (count !== ROWS) throw new Error(`Counted ${count} rows instead of ${ROWS}.`);
  },
  pynetbox: [{ endpoint: 'dcim.interfaces', fields: ['id', 'type'], rows: ROWS }],
  bare: [{ list: 'interface_list', select: 'id type', rows: ROWS }],
  isSlow: true,
};

const OF_ROLE = '{ role: { slug: { exact: "access" } } }';

/** The interfaces of the devices of one role, which all devices have, with each device's site. */
const joinedWork: Work = {
  async ours(client, signal) {
    const read = {
      filters: { device: { role: 'access' } },
      fields: ['id', 'name'],
      include: { device: { fields: ['id', 'site'] } },
      signal,
    };
    expectRows(await client.getAll('dcim.interface', read), ROWS);
  },
  pynetbox: [
    { endpoint: 'dcim.devices', filters: { role: 'access' }, fields: ['id', 'site'], rows: DEVICES },
    { endpoint: 'dcim.interfaces', filters: { device_role: 'access' }, fields: ['id', 'name', 'device'], rows: ROWS },
  ],
  bare: [
    { list: 'device_list', filters: OF_ROLE, select: 'id site { id }', rows: DEVICES },
    { list: 'interface_list', filters: `{ device: ${OF_ROLE} }`, select: 'id name device { id }', rows: ROWS },
  ],
  isSlow: true,
};

/** The reads that are held against bare GraphQL. */
export const PLAIN_WORK = {
  addresses: addressesWork,
  devices: devicesWork,
  interfaces: interfacesWork,
  grouped: groupedWork,
  joined: joinedWork,
};

export function wholeList(read: PynetboxRead): Work {
  const { endpoint, fields, filters = {}, ordering, rows } = read;
  return {
    ours: async (client, signal) =>
      expectRows(await client.getAll(endpoint, { fields, filters, ordering, signal }), rows),
    pynetbox: [read],
  };
}

export function compare(work: Work): BenchRow {
  return async (bench) => {
    const netbox = await bench.netbox();
    const client = await warmClient(netbox);
    const { signal, rounds } = bench;
    // Every worker of NetBox builds its serializers and resolvers before anyone is timed.
    const warmUp = async (): Promise<void> => {
      for (const { endpoint, fields } of work.pynetbox) await client.getObjects(endpoint, { fields, signal });
      for (const list of work.bare ?? []) await bareGraphql(netbox, { ...list, rows: 50 });
    };
    await Promise.all([1, 2, 3, 4].map(warmUp));

    const ours = timed(() => work.ours(client, signal));
    const bare = timed(async () => {
      for (const list of work.bare ?? []) expectRows(await bareGraphql(netbox, list), list.rows);
    });
    const modes = bench.withPeers ? await pynetboxModes(bench, netbox, work.pynetbox) : {};
    const contenders = { ours, ...(work.bare && { 'bare GraphQL': bare }), ...(!work.isSlow && modes) };
    const meter = cpuMeter(netbox.url);
    const cpu: Record<string, number[]> = {};
    const metered = ([name, run]: [string, Contender]): [string, Contender] => [
      name,
      async () => {
        const before = meter?.() ?? 0;
        const cost = await run();
        if (meter) cpu[name] = [...(cpu[name] ?? []), meter() - before];
        return cost;
      },
    ];
    const seconds = await race(Object.fromEntries(Object.entries(contenders).map(metered)), rounds);
    if (work.isSlow && modes[BY_ID]) seconds[BY_ID] = await metered([BY_ID, modes[BY_ID]])[1]();
    const used = Object.entries(cpu).map(([name, costs]) => [`${name}: NetBox's CPU`, median(costs)]);

    const { ours: own = 0, 'bare GraphQL': floor, ...peers } = seconds;
    const best = Math.min(...Object.values(peers));
    return {
      figures: inUnit('s', { ...seconds, ...Object.fromEntries(used) }),
      verdicts: [
        ...(bench.withPeers ? [{ what: "speed over pynetbox's best mode", value: best / own }] : []),
        ...(floor ? [{ what: 'time over bare GraphQL', value: own / floor, atMost: 1.2 }] : []),
      ],
    };
  };
}
