import { NetBoxError } from '../../../../base/netbox-error.js';
import { SharedLoad } from '../../../../base/shared-load.js';
import type { Transport } from '../../../../http/types.js';
import type { Session } from '../../session.js';
import { NO_ID } from '../arguments.js';
import type { Prepared } from '../prepare.js';

const LIFETIME = 60_000;

/** By token, then by endpoint. */
const verdicts = new WeakMap<Session, Map<string, SharedLoad<boolean, Transport>>>();

/** Whether the token may not view a GraphQL type at all. REST then answers 403, even for an id that no row has. */
export async function isForbidden({ session, typeOf, signal }: Prepared, name: string): Promise<boolean> {
  const type = typeOf(name);
  // Django's content types are in GraphQL for every token.
  if (!type || type.label === 'contenttypes.contenttype') return false;
  const { endpoint } = type;
  const known = verdicts.get(session) ?? new Map<string, SharedLoad<boolean, Transport>>();
  const verdict = known.get(endpoint) ?? new SharedLoad((transport, own) => ask(transport, endpoint, own), LIFETIME);
  verdicts.set(session, known.set(endpoint, verdict));
  return verdict.get(session.transport, signal);
}

async function ask(transport: Transport, endpoint: string, signal: AbortSignal): Promise<boolean> {
  try {
    await transport.get(`${endpoint}/${NO_ID}`, [], { signal });
    return false;
  } catch (error) {
    if (!(error instanceof NetBoxError) || (error.code !== 'forbidden' && error.code !== 'not_found')) throw error;
    return error.code === 'forbidden';
  }
}
