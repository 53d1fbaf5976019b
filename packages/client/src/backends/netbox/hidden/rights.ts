import { inRange } from '@netbox-ts/catalog';
import type { NetBoxError } from '../../../base/netbox-error.js';
import type { Row } from '../../../base/records.js';
import { SharedLoad } from '../../../base/shared-load.js';
import { pageOf, readList } from '../../../http/lists.js';
import type { Transport, UrlParameters } from '../../../http/types.js';
import {
  hiddenRows,
  isConstraint,
  PERMISSION,
  type Permission,
  type Rights,
  type Sight,
  sightFrom,
} from '../../common/hidden/sight.js';
import { type Asker, idOf, orIfFails } from '../side-query.js';

export { hiddenRows };

/** An administrator can change permissions at any time. */
const LIFETIME = 60_000;

/** By transport, since each has one token. */
const known = new WeakMap<Transport, SharedLoad<Rights, Transport>>();

/** Whether constraints hide rows of a type from the token, as far as it may read its own rights. */
export async function sightOf({ executor: { backend, signal } }: Asker, label: string): Promise<Sight> {
  if (!backend.verification) return 'all';
  const { transport } = backend;
  const { version } = await backend.server(signal);
  const rights = known.get(transport) ?? new SharedLoad((...how) => loadRights(version, ...how), LIFETIME);
  known.set(transport, rights);
  return sightFrom(await rights.get(transport, signal, transport.timeout), label);
}

/** NetBox does not tell a token its rights, so they are inferred from the lists that it may read. */
async function loadRights(version: string, transport: Transport, signal: AbortSignal): Promise<Rights> {
  const options = { signal, mainBranch: true };
  const get = (path: string, query: UrlParameters = []) => unlessDenied(transport.get(path, query, options));
  const superuser = { isSuperuser: true, permissions: [] };
  // Earlier releases show their list of plugins to staff, whose permissions may have constraints.
  const hasSuperuserTest = inRange(version, { since: '4.5' });
  if (hasSuperuserTest && (await get('plugins/installed-plugins'))) return superuser;

  const toView = Object.entries({ enabled: 'true', can_view: 'true', fields: 'object_types,users,groups,constraints' });
  const rows = await unlessDenied(readList(transport, 'users/permissions', toView, options));
  if (!rows) return { permissions: [] };
  const permissions = rows.map(permissionOf);

  // Only a superuser can read lists that no permission opens.
  const areOpened = permissions.some(({ types }) => types.includes(PERMISSION) || types.includes('users.user'));
  if (!hasSuperuserTest && !areOpened && (await get('users/users', [['limit', '1']]))) return superuser;

  return { permissions, userId: await userIdOf(transport, version, signal) };
}

/** The id of the token's user, where NetBox tells it. */
export async function userIdOf(
  transport: Transport,
  version: string,
  signal: AbortSignal | undefined,
): Promise<unknown> {
  const get = (path: string, query: UrlParameters = []) =>
    unlessDenied(transport.get(path, query, { signal, mainBranch: true }));
  if (inRange(version, { since: '4.5' })) return idOf(await get('authentication-check')) ?? undefined;
  // By default a user may view their own tokens, and no others. Only the owners are asked for, never the keys.
  const tokens = await get('users/tokens', [['fields', 'user']]);
  const page = tokens ? pageOf(tokens, transport, 'users/tokens') : undefined;
  const owners = [...new Set(page?.rows.map(({ user }) => idOf(user)))];
  return owners.length === 1 && !page?.hasNext ? owners[0] : undefined;
}

function permissionOf({ object_types, users, groups, constraints }: Row): Permission {
  return {
    types: object_types as string[],
    userIds: (users as Row[]).map(idOf),
    hasGroups: (groups as Row[]).length > 0,
    isConstrained: isConstraint(constraints),
  };
}

/** A gateway may close these paths too. Rights that cannot be read, or change during the read, are simply not known. */
function unlessDenied<T>(read: Promise<T>): Promise<T | undefined> {
  return orIfFails(read, undefined, ['forbidden', 'not_found', 'inconsistent_read']);
}

/** For a token that is known not to see some rows of the type, where nothing tells whether they matter. */
export function uncheckable(label: string, what: string): NetBoxError {
  return hiddenRows(
    label,
    `Constraints hide rows of ${label} from the token, and NetBox does not tell if any lie in ${what}.`,
  );
}
