import { NetBoxError } from '../../../base/netbox-error.js';
import type { Row } from '../../../base/records.js';
import type { Query } from '../../../query/query.js';
import type { Executor } from '../session.js';
import { choiceOf, idOf, readSide } from '../side-query.js';
import { peersOf } from './endpoints.js';
import { searchForRare } from './rare.js';
import { rowNames } from './warnings.js';

const ENDS = 'dcim.cabletermination';

const cablesWithLanes = searchForRare(async (executor, { type }) =>
  (await readSide({ executor, type }, ENDS, { connector__gt: 1 }, ['cable'])).map(({ cable }) => cable),
);

/** On a cable with several connectors, `link_peers` holds every termination at the far end, whichever lane it is on. */
export async function amendLanes(
  call: Executor,
  query: Query,
  rows: readonly Row[],
  executor: Executor,
): Promise<void> {
  const { type } = query;
  const linked = rows.filter((row) => row.cable && peersOf(row).length > 0);
  const withLanes = new Set(linked.length > 0 ? await cablesWithLanes(call, query, executor) : []);
  const ports = linked.filter((row) => withLanes.has(idOf(row.cable)));
  const id = [...new Set(ports.map((row) => idOf(row.cable)))];
  const [cables, ends] = await Promise.all([
    readSide({ executor, type }, 'dcim.cable', { id }, ['id', 'profile']),
    readSide({ executor, type }, ENDS, { cable_id: id }, [
      'cable',
      'cable_end',
      'connector',
      'termination_type',
      'termination_id',
    ]),
  ]);
  const profiles = new Map(cables.map((cable) => [cable.id, String(choiceOf(cable.profile))]));
  const unknown: Row[] = [];
  for (const port of ports) {
    const cable = idOf(port.cable);
    const profile = profiles.get(cable) ?? '';
    // Every lane of such a breakout cable meets in its one connector.
    if (profile.startsWith('breakout-1c')) continue;
    const onCable = ends.filter((end) => end.cable === cable);
    const own = onCable.find((end) => end.termination_type === type.label && end.termination_id === port.id);
    const far = onCable.find((end) => end.cable_end !== own?.cable_end && end.connector === own?.connector);
    if (own && /^trunk-\d+c\d+p$/.test(profile))
      port.link_peers = peersOf(port).filter((peer) => peer.id === far?.termination_id);
    else unknown.push(port);
  }
  if (unknown.length === 0) return;
  const reason = `Before 4.5.9, NetBox gives the peers of every lane for ${rowNames(type, unknown)}, whose cables shuffle their lanes.`;
  throw new NetBoxError('refused', `This read of ${type.label} was refused.`, {
    issues: [{ key: 'link_peers', reason, fix: 'Leave the field out, or upgrade NetBox.' }],
  });
}
