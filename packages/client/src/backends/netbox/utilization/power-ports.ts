import type { Row } from '../../../base/records.js';
import { entryOf, grouped } from '../../common/utilization/grouped.js';
import type { PowerPort } from '../../common/utilization/rack-usage.js';
import { compareCounts } from '../hidden/counts.js';
import { hiddenRows, sightOf, uncheckable } from '../hidden/rights.js';
import { idOf } from '../side-query.js';
import { type Link, readLinked } from './rack-contents.js';
import { type Reader, readWhole } from './reader.js';

const PORT = 'dcim.powerport';
const OUTLET = 'dcim.poweroutlet';
const PORT_FIELDS = ['allocated_draw', 'maximum_draw', 'device'];
const OUTLETS_OF_DEVICES = { owner: 'dcim.device', field: 'power_outlet_count', label: OUTLET, by: 'device_id' };

/** The far ends of a row's cable, which NetBox names whoever asks. */
export const PEERS = ['link_peers', 'link_peers_type'];

export interface Port extends PowerPort {
  readonly id: unknown;
  readonly deviceId: unknown;
  /** It states a maximum draw and no allocated one, which NetBox takes for an allocated draw of 0. */
  readonly statesOnlyMaximum: boolean;
  downstream: Port[];
}

function peers(from: string, label: string, fields: readonly string[]): Link {
  const idsIn = (row: Row): unknown[] => (row.link_peers_type === label ? (row.link_peers as Row[]).map(idOf) : []);
  return { from, via: PEERS, idsIn, label, fields };
}

/** Gives the ports on each feed, with those downstream of them. They are read one level of power strips at a time. */
export async function readPorts(reader: Reader, feeds: readonly Row[]): Promise<(feed: Row) => Port[]> {
  const ports = new Map<unknown, Port>();
  let unread: Port[] = [];
  const portOf = ({ id, device, allocated_draw, maximum_draw }: Row): Port =>
    entryOf(ports, id, () => {
      const statesOnlyMaximum = allocated_draw === null && maximum_draw !== null;
      const draw = allocated_draw === null && !statesOnlyMaximum ? undefined : Number(allocated_draw ?? 0);
      const port = { id, deviceId: idOf(device), draw, statesOnlyMaximum, downstream: [] };
      if (allocated_draw === null) unread.push(port);
      return port;
    });

  const onFeeds = peers('dcim.powerfeed', PORT, PORT_FIELDS);
  for (const row of (await readLinked(reader, feeds, onFeeds)).values()) portOf(row);
  while (unread.length > 0) {
    const level = unread;
    unread = [];
    const downstream = await readDownstream(reader, level);
    for (const port of level) port.downstream = downstream(port).map(portOf);
  }
  const passingOn = [...ports.values()].filter(({ draw }) => draw === undefined);
  await checkOutlets(reader, passingOn, feeds);
  return (feed) => onFeeds.idsIn(feed).flatMap((id) => ports.get(id) ?? []);
}

/** Finds the rows of the ports at the far ends of the cables in a port's outlets. */
async function readDownstream(reader: Reader, ports: readonly Port[]): Promise<(port: Port) => Row[]> {
  // NetBox looks up the peers row by row, so they are asked for only if a port may be hidden.
  const mayHidePorts = (await sightOf(reader, PORT)) !== 'all';
  const where = { power_port_id: ports.map(({ id }) => id), cabled: true };
  const outlets = await readWhole(reader, OUTLET, where, ['power_port', 'cable', ...(mayHidePorts ? PEERS : [])]);
  const cableIds = [...new Set(outlets.map(({ cable }) => idOf(cable)))];
  const far = await readWhole(reader, PORT, { cable_id: cableIds }, ['cable', ...PORT_FIELDS]);
  const onOutlets = peers(OUTLET, PORT, ['id']);
  const seen = new Set(far.map(({ id }) => id));
  const unmatched = outlets.filter((outlet) => onOutlets.idsIn(outlet).some((id) => !seen.has(id)));
  await readLinked(reader, unmatched, onOutlets);

  // One end of a cable holds one type, so a port on an outlet's cable is at the other end.
  const byCable = grouped(far, ({ cable }) => idOf(cable));
  const byPort = grouped<Row, unknown>(outlets, ({ power_port }) => idOf(power_port));
  return ({ id }) => (byPort.get(id) ?? []).flatMap(({ cable }) => byCable.get(idOf(cable)) ?? []);
}

/** Fails if the token does not see an outlet of these ports' devices. */
async function checkOutlets(reader: Reader, ports: readonly Port[], feeds: readonly Row[]): Promise<void> {
  const sight = ports.length > 0 ? await sightOf(reader, OUTLET) : 'all';
  if (sight === 'all') return;
  const deviceIds = [...new Set(ports.map(({ deviceId }) => deviceId))];
  const counts = await compareCounts(reader, OUTLETS_OF_DEVICES, deviceIds);
  if (counts === 'same') return;
  if (counts === 'fewer') {
    throw hiddenRows(OUTLET, 'This utilization would be too low: a power strip has more outlets than the token sees.');
  }
  if (sight === 'some') throw uncheckable(OUTLET, 'the power strips');
  // Without the devices' counts, an outlet still shows as the peer of the port that is plugged into it.
  const rackIds = [...new Set(feeds.map(({ rack }) => idOf(rack)))];
  const plugged = await readWhole(reader, PORT, { rack_id: rackIds, cabled: true }, PEERS);
  await readLinked(reader, plugged, peers(PORT, OUTLET, ['id']));
}
