import { NetBoxError } from '../../errors/netbox-error.js';
import { isRecord, LARGEST_INT } from '../values.js';
import type { Prepared } from './prepare.js';
import { remembered } from './remembered.js';

/** An administrator can change the setting while NetBox runs. */
const recall = remembered<number>(60_000);

/**
 * MAX_PAGE_SIZE, which no endpoint states. REST shows it in the link back from a page past the end, and every token may
 * list the object types.
 */
export function serverPageSize({ session, server, signal }: Prepared): Promise<number> {
  return recall(server, '', async () => {
    const query = [
      ['limit', String(LARGEST_INT)],
      ['offset', '1000000'],
    ] as const;
    const page = await session.context.transport.get('core/object-types', query, { signal, mainBranch: true });
    const size = Number(/[?&]limit=(\d+)/.exec(isRecord(page) ? String(page.previous) : '')?.[1]);
    if (size > 0) return size;
    throw new NetBoxError(
      'invalid_response',
      'NetBox did not show its page size, so a cut list could not be told from a whole one.',
    );
  });
}
