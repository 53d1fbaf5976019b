import type { TypeModel } from '@netbox-ts/catalog';
import { orIfForbidden } from '../../../base/forbidden.js';
import { isRecord, type Row } from '../../../base/records.js';
import { labelAt } from '../../../query/names.js';
import type { Query } from '../../../query/query.js';
import type { Executor } from '../session.js';
import { choiceOf, idOf, readSide } from '../side-query.js';
import { ENDPOINT_FIELDS, mayBeUntraced } from './link-fields.js';
import { rowNames } from './warnings.js';

/*
 * NetBox stores each port's cable path, and reads `connected_endpoints` from that. The stored path can outlive the
 * cable, or miss one of its ends. `cable` and `link_peers` come from the cable itself, so they show both faults.
 */

export const RETRACE = 'Delete the cable and create it again with both its ends, so that NetBox traces it.';

export function isUnlinked(port: Row): boolean {
  return port.cable === null && !port.wireless_link;
}

export function peersOf(port: Row): Row[] {
  return nodesIn(port.link_peers);
}

/** A path ends at such a port, whereas it goes on through a patch panel or a circuit. */
export function isEndpoint({ model }: TypeModel, node: Row | undefined): boolean {
  return model.type(labelAt(model, node?.url) ?? '')?.fields.has('connected_endpoints') ?? false;
}

export function areSameNodes(some: readonly Row[], others: readonly Row[]): boolean {
  return some.length === others.length && some.every(({ url }) => others.some((other) => other.url === url));
}

/** Gives ports the far ends that their cables have now, or warns where only NetBox's own tracing could tell. */
export async function amendEndpoints(executor: Executor, { type }: Query, rows: readonly Row[]): Promise<void> {
  for (const row of rows) if (isUnlinked(row) && claimsPath(type, row)) setEndpoints(row, [null, null, null]);
  if (!mayBeUntraced(type)) return;

  const cabled = rows.filter((row) => row.cable && peersOf(row).length > 0);
  const direct = cabled.filter((row) => isEndpoint(type, peersOf(row)[0]) && differsFromPeers(type, row));
  const unknown = cabled.filter(
    (row) => !isEndpoint(type, peersOf(row)[0]) && row.connected_endpoints_reachable === null,
  );
  const id = direct.map((row) => idOf(row.cable));
  const cables = await orIfForbidden(readSide({ executor, type }, 'dcim.cable', { id }, ['status']), []);
  const statuses = new Map(cables.map((cable) => [cable.id, choiceOf(cable.status)]));
  for (const row of direct) {
    const status = statuses.get(idOf(row.cable));
    const peers = peersOf(row);
    if (!status && row.connected_endpoints_reachable === null) unknown.push(row);
    const reachable = status ? status === 'connected' : row.connected_endpoints_reachable;
    setEndpoints(row, [structuredClone(peers), labelAt(type.model, peers[0]?.url), reachable]);
  }
  if (unknown.length === 0) return;
  executor.warn(
    `connected_endpoints: NetBox has not traced the cable of ${rowNames(type, unknown)}, so a null there does not mean unconnected. link_peers has the cable's other end. ${RETRACE}`,
  );
}

/** The far end of a virtual circuit needs no cable. */
function claimsPath({ model }: TypeModel, row: Row): boolean {
  const far = row.connected_endpoints_type ?? labelAt(model, nodesIn(row.connected_endpoints)[0]?.url);
  return far ? far !== 'circuits.virtualcircuittermination' : row.connected_endpoints_reachable === true;
}

/** Goes by the most telling field that was read. */
function differsFromPeers({ model }: TypeModel, row: Row): boolean {
  if ('connected_endpoints' in row) return !areSameNodes(nodesIn(row.connected_endpoints), peersOf(row));
  if ('connected_endpoints_type' in row) return row.connected_endpoints_type !== labelAt(model, peersOf(row)[0]?.url);
  return row.connected_endpoints_reachable !== true;
}

function setEndpoints(row: Row, values: readonly unknown[]): void {
  for (const [at, name] of ENDPOINT_FIELDS.entries()) if (name in row) row[name] = values[at];
}

function nodesIn(list: unknown): Row[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}
