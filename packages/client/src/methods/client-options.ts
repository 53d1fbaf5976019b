import { NetBoxError } from '../base/netbox-error.js';
import { checkOptionKeys, typeIssues } from '../base/options.js';
import { transportOptionKeys } from '../http/transport.js';
import type { ClientOptions } from './types/options.js';

/** Checks the options that are the client's own; the transport checks the rest. */
export function checkClientOptions(options: ClientOptions, method: string, extraKeys: readonly string[]): void {
  checkOptionKeys(
    options,
    [...transportOptionKeys, 'graphql', 'limits', 'redactSecrets', 'route', 'onRoute', 'onWarning', ...extraKeys],
    method,
    'invalid_config',
  );
  const issues = [
    ...typeIssues('redactSecrets', options.redactSecrets, 'boolean'),
    ...typeIssues('onWarning', options.onWarning, 'function'),
  ];
  if (![undefined, 'auto', 'bundled'].includes(options.schema)) {
    issues.push({ key: 'schema', reason: 'It names no mode.', fix: "Give 'auto' or 'bundled'." });
  }
  if (issues.length > 0) throw new NetBoxError('invalid_config', `${method} was refused.`, { issues });
}
