import { NetBoxError } from '../../../../base/netbox-error.js';
import { SharedLoad } from '../../../../base/shared-load.js';
import type { Transport } from '../../../../http/types.js';
import type { Selected } from '../../../common/graphql/document/selection.js';
import type { Session } from '../../session.js';
import { findingsOn } from '../check/lists.js';
import type { Finding } from '../quirks.js';
import { isLabelOf } from './labels.js';
import type { Prepared } from './prepare.js';

const LIFETIME = 60_000;

/** By token, then by endpoint. */
const verdicts = new WeakMap<Session, Map<string, SharedLoad<boolean, Transport>>>();

/** A finding if the token may not view the field's type at all. */
export async function hiddenFindings({ session, quirks, signal }: Prepared, field: Selected): Promise<Finding[]> {
  const label = session.typed.labels.find((each) => isLabelOf(each, field.type.name.replace(/Type$/, '')));
  const endpoint = label && session.typed.type(label)?.endpoint;
  if (!endpoint) return [];
  const known = verdicts.get(session) ?? new Map<string, SharedLoad<boolean, Transport>>();
  const verdict =
    known.get(endpoint) ?? new SharedLoad((transport, own) => isForbidden(transport, endpoint, own), LIFETIME);
  verdicts.set(session, known.set(endpoint, verdict));
  return (await verdict.get(session.transport, signal)) ? findingsOn(field, 'hiddenType', quirks, { type: label }) : [];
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
