import { type Catalog, createModel } from '@netbox-ts/catalog';
import { remakes } from './backends/common/remake.js';
import { routingOf } from './backends/common/routing.js';
import { assembleClient } from './backends/netbox/client.js';
import { Instance } from './backends/netbox/instance/instance.js';
import { createTransport } from './http/transport.js';
import { checkClientOptions } from './methods/client-options.js';
import { type Definition, filterSchemaFor, type Module, modelOf } from './methods/module.js';
import type { SchemaShape } from './methods/types/schema.js';

export type { Catalog } from '@netbox-ts/catalog';
export type { Client } from './methods/types/client.js';
export type { ConditionsOf } from './methods/types/conditions.js';
export type { OrderOption, ShapeOptions } from './methods/types/options.js';
export type { RowOf } from './methods/types/results.js';
export type { PartOf, SchemaShape, TypeName } from './methods/types/schema.js';

/** The values that a generated module exports. */
export type NetBoxModule<S extends SchemaShape> = Module<S>;

/** Binds the client to one NetBox's catalog and types. Generated modules call it. */
export function defineClient<S extends SchemaShape>(definition: Definition): Omit<NetBoxModule<S>, 'filterSchema'> {
  const typed = modelOf(createModel, definition.catalog);
  return {
    createClient(options = {}) {
      checkClientOptions(options, 'createClient', ['schema']);
      const { schema, graphql, limits, redactSecrets, onWarning, ...connection } = options;
      const routing = routingOf(options);
      const transport = createTransport(connection);
      const instance = new Instance({ typed, trustsTypes: schema === 'bundled', branch: connection.branch });
      const shared = {
        instance,
        routing,
        typed,
        typedGraphql: definition.graphqlSdl,
        options: { graphql, limits, redactSecrets, onWarning },
      };
      const client = assembleClient<S>(shared, transport);
      remakes.set(client, { typed, transport, assemble: (...how) => assembleClient(shared, ...how) });
      return client;
    },
    objectTypes: Object.freeze([...typed.labels]) as NetBoxModule<S>['objectTypes'],
  };
}

/** It is apart from {@link defineClient} so that a bundler can leave zod out where `filterSchema` is not used. */
export function defineFilterSchema<S extends SchemaShape>(catalog: Catalog): NetBoxModule<S>['filterSchema'] {
  return filterSchemaFor<S>(createModel, catalog);
}

/** {@link defineClient} and {@link defineFilterSchema} in one, as modules from earlier generators call it. */
export function defineNetBox<S extends SchemaShape>(definition: Definition): NetBoxModule<S> {
  return { ...defineClient<S>(definition), filterSchema: defineFilterSchema<S>(definition.catalog) };
}
