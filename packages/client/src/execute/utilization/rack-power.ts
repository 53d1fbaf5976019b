import type { Row } from '../../base/records.js';
import { powerFollowsChains } from '../release-rules.js';
import { choiceOf, idOf } from '../side-query.js';
import { plainFigure } from './figure.js';
import { entryOf, grouped } from './grouped.js';
import { readByRack } from './rack-contents.js';
import { availablePower, drawOf, type PowerPort, roundHalfEven } from './rack-usage.js';
import type { Measure, Reader } from './reader.js';

const FEEDS = {
  label: 'dcim.powerfeed',
  fields: ['voltage', 'amperage', 'max_utilization', 'phase', 'link_peers', 'link_peers_type'],
  countField: 'powerfeed_count',
};
const DRAWS = ['allocated_draw', 'maximum_draw'];

interface Port extends PowerPort {
  readonly id: unknown;
  downstream: Port[];
}

/** The draw that is allocated to the ports on a rack's feeds, over what all its feeds supply, redundant ones too. */
export const rackPower: Measure = {
  fields: [FEEDS.countField],
  async figures(racks, reader) {
    const followsChains = powerFollowsChains(reader.setting.version);
    const feeds = await readByRack(reader, racks, FEEDS);
    const ports = await readPorts(reader, [...feeds.values()].flat().flatMap(portIdsOn), followsChains);
    return racks.map(({ id }) => {
      const own = feeds.get(id) ?? [];
      const size = sum(own.map(powerOf));
      const used = sum(own.flatMap(portIdsOn).map((port) => drawOf(ports.get(port) as Port, followsChains)));
      return plainFigure(used, size, size > 0 ? roundHalfEven((used / size) * 100, 1) : 0);
    });
  },
};

function powerOf({ voltage, amperage, max_utilization, phase }: Row): number {
  return availablePower({
    voltage: Number(voltage),
    amperage: Number(amperage),
    maxUtilization: Number(max_utilization),
    isThreePhase: choiceOf(phase) === 'three-phase',
  });
}

function portIdsOn({ link_peers, link_peers_type }: Row): unknown[] {
  return link_peers_type === 'dcim.powerport' ? (link_peers as Row[]).map(idOf) : [];
}

/** The ports with these ids and those downstream of them, read one level of power strips at a time. */
async function readPorts(reader: Reader, ids: readonly unknown[], followsChains: boolean): Promise<Map<unknown, Port>> {
  const ports = new Map<unknown, Port>();
  let unread: Port[] = [];
  const portOf = ({ id, allocated_draw, maximum_draw }: Row): Port =>
    entryOf(ports, id, () => {
      const statesDraw = allocated_draw !== null || maximum_draw !== null;
      const port = { id, draw: statesDraw ? Number(allocated_draw ?? 0) : undefined, downstream: [] };
      if (!statesDraw) unread.push(port);
      return port;
    });

  for (const row of (await reader.byIds('dcim.powerport', ids, DRAWS)).values()) portOf(row);
  do {
    const level = unread;
    unread = [];
    const downstream = await readDownstream(reader, level);
    for (const port of level) port.downstream = downstream(port).map(portOf);
  } while (followsChains && unread.length > 0);
  return ports;
}

/** Finds the rows of the ports at the far ends of the cables in a port's outlets. */
async function readDownstream(reader: Reader, ports: readonly Port[]): Promise<(port: Port) => Row[]> {
  const where = { power_port_id: ports.map(({ id }) => id), cabled: true };
  const outlets = await reader.all('dcim.poweroutlet', where, ['power_port', 'cable']);
  const cableIds = [...new Set(outlets.map(({ cable }) => idOf(cable)))];
  const far = await reader.all('dcim.powerport', { cable_id: cableIds }, ['cable', ...DRAWS]);
  // One end of a cable holds one type, so a port on an outlet's cable is at the other end.
  const byCable = grouped(far, ({ cable }) => idOf(cable));
  const byPort = grouped<Row, unknown>(outlets, ({ power_port }) => idOf(power_port));
  return ({ id }) => (byPort.get(id) ?? []).flatMap(({ cable }) => byCable.get(idOf(cable)) ?? []);
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
