import { orIfForbidden } from '../../../base/forbidden.js';
import { sum } from '../../../plan/split.js';
import { lasting } from '../../common/hidden/lasting.js';
import { type Asker, readSide, sideQuery } from '../side-query.js';
import { sightOf } from './rights.js';

/** A field in which one type counts the rows of another, whoever asks. */
export interface Counter {
  readonly owner: string;
  readonly field: string;
  readonly label: string;
  /** The filter of `label` that takes the owner's id. */
  readonly by: string;
}

export const ADDRESSES_OF_VRFS: Counter = {
  owner: 'ipam.vrf',
  field: 'ipaddress_count',
  label: 'ipam.ipaddress',
  by: 'vrf_id',
};

const COUNTERS: readonly Counter[] = [
  ADDRESSES_OF_VRFS,
  { owner: 'tenancy.tenant', field: 'ipaddress_count', label: 'ipam.ipaddress', by: 'tenant_id' },
  { owner: 'ipam.vrf', field: 'prefix_count', label: 'ipam.prefix', by: 'vrf_id' },
  { owner: 'tenancy.tenant', field: 'prefix_count', label: 'ipam.prefix', by: 'tenant_id' },
  { owner: 'ipam.role', field: 'prefix_count', label: 'ipam.prefix', by: 'role_id' },
];

/** Enough owners to give most constraints away, and few enough for one request. */
const MOST_OWNERS = 200;

/** Whether the token is known not to see some row of the type, anywhere: by its rights, or by a count of NetBox's. */
export async function isConstrained(asker: Asker, label: string): Promise<boolean> {
  const sight = await sightOf(asker, label);
  if (sight !== 'unknown') return sight === 'some';
  const counters = COUNTERS.filter((counter) => counter.label === label);
  const found = await Promise.all(counters.map((counter) => fallsShortAnywhere(asker, counter)));
  return found.includes(true);
}

async function fallsShortAnywhere(asker: Asker, counter: Counter): Promise<boolean> {
  const owners = asker.executor.page(sideQuery(asker.type.model, counter.owner, {}, ['id']), { limit: MOST_OWNERS });
  const { rows } = await orIfForbidden(owners, { rows: [] });
  const ids = rows.map(({ id }) => id);
  return (await compareCounts(asker, counter, ids)) === 'fewer';
}

/** Whether the token sees as many rows of these owners as they count. It is unknown if it may not view every owner. */
export async function compareCounts(
  asker: Asker,
  { owner, field, label, by }: Counter,
  ids: readonly unknown[],
): Promise<'same' | 'fewer' | 'unknown'> {
  let areAllOwnersSeen = false;
  const short = await lasting(ids.length > 0 ? [ids] : [], async (all, inTurn) => {
    const [owners, seen] = await inTurn(
      () => orIfForbidden(readSide(asker, owner, { id: ids }, [field]), []),
      () => asker.executor.count(sideQuery(asker.type.model, label, { [by]: ids }, ['id'])),
    );
    areAllOwnersSeen = owners.length === ids.length;
    return seen < sum(owners.map((row) => Number(row[field]))) ? all : [];
  });
  if (short.length > 0) return 'fewer';
  return areAllOwnersSeen ? 'same' : 'unknown';
}
