import { inject } from 'vitest';
import { compareVersions } from '../../packages/catalog/src/version.js';
import { type RawResponse, send } from '../netbox/api.js';

export interface LiveNetBox {
  /** The server's root, without a trailing slash. */
  url: string;
  /** An administrator's token. */
  token: string;
  /** The read-only token of the seed's restricted user. */
  restrictedToken: string;
  /** Unknown for a running server, unless NETBOX_TEST_DATABASE_URL is set. */
  databaseUrl: string | undefined;
  /** The release, such as `4.3.3`. */
  version: string;
}

/** The seeded NetBox of this test run. */
export const live: LiveNetBox = inject('netbox');

export function atLeast(version: string): boolean {
  return compareVersions(live.version, version) >= 0;
}

/**
 * What NetBox itself answers the administrator, with no client in between.
 * `api/dcim/sites/?x=1`, `dcim/sites/?x=1` and `graphql/` all work; a string body is sent as JSON.
 */
export function raw<Body = unknown>(pathAndQuery: string, init?: RequestInit): Promise<RawResponse<Body>> {
  return send<Body>(live, pathAndQuery.replace(/^\/?(?!\/|api\/|graphql\/)/, 'api/'), init);
}
