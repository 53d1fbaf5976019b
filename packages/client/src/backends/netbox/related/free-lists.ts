import { type Span, spanOfHost, spanOfPrefix } from '../../../base/address-spans.js';
import { type Interval, intervalsOutside, overlapOf } from '../../../base/intervals.js';
import type { Row } from '../../../base/records.js';
import { typeIn } from '../../../query/names.js';
import { fetchRelated, rowsOf } from '../../common/related/target.js';
import { serverPageSize } from '../instance/page-size.js';
import type { Target } from '../session.js';
import { type Asker, orIfFails } from '../side-query.js';
import type { Space } from './space.js';

/** NetBox's default for its longest list, less the one that shows a cut. */
export const MOST_LISTED = 999;

export interface Available {
  results: Row[];
  truncated: boolean;
  warnings?: string[];
}

/** NetBox sends a bare list with no sign of a cut, so one more than the limit is asked for. */
export async function readAvailable(target: Target, limit: number): Promise<Available> {
  const rows = rowsOf(target, await fetchRelated(target, [['limit', String(limit + 1)]]));
  // Free prefixes are never cut.
  const mayBeCapped = rows.length > 0 && target.action !== 'available-prefixes';
  const truncated = rows.length > limit || (mayBeCapped && (await reachesServerLimit(target, rows.length)));
  return { results: rows.slice(0, limit), truncated };
}

async function reachesServerLimit({ executor, server }: Target, length: number): Promise<boolean> {
  const { most, mayBeLower } = await serverPageSize(executor.backend.transport, server, executor.signal);
  return length >= most || mayBeLower;
}

/** NetBox's own list of what is free, which takes no notice of rights. */
export interface FreeList {
  readonly free: readonly Span[];
  /** The last address that the list tells of. If it was cut, that is the last one in it. */
  readonly reach: bigint;
}

/** The free addresses of a prefix or a range, or undefined if it has been deleted. */
export function freeAddressesOf(asker: Asker, space: Space, limit = MOST_LISTED): Promise<FreeList | undefined> {
  return below(asker, space, 'available-ips', async (target) => {
    const { results, truncated } = await readAvailable(target, limit);
    const free = results.map(({ address }) => spanOfHost(address));
    return { free, reach: (truncated ? free.at(-1)?.last : undefined) ?? space.last };
  });
}

/** The parts of `listable` that the list shows to be in use, other than those that are `known` to be. */
export function takenIn(listable: Interval, { free, reach }: FreeList, known: readonly Interval[]): Interval[] {
  const told = overlapOf(listable, { first: listable.first, last: reach });
  return told ? intervalsOutside([...free, ...known], told) : [];
}

/** What no smaller prefix of its VRF takes of a prefix, or undefined if it has been deleted. */
export function freeBlocksOf(asker: Asker, space: Space): Promise<Span[] | undefined> {
  return below(asker, space, 'available-prefixes', async (target) =>
    rowsOf(target, await fetchRelated(target)).map(({ prefix }: Row) => spanOfPrefix(prefix)),
  );
}

async function below<T>(
  { executor, type }: Asker,
  { isRange, id }: Space,
  action: string,
  read: (target: Target) => Promise<T>,
): Promise<T | undefined> {
  const server = await executor.backend.server(executor.signal);
  const holder = typeIn(type.model, isRange ? 'ipam.iprange' : 'ipam.prefix');
  return orIfFails(read({ executor, server, type: holder, id: String(id), action }), undefined, ['not_found']);
}
