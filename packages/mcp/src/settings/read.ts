import { readSettings } from '@netbox-ts/shared/settings/read';
import type { McpOptions } from './options.js';
import { SETTINGS } from './table.js';

/**
 * Reads options from sets of variables, such as `process.env`; an earlier set wins. Names may be in any case, and a
 * blank value counts as unset. Fails with `invalid_config`, naming every bad variable.
 */
export function readMcpOptions(...sources: Readonly<Record<string, unknown>>[]): McpOptions {
  return readSettings(SETTINGS, sources);
}
