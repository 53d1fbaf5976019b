import type { Model } from '@netbox-ts/catalog';
import { NetBoxError } from '../../base/netbox-error.js';
import { createTransport } from '../../http/transport.js';
import type { Transport } from '../../http/types.js';
import type { ClientOptions } from '../../methods/types/options.js';
import type { CatalogCache } from '../common/catalog-cache.js';
import { routingOf } from '../common/routing.js';
import type { Shared } from './backend.js';
import { nautobotInstance } from './instance/instance.js';
import { WIRE } from './instance/load.js';

export { assembleClient } from './client.js';

/** The way to a Nautobot, and what its clients share but their types. It checks the options and sends nothing. */
export function open(
  options: ClientOptions & { catalogCache?: CatalogCache | undefined },
  typed: Model | undefined,
): { transport: Transport; shared: Omit<Shared, 'typed' | 'typedGraphql'> } {
  const { schema, catalogCache, graphql, limits, redactSecrets, onWarning, ...connection } = options;
  if (connection.branch !== undefined) {
    throw new NetBoxError('invalid_config', 'branch is for NetBox. Nautobot would ignore it, so leave it out.');
  }
  const shared = {
    instance: nautobotInstance({ typed, trustsTypes: schema === 'bundled', catalogCache }),
    routing: routingOf(options, WIRE),
    options: { graphql, limits, redactSecrets, onWarning },
  };
  return { transport: createTransport(connection, WIRE), shared };
}
