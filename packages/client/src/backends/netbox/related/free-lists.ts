import { type Span, spanOfHost, spanOfPrefix } from '../../../base/address-spans.js';
import { type Interval, overlapOf } from '../../../base/intervals.js';
import { NetBoxError } from '../../../base/netbox-error.js';
import type { Row } from '../../../base/records.js';
import { typeIn } from '../../../query/names.js';
import type { Asker } from '../hidden/counts.js';
import type { Target } from '../session.js';
import { readAvailable } from './available.js';
import { intervalsOutside } from './listable.js';
import { fetchRelated, rowsOf } from './target.js';

/** NetBox's default for its longest list, less the one that shows a cut. */
export const MOST_LISTED = 999;

/** A prefix or an IP range. */
export interface Holder extends Span {
  readonly label: string;
  readonly id: unknown;
}

/** NetBox's own list of what is free, which takes no notice of rights. */
export interface FreeList {
  readonly free: readonly Span[];
  /** The last address that the list tells of. If it was cut, that is the last one in it. */
  readonly reach: bigint;
}

/** The free addresses of a prefix or a range, or undefined if it has been deleted. */
export function freeAddressesOf(asker: Asker, holder: Holder, limit = MOST_LISTED): Promise<FreeList | undefined> {
  return below(asker, holder, 'available-ips', async (target) => {
    const { results, truncated } = await readAvailable(target, limit);
    const free = results.map(({ address }) => spanOfHost(address));
    return { free, reach: (truncated ? free.at(-1)?.last : undefined) ?? holder.last };
  });
}

/** The parts of `listable` that the list shows to be in use, other than those that are `known` to be. */
export function takenIn(listable: Interval, { free, reach }: FreeList, known: readonly Interval[]): Interval[] {
  const told = overlapOf(listable, { first: listable.first, last: reach });
  return told ? intervalsOutside([...free, ...known], told) : [];
}

/** What no smaller prefix of its VRF takes of a prefix, or undefined if it has been deleted. */
export function freeBlocksOf(asker: Asker, holder: Holder): Promise<Span[] | undefined> {
  return below(asker, holder, 'available-prefixes', async (target) =>
    rowsOf(target, await fetchRelated(target)).map(({ prefix }: Row) => spanOfPrefix(prefix)),
  );
}

async function below<T>(
  { executor, model }: Asker,
  { label, id }: Holder,
  action: string,
  read: (target: Target) => Promise<T>,
): Promise<T | undefined> {
  const server = await executor.backend.server(executor.signal);
  try {
    return await read({ executor, server, type: typeIn(model, label), id: String(id), action });
  } catch (error) {
    if (error instanceof NetBoxError && error.code === 'not_found') return undefined;
    throw error;
  }
}
