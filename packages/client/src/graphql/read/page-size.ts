import { NetBoxError } from '../../errors/netbox-error.js';
import type { Query, Transport } from '../../http/types.js';
import { SharedLoad } from '../../instance/shared-load.js';
import { isRecord, LARGEST_INT } from '../values.js';
import type { Prepared } from './prepare.js';

/** An administrator can change the setting while NetBox runs. */
const LIFETIME = 60_000;
const PAST_THE_END: Query = [
  ['limit', String(LARGEST_INT)],
  ['offset', '1000000'],
];

const sizes = new WeakMap<object, SharedLoad<number>>();

export function serverPageSize({ session, server, signal }: Prepared): Promise<number> {
  const size = sizes.get(server.identity) ?? new SharedLoad(loadPageSize, LIFETIME);
  sizes.set(server.identity, size);
  return size.get(session.context.transport, signal);
}

/**
 * No endpoint states MAX_PAGE_SIZE. REST shows it in the link back from a page past the end, and every token may list
 * the object types.
 */
async function loadPageSize(transport: Transport, signal: AbortSignal): Promise<number> {
  const page = await transport.get('core/object-types', PAST_THE_END, { signal, mainBranch: true });
  const size = Number(/[?&]limit=(\d+)/.exec(isRecord(page) ? String(page.previous) : '')?.[1]);
  if (size > 0) return size;
  throw new NetBoxError(
    'invalid_response',
    'NetBox did not show its page size, so a cut list could not be told from a whole one.',
  );
}
