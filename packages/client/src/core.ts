import { type Catalog, createModel, type Model, SchemaError } from '@netbox-ts/catalog';
import type { ZodType } from 'zod';
import { routingOf } from './backends/common/routing.js';
import { assembleClient } from './backends/netbox/client.js';
import { Instance } from './backends/netbox/instance/instance.js';
import { NetBoxError } from './base/netbox-error.js';
import { createTransport } from './http/transport.js';
import { checkClientOptions } from './methods/client-options.js';
import { filterSchemaOf } from './methods/filter-schema.js';
import type { Client } from './methods/types/client.js';
import type { ClientOptions } from './methods/types/options.js';
import type { PartOf, SchemaShape, TypeName } from './methods/types/schema.js';
import { typeIn } from './query/names.js';

export type { Catalog } from '@netbox-ts/catalog';
export type { Client } from './methods/types/client.js';
export type { ConditionsOf } from './methods/types/conditions.js';
export type { RowOf } from './methods/types/results.js';
export type { PartOf, SchemaShape, TypeName } from './methods/types/schema.js';

/** The values that a generated module exports. */
export interface NetBoxModule<S extends SchemaShape> {
  createClient(options?: ClientOptions): Client<S>;
  objectTypes: readonly (keyof S['types'] & string)[];
  /** Takes only the keys in `pick`, which keeps a tool's definition small. */
  filterSchema<T extends TypeName<S>, Key extends keyof PartOf<S, T, 'filters'>>(
    type: T,
    options: { pick: readonly Key[] },
  ): ZodType<Partial<Pick<PartOf<S, T, 'filters'>, Key>>>;
  filterSchema<T extends TypeName<S>>(type: T): ZodType<PartOf<S, T, 'filters'>>;
}

/** What a generated module holds of its NetBox. */
interface Definition {
  catalog: Catalog;
  graphqlSdl?: (() => Promise<string>) | undefined;
}

/** Binds the client to one NetBox's catalog and types. Generated modules call it. */
export function defineClient<S extends SchemaShape>(definition: Definition): Omit<NetBoxModule<S>, 'filterSchema'> {
  const typed = modelOf(definition.catalog);
  return {
    createClient(options = {}) {
      checkClientOptions(options, 'createClient', ['schema']);
      const { schema, graphql, limits, redactSecrets, onWarning, ...connection } = options;
      const routing = routingOf(options);
      const transport = createTransport(connection);
      const instance = new Instance({ typed, trustsTypes: schema === 'bundled', branch: connection.branch });
      return assembleClient(
        {
          instance,
          routing,
          typed,
          typedGraphql: definition.graphqlSdl,
          options: { graphql, limits, redactSecrets, onWarning },
        },
        transport,
      );
    },
    objectTypes: Object.freeze([...typed.labels]) as NetBoxModule<S>['objectTypes'],
  };
}

/** It is apart from {@link defineClient} so that a bundler can leave zod out where `filterSchema` is not used. */
export function defineFilterSchema<S extends SchemaShape>(catalog: Catalog): NetBoxModule<S>['filterSchema'] {
  let typed: Model | undefined;
  return (type: string, options?: unknown) => {
    typed ??= modelOf(catalog);
    // `objectTypes.map(filterSchema)` passes an index.
    return filterSchemaOf(typeIn(typed, type), typeof options === 'number' ? undefined : options) as never;
  };
}

/** {@link defineClient} and {@link defineFilterSchema} in one, as modules from earlier generators call it. */
export function defineNetBox<S extends SchemaShape>(definition: Definition): NetBoxModule<S> {
  return { ...defineClient<S>(definition), filterSchema: defineFilterSchema<S>(definition.catalog) };
}

function modelOf(catalog: Catalog): Model {
  try {
    return createModel(catalog);
  } catch (error) {
    throw error instanceof SchemaError ? new NetBoxError('invalid_schema', error.message) : error;
  }
}
