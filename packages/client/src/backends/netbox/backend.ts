import { DEFAULT_SEARCH_TYPES, FURTHER_SEARCH_TYPES, type Model } from '@netbox-ts/catalog';
import { warnOnConsole } from '../../base/warnings.js';
import type { Transport } from '../../http/types.js';
import type { ClientOptions } from '../../methods/types/options.js';
import { DEFAULT_LIMITS, withLimits } from '../../query/limits.js';
import type { Routing } from '../common/routing.js';
import { ABILITIES, checkId } from './ids.js';
import { loadCustomFields } from './instance/custom-fields.js';
import type { Instance } from './instance/instance.js';
import { servedType } from './instance/served-type.js';
import { stripNestedCounts } from './nested-counts.js';
import { MASKING } from './redact.js';
import { SECRET_HOLDERS } from './secrets.js';
import type { Session } from './session.js';
import { openSource } from './source.js';
import { VERIFICATION } from './verify/verification.js';

export const SEARCH = { filter: 'q', types: DEFAULT_SEARCH_TYPES, further: FURTHER_SEARCH_TYPES };

/** What every token's client of one NetBox shares. */
export interface Shared {
  instance: Instance;
  routing: Routing;
  typed: Model;
  typedGraphql: (() => Promise<string>) | undefined;
  options: Pick<ClientOptions, 'graphql' | 'redactSecrets' | 'limits' | 'onWarning'>;
}

export function netboxBackend(
  { instance, routing, typed, typedGraphql, options }: Shared,
  transport: Transport,
): Session {
  const server = instance.serverFor(transport);
  return {
    transport,
    typed,
    typedGraphql,
    server,
    served: (name, signal) => servedType({ typed, server }, name, signal),
    customFields: async ({ signal } = {}) => (await loadCustomFields(transport, { signal })).fields,
    contentTypeIds: (labels, signal) => instance.contentTypeIds(transport, labels, signal),
    checkId,
    abilities: ABILITIES,
    search: SEARCH,
    source: (opening) => openSource({ transport, routing, server }, opening),
    related: async (target, limit) => (await import('./on-demand.js')).readRelated(target, limit),
    verification: VERIFICATION,
    secrets: {
      areIn: (label) => SECRET_HOLDERS.some((holder) => holder.label === label),
      masking: options.redactSecrets ? MASKING : undefined,
    },
    tidy: stripNestedCounts,
    limits: withLimits(DEFAULT_LIMITS, options.limits, 'invalid_config'),
    onWarning: options.onWarning ?? warnOnConsole,
  };
}
