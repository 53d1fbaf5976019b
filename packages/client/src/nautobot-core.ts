import type { Catalog } from '@netbox-ts/catalog';
import { createNautobotModel } from '@netbox-ts/catalog/nautobot';
import { remakes } from './backends/common/remake.js';
import { assembleClient, open } from './backends/nautobot/open.js';
import type { ClientOptions } from './backends/nautobot/traits.js';
import { checkClientOptions } from './methods/client-options.js';
import { type Definition, filterSchemaFor, type Module, modelOf } from './methods/module.js';
import type { Client } from './methods/types/client.js';
import type { SchemaShape } from './methods/types/schema.js';

export type { Catalog } from '@netbox-ts/catalog';
export type { Traits } from './backends/nautobot/traits.js';
export type { Client } from './methods/types/client.js';
export type { ConditionsOf } from './methods/types/conditions.js';
export type { OrderOption, ShapeOptions } from './methods/types/options.js';
export type { RowOf } from './methods/types/results.js';
export type { PartOf, SchemaShape, TypeName } from './methods/types/schema.js';

/** The values that a module of Nautobot's types exports. */
export type NautobotModule<S extends SchemaShape> = Module<S, ClientOptions>;

/** Binds the client to one Nautobot's catalog and types. Generated modules call it. */
export function defineClient<S extends SchemaShape>(definition: Definition): Omit<NautobotModule<S>, 'filterSchema'> {
  const typed = modelOf(createNautobotModel, definition.catalog);
  return {
    createClient(options = {}) {
      checkClientOptions(options, 'createClient', ['schema']);
      const { transport, shared } = open(options, typed);
      const whole = { ...shared, typed, typedGraphql: definition.graphqlSdl };
      const client = assembleClient(whole, transport);
      remakes.set(client, {
        typed,
        transport,
        assemble: (other, adapt, more) => assembleClient(whole, other, more, adapt),
      });
      return client as Client<S>;
    },
    objectTypes: Object.freeze([...typed.labels]) as NautobotModule<S>['objectTypes'],
  };
}

/** It is apart from {@link defineClient} so that a bundler can leave zod out where `filterSchema` is not used. */
export function defineFilterSchema<S extends SchemaShape>(catalog: Catalog): NautobotModule<S>['filterSchema'] {
  return filterSchemaFor<S>(createNautobotModel, catalog);
}
