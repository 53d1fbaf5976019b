import { NetBoxError } from '../../base/netbox-error.js';
import { typeIssues } from '../../base/options.js';
import { DEFAULT_WIRE } from '../../http/settings.js';
import type { RouteOptions } from '../../methods/types/options.js';

/** A client's {@link RouteOptions} after checking. */
export interface Routing extends Pick<RouteOptions, 'onRoute'> {
  /** Why every read goes by REST, if it does. */
  readonly restOnly: string | undefined;
}

export function routingOf(
  { route, onRoute, branch }: RouteOptions & { branch?: string | undefined },
  { name } = DEFAULT_WIRE,
): Routing {
  const variable = `${name.toUpperCase()}_ROUTE`;
  const key = route === undefined ? variable : 'route';
  const chosen = route ?? (globalThis.process?.env[variable]?.trim().toLowerCase() || 'auto');
  const issues = typeIssues('onRoute', onRoute, 'function');
  if (chosen !== 'auto' && chosen !== 'rest') {
    issues.push({ key, reason: 'It names no route.', fix: "Give 'auto' or 'rest'." });
  }
  if (issues.length > 0) throw new NetBoxError('invalid_config', 'The options were refused.', { issues });
  if (chosen === 'rest') return { onRoute, restOnly: `${key} asks for REST.` };
  return { onRoute, restOnly: branch ? 'GraphQL is not proved to give the same rows in a branch.' : undefined };
}
