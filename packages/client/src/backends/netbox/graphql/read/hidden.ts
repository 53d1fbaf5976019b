import { NetBoxError } from '../../../../base/netbox-error.js';
import { SharedLoad } from '../../../../base/shared-load.js';
import type { Transport } from '../../../../http/types.js';
import type { Session } from '../../session.js';
import type { Selected } from '../document/selection.js';
import { isLabelOf } from './labels.js';
import type { Prepared } from './prepare.js';

const LIFETIME = 60_000;

/** By token, then by endpoint. */
const verdicts = new WeakMap<Session, Map<string, SharedLoad<boolean, Transport>>>();

/** The label of a field's type, if the token may not view that type at all. */
export async function hiddenLabel(
  { session: context, signal }: Prepared,
  { type }: Selected,
): Promise<string | undefined> {
  const label = context.typed.labels.find((each) => isLabelOf(each, type.name.replace(/Type$/, '')));
  const endpoint = label && context.typed.type(label)?.endpoint;
  if (!endpoint) return undefined;
  const known = verdicts.get(context) ?? new Map<string, SharedLoad<boolean, Transport>>();
  const verdict =
    known.get(endpoint) ?? new SharedLoad((transport, own) => isForbidden(transport, endpoint, own), LIFETIME);
  verdicts.set(context, known.set(endpoint, verdict));
  return (await verdict.get(context.transport, signal)) ? label : undefined;
}

/** GraphQL answers such a token with no rows, where REST answers 403. Asking for an id that no object has is cheap. */
async function isForbidden(transport: Transport, endpoint: string, signal: AbortSignal): Promise<boolean> {
  try {
    await transport.get(`${endpoint}/0`, [], { signal });
    return false;
  } catch (error) {
    if (!(error instanceof NetBoxError)) throw error;
    // A proxy's 403 has no JSON, and any other failure says nothing about an answer that has already come.
    return error.code === 'forbidden' && error.body !== undefined;
  }
}
