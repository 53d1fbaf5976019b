import { orIfForbidden } from '../../../base/forbidden.js';
import type { Row } from '../../../base/records.js';
import { SharedLoad } from '../../../base/shared-load.js';
import { readList } from '../../../http/lists.js';
import type { Transport } from '../../../http/types.js';
import { sum } from '../../../plan/split.js';
import { lasting } from '../../common/hidden/lasting.js';
import { isConstraint, PERMISSION, type Rights, sightFrom } from '../../common/hidden/sight.js';
import { type Asker, orIfFails, readSide, sideQuery } from '../../common/side-query.js';
import type { Executor } from '../session.js';

/** An administrator can change permissions at any time. */
const LIFETIME = 60_000;
/** Enough to give most constraints away, and few enough for one request. */
const MOST_TENANTS = 50;

/** By transport, since each has one token. */
const known = new WeakMap<Transport, SharedLoad<Rights, Transport>>();

/** Whether the token's permissions, if it may read them, show that no row of the type is hidden from it. */
export async function seesAll({ executor: { backend, signal } }: Asker<Executor>, label: string): Promise<boolean> {
  // A test's own rows are all that there is.
  if (!backend.verification) return true;
  const { transport } = backend;
  const rights = known.get(transport) ?? new SharedLoad(loadRights, LIFETIME);
  known.set(transport, rights);
  return sightFrom(await rights.get(transport, signal, transport.timeout), label) === 'all';
}

async function loadRights(transport: Transport, signal: AbortSignal): Promise<Rights> {
  const unlessDenied = <T>(read: Promise<T>) =>
    orIfFails(read, undefined, ['forbidden', 'not_found', 'inconsistent_read']);
  const enabled = Object.entries({ enabled: 'true', exclude_m2m: 'false', sort: 'id' });
  const rows = await unlessDenied(readList(transport, 'users/permissions', enabled, { signal }));
  const permissions = (rows ?? [])
    .filter(({ actions }) => (actions as string[]).includes('view'))
    .map(({ object_types, constraints }: Row) => ({
      types: object_types as string[],
      // Nautobot does not say whose token this is, so any permission may be its user's.
      userIds: [],
      hasGroups: true,
      isConstrained: isConstraint(constraints),
    }));
  // Only a superuser can read lists that no permission opens.
  const areOpened = permissions.some(({ types }) => types.includes(PERMISSION) || types.includes('users.user'));
  const users = rows && !areOpened && (await unlessDenied(transport.get('users/users', [['limit', '1']], { signal })));
  return { isSuperuser: Boolean(users), permissions };
}

/** Whether tenants count more rows of the type than the token sees. Their counts take no notice of rights. */
export async function missesSome(asker: Asker, label: 'ipam.prefix' | 'ipam.ipaddress'): Promise<boolean> {
  const { executor, type } = asker;
  const field = `${label.slice('ipam.'.length)}_count`;
  const tenants = executor.page(sideQuery(type.model, 'tenancy.tenant', {}, ['id']), { limit: MOST_TENANTS });
  const ids = (await orIfForbidden(tenants, { rows: [] })).rows.map(({ id }) => id);
  const short = await lasting(ids.length > 0 ? [ids] : [], async (all, inTurn) => {
    const [counts, seen] = await inTurn(
      () => readSide(asker, 'tenancy.tenant', { id: ids }, [field]),
      () => executor.count(sideQuery(type.model, label, { tenant: ids }, ['id'])),
    );
    return seen < sum(counts.map((row) => Number(row[field]))) ? all : [];
  });
  return short.length > 0;
}
