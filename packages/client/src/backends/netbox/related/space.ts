import { inRange } from '@netbox-ts/catalog';
import { prefixAround, prefixesOf, type Span, spanOfPrefix, spanOfRange } from '../../../base/address-spans.js';
import { orIfForbidden } from '../../../base/forbidden.js';
import { type Interval, lengthOf, overlapOf } from '../../../base/intervals.js';
import type { Row } from '../../../base/records.js';
import type { Query } from '../../../query/query.js';
import { fetchParent } from '../../common/related/target.js';
import type { Target } from '../session.js';
import { choiceOf, idOf, readSide, sideQuery, type Where } from '../side-query.js';

/** A prefix or an IP range. What its row lacks counts as unset. */
export interface Space extends Span {
  readonly row: Row;
  readonly id: unknown;
  readonly display: string;
  readonly vrfId: number | null;
  readonly isRange: boolean;
  readonly isContainer: boolean;
  readonly isPool: boolean;
  /** It is marked as fully utilized. */
  readonly isMarked: boolean;
  readonly isPopulated: boolean;
}

export function spaceOf(row: Row, vrfId = idOf(row.vrf)): Space {
  const isRange = 'start_address' in row;
  // A spread of the span would take several times as long, and there can be a great many rows.
  const { family, first, last } = isRange ? spanOfRange(row) : spanOfPrefix(row.prefix);
  return {
    family,
    first,
    last,
    row,
    id: row.id,
    display: String(isRange ? row.display : row.prefix),
    vrfId,
    isRange,
    isContainer: !isRange && choiceOf(row.status) === 'container',
    isPool: row.is_pool === true,
    isMarked: row.mark_utilized === true,
    isPopulated: row.mark_populated === true,
  };
}

/** NetBox lists the prefixes of every VRF as the children of a container in the global table, but counts none as used. */
export function spansVrfs({ isContainer, vrfId }: Space): boolean {
  return isContainer && vrfId === null;
}

/** What NetBox may list as free. A subnet that is no pool or link loses its first address, and in IPv4 its last. */
export function listableIn(space: Space): Interval {
  if (space.isRange || space.isPool || lengthOf(space) <= 2n) return space;
  return { first: space.first + 1n, last: space.family === 4 ? space.last - 1n : space.last };
}

/** Earlier releases compare an address with a range's ends mask and all, and so miss some that lie in the range. */
export function rangesHeedMasks(version: string): boolean {
  return inRange(version, { until: '4.6.3' });
}

export async function readSpace(target: Target): Promise<Space> {
  const own = target.type.label === 'ipam.iprange' ? ['start_address', 'end_address'] : ['prefix', 'status', 'is_pool'];
  return spaceOf(await fetchParent(target, [...own, 'vrf', 'mark_utilized']));
}

/**
 * The other IP ranges that share addresses with the space; undefined if the token may not view ranges. No filter finds
 * a range that only overlaps (`parent` needs both ends, and `contains` compares masks), so the VRF's ranges are read.
 */
export async function rangesMeeting(target: Target, space: Space): Promise<Space[] | undefined> {
  const where = { vrf_id: space.vrfId, family: space.family };
  const fields = ['start_address', 'end_address', 'mark_populated'];
  const rows = await orIfForbidden(readSide(target, 'ipam.iprange', where, fields), undefined);
  return rows
    ?.filter(({ id }) => !(space.isRange && id === space.id))
    .map((row) => ({ ...spaceOf(row), display: `${row.start_address} to ${row.end_address}` }))
    .filter((range) => overlapOf(range, space));
}

/** The prefixes that may share addresses with `part` of the space; undefined if the token may not view prefixes. */
export async function prefixesNear(target: Target, space: Space, part: Span): Promise<Space[] | undefined> {
  const block = prefixAround(part);
  const reads = [{ within: block }, { contains: block }].map((where) =>
    readSide(target, 'ipam.prefix', { ...where, ...childrenOf(space) }, ['prefix']),
  );
  const rows = await orIfForbidden(Promise.all(reads), undefined);
  return rows?.flat().map((row) => spaceOf(row));
}

/** The stored addresses that lie in `parts` of the space, whatever their masks. */
export function addressesIn(target: Target, space: Space, parts: readonly Span[], where: Where = {}): Query {
  const parent = parts.flatMap(prefixesOf);
  return sideQuery(target.type.model, 'ipam.ipaddress', { parent, ...childrenOf(space), ...where }, ['address']);
}

function childrenOf(space: Space): Where {
  return spansVrfs(space) ? {} : { vrf_id: space.vrfId };
}
