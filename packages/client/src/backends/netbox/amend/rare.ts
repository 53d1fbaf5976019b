import type { NetBoxErrorCode } from '../../../base/netbox-error.js';
import type { Query } from '../../../query/query.js';
import type { Executor, Session } from '../session.js';
import { orIfFails } from '../side-query.js';

const TRUSTED_MS = 300_000;

/** A token or a server that never allows the search gets NetBox's values. After any other failure they would be unchecked by chance. */
const NOT_ALLOWED: readonly NetBoxErrorCode[] = [
  'forbidden',
  'not_found',
  'bad_request',
  'refused',
  'response_too_large',
];

type Find<T> = (call: Executor, query: Query, aside: Executor) => Promise<T[]>;

/**
 * A search for something that most installations lack, made once for each call. When it finds nothing, reads of whole
 * rows trust that for five minutes. A read that names its fields always searches.
 */
export function searchForRare<T>(search: (aside: Executor, query: Query) => Promise<T[]>): Find<T> {
  const noneUntil = new WeakMap<Session, number>();
  const byCall = new WeakMap<Executor, Promise<T[]>>();
  return async (call, query, aside) => {
    const isNamed = query.fields && !query.omits;
    if (!isNamed && Date.now() < (noneUntil.get(call.backend) ?? 0)) return [];
    const searching = byCall.get(call) ?? orIfFails(search(aside, query), [], NOT_ALLOWED);
    byCall.set(call, searching);
    const found = await searching;
    call.signal?.throwIfAborted();
    noneUntil.set(call.backend, found.length === 0 ? Date.now() + TRUSTED_MS : 0);
    return found;
  };
}
