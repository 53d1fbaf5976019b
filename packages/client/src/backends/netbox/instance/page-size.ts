import { compareVersions } from '@netbox-ts/catalog';
import { NetBoxError } from '../../../base/netbox-error.js';
import { isRecord } from '../../../base/records.js';
import { SharedLoad } from '../../../base/shared-load.js';
import type { Transport, UrlParameters } from '../../../http/types.js';
import type { Server } from '../session.js';
import { objectTypesPath } from './load.js';

/** An administrator can change the setting while NetBox runs. */
const LIFETIME = 60_000;
/** The largest limit that both of NetBox's APIs take. */
const LARGEST_LIMIT = 2 ** 31 - 1;

export interface PageSize {
  /** The most rows in one page of a list. */
  readonly most: number;
  /** Before 4.4.3 a larger PAGINATE_COUNT overrides MAX_PAGE_SIZE in lists, so other reads may stop sooner. */
  readonly mayBeLower: boolean;
}

const sizes = new WeakMap<object, SharedLoad<PageSize, Transport>>();

/** No endpoint states MAX_PAGE_SIZE, but the link back from a page past the end shows the limit that was granted. */
export function serverPageSize(transport: Transport, server: Server, signal?: AbortSignal): Promise<PageSize> {
  const size = sizes.get(server.identity) ?? new SharedLoad((...how) => loadPageSize(server.version, ...how), LIFETIME);
  sizes.set(server.identity, size);
  return size.get(transport, signal, transport.timeout);
}

async function loadPageSize(version: string, transport: Transport, signal: AbortSignal): Promise<PageSize> {
  async function granted(limit: UrlParameters): Promise<number> {
    // Every token may list the object types.
    const page = await transport.get(objectTypesPath(version), [...limit, ['offset', '1000000']], {
      signal,
      mainBranch: true,
    });
    const size = Number(/[?&]limit=(\d+)/.exec(isRecord(page) ? String(page.previous) : '')?.[1]);
    if (size > 0) return size;
    throw new NetBoxError(
      'invalid_response',
      'NetBox did not show its page size, so a cut list could not be told from a whole one.',
    );
  }
  const most = await granted([['limit', String(LARGEST_LIMIT)]]);
  return { most, mayBeLower: compareVersions(version, '4.4.3') < 0 && most === (await granted([])) };
}
