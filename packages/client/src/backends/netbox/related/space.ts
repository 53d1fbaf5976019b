import { prefixAround, prefixesOf, type Span, spanOfPrefix, spanOfRange } from '../../../base/address-spans.js';
import { orIfForbidden } from '../../../base/forbidden.js';
import { overlapOf } from '../../../base/intervals.js';
import type { Row } from '../../../base/records.js';
import type { Query } from '../../../query/query.js';
import type { Target } from '../session.js';
import { choiceOf, idOf, sideQuery, type Where } from '../side-query.js';
import { fetchParent, readSide } from './target.js';

/** The prefix or IP range in which free addresses or blocks are sought. */
export interface Space extends Span {
  readonly row: Row;
  readonly isRange: boolean;
  readonly vrfId: number | null;
  /** A container in the global table, whose children NetBox takes from every VRF. */
  readonly spansVrfs: boolean;
}

/** A prefix or an IP range that shares addresses with a space. */
export interface Neighbour extends Span {
  readonly name: string;
}

export interface NeighbourRange extends Neighbour {
  readonly isPopulated: boolean;
}

export async function readSpace(target: Target): Promise<Space> {
  const isRange = target.type.label === 'ipam.iprange';
  const own = isRange ? ['start_address', 'end_address'] : ['prefix', 'status', 'is_pool'];
  const row = await fetchParent(target, [...own, 'vrf', 'mark_utilized']);
  const vrfId = idOf(row.vrf);
  const spansVrfs = !isRange && vrfId === null && choiceOf(row.status) === 'container';
  return { ...(isRange ? spanOfRange(row) : spanOfPrefix(row.prefix)), row, isRange, vrfId, spansVrfs };
}

/**
 * The other IP ranges that share addresses with the space; undefined if the token may not view ranges. No filter finds
 * a range that only overlaps (`parent` needs both ends, and `contains` compares masks), so the VRF's ranges are read.
 */
export async function rangesMeeting(target: Target, space: Space): Promise<NeighbourRange[] | undefined> {
  const where = { vrf_id: space.vrfId, family: space.family };
  const fields = ['start_address', 'end_address', 'mark_populated'];
  const rows = await orIfForbidden(readSide(target, 'ipam.iprange', where, fields), undefined);
  return rows
    ?.filter(({ id }) => !(space.isRange && id === space.row.id))
    .map((row) => ({
      ...spanOfRange(row),
      name: `${row.start_address} to ${row.end_address}`,
      isPopulated: row.mark_populated === true,
    }))
    .filter((range) => overlapOf(range, space));
}

/** The prefixes that may share addresses with `part` of the space; undefined if the token may not view prefixes. */
export async function prefixesNear(target: Target, space: Space, part: Span): Promise<Neighbour[] | undefined> {
  const block = prefixAround(part);
  const reads = [{ within: block }, { contains: block }].map((where) =>
    readSide(target, 'ipam.prefix', { ...where, ...childrenOf(space) }, ['prefix']),
  );
  const rows = await orIfForbidden(Promise.all(reads), undefined);
  return rows?.flat().map(({ prefix }) => ({ ...spanOfPrefix(prefix), name: String(prefix) }));
}

/** The stored addresses that lie in `parts` of the space, whatever their masks. */
export function addressesIn(target: Target, space: Space, parts: readonly Span[], where: Where = {}): Query {
  const parent = parts.flatMap(prefixesOf);
  return sideQuery(target.type.model, 'ipam.ipaddress', { parent, ...childrenOf(space), ...where }, ['address']);
}

function childrenOf({ spansVrfs, vrfId }: Space): Where {
  return spansVrfs ? {} : { vrf_id: vrfId };
}
