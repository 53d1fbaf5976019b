import type { Model } from '@netbox-ts/catalog';
import { NAUTOBOT_SEARCH_TYPES } from '@netbox-ts/catalog/nautobot';
import { warnOnConsole } from '../../base/warnings.js';
import type { Transport } from '../../http/types.js';
import type { ClientOptions } from '../../methods/types/options.js';
import { DEFAULT_LIMITS, withLimits } from '../../query/limits.js';
import type { DescribedInstance } from '../common/instance.js';
import type { Routing } from '../common/routing.js';
import { typeAsServed } from '../common/served-type.js';
import { ABILITIES, checkId } from './ids.js';
import { loadCustomFields } from './instance/custom-fields.js';
import { KNOWN_RELEASES } from './instance/instance.js';
import { loadObjectTypes } from './instance/load.js';
import { MASKING, SECRET_HOLDERS } from './secrets.js';
import type { Session } from './session.js';
import { openSource } from './source.js';
import { VERIFICATION } from './verify/verification.js';

const SEARCH = { filter: 'q', ...NAUTOBOT_SEARCH_TYPES };

/** What every token's client of one Nautobot shares. */
export interface Shared {
  instance: DescribedInstance;
  routing: Routing;
  typed: Model;
  typedGraphql: (() => Promise<string>) | undefined;
  options: Pick<ClientOptions, 'graphql' | 'redactSecrets' | 'limits' | 'onWarning'>;
}

export function nautobotBackend(
  { instance, routing, typed, typedGraphql, options }: Shared,
  transport: Transport,
): Session {
  const server = instance.serverFor(transport);
  return {
    transport,
    typed,
    typedGraphql,
    server,
    served: (name, signal) => typeAsServed({ typed, server }, KNOWN_RELEASES, name, signal),
    customFields: async ({ signal } = {}) => (await loadCustomFields(transport, { signal })).fields,
    // Its filters take labels, so all that is asked is whether a type exists.
    contentTypeIds: async (_labels, signal) =>
      new Map((await loadObjectTypes(transport, { signal })).map(({ label }) => [label, label])),
    checkId,
    abilities: ABILITIES,
    search: SEARCH,
    source: (opening) => openSource(transport, routing, opening),
    related: async (target, limit) => (await import('./related/read.js')).readRelated(target, limit),
    verification: VERIFICATION,
    secrets: {
      areIn: (label) =>
        SECRET_HOLDERS.some(
          (holder) =>
            holder.label === label && Object.values(holder.fields).some((secrecy) => typeof secrecy === 'string'),
        ),
      masking: options.redactSecrets ? MASKING : undefined,
    },
    tidy: (row) => row,
    limits: withLimits(DEFAULT_LIMITS, options.limits, 'invalid_config'),
    onWarning: options.onWarning ?? warnOnConsole,
  };
}
