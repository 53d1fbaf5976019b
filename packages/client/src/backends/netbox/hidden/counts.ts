import type { Model } from '@netbox-ts/catalog';
import { orIfForbidden } from '../../../base/forbidden.js';
import { sum } from '../../../plan/split.js';
import type { Executor } from '../session.js';
import { sideQuery, type Where } from '../side-query.js';
import { lasting } from './lasting.js';
import { sightOf } from './rights.js';

/** A field in which one type counts the rows of another, whoever asks. */
export interface Counter {
  readonly owner: string;
  readonly field: string;
  readonly label: string;
  /** The filter of `label` that takes the owner's id. */
  readonly by: string;
}

export interface Asker {
  readonly executor: Executor;
  readonly model: Model;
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
  const sight = await sightOf(asker.executor, label);
  if (sight !== 'unknown') return sight === 'some';
  const counters = COUNTERS.filter((counter) => counter.label === label);
  const found = await Promise.all(counters.map((counter) => fallsShortAnywhere(asker, counter)));
  return found.includes(true);
}

async function fallsShortAnywhere(asker: Asker, counter: Counter): Promise<boolean> {
  const owners = asker.executor.page(sideQuery(asker.model, counter.owner, {}, ['id']), { limit: MOST_OWNERS });
  const { rows } = await orIfForbidden(owners, { rows: [] });
  return (
    (await compareCounts(
      asker,
      counter,
      rows.map(({ id }) => id),
    )) === 'fewer'
  );
}

/** Whether the token sees as many rows of these owners as they count. It is unknown if it may not view every owner. */
export async function compareCounts(
  { executor, model }: Asker,
  { owner, field, label, by }: Counter,
  ids: readonly unknown[],
): Promise<'same' | 'fewer' | 'unknown'> {
  const query = (type: string, where: Where, fields: string[]) => sideQuery(model, type, where, fields);
  let areAllOwnersSeen = false;
  const short = await lasting(ids.length > 0 ? [ids] : [], async (all, inTurn) => {
    const [owners, seen] = await inTurn(
      () => orIfForbidden(executor.all(query(owner, { id: ids }, [field])), []),
      () => executor.count(query(label, { [by]: ids }, ['id'])),
    );
    areAllOwnersSeen = owners.length === ids.length;
    return seen < sum(owners.map((row) => Number(row[field]))) ? all : [];
  });
  if (short.length > 0) return 'fewer';
  return areAllOwnersSeen ? 'same' : 'unknown';
}
