import { inject } from 'vitest';
import { compareVersions } from '../../packages/catalog/src/version.js';
import { type RawResponse, send } from '../netbox/api.js';
import { runSql } from '../servers/postgres.js';
import { createTask } from '../servers/task.js';

export interface LiveNautobot {
  /** The server's root, without a trailing slash. */
  url: string;
  /** An administrator's token. The restricted users' are in `test/nautobot/known.ts`. */
  token: string;
  /** Unknown for a running server, unless NAUTOBOT_TEST_DATABASE_URL is set. */
  databaseUrl: string | undefined;
  /** The release, such as `3.3.0`. */
  version: string;
}

/** The seeded Nautobot of this test run. */
export const live: LiveNautobot = inject('nautobot');

export function atLeast(version: string): boolean {
  return compareVersions(live.version, version) >= 0;
}

/**
 * What Nautobot itself answers, with no client in between. `path` is below `api/`, such as `dcim/devices/?x=1` or
 * `graphql/`. A string body is sent as JSON.
 */
export function raw<Body = unknown>(
  path: string,
  { token = live.token, ...init }: RequestInit & { token?: string } = {},
): Promise<RawResponse<Body>> {
  return send<Body>({ url: live.url, token }, `api/${path}`, init);
}

/** Runs SQL in the server's database. Gives a line for each row, with `|` between its columns. */
export async function sql(statements: string): Promise<string[]> {
  if (!live.databaseUrl) throw new Error(`Set NAUTOBOT_TEST_DATABASE_URL to the PostgreSQL database of ${live.url}.`);
  return runSql(createTask(), live.databaseUrl, statements);
}
