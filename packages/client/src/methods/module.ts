import { type Catalog, type Model, SchemaError } from '@netbox-ts/catalog';
import type { ZodType } from 'zod';
import { NetBoxError } from '../base/netbox-error.js';
import { typeIn } from '../query/names.js';
import { filterSchemaOf } from './filter-schema.js';
import type { Client } from './types/client.js';
import type { ClientOptions } from './types/options.js';
import type { PartOf, SchemaShape, TypeName } from './types/schema.js';

/** The values that a generated module exports. */
export interface Module<S extends SchemaShape, Options = ClientOptions> {
  createClient(options?: Options): Client<S>;
  objectTypes: readonly (keyof S['types'] & string)[];
  /** Takes only the keys in `pick`, which keeps a tool's definition small. */
  filterSchema<T extends TypeName<S>, Key extends keyof PartOf<S, T, 'filters'>>(
    type: T,
    options: { pick: readonly Key[] },
  ): ZodType<Partial<Pick<PartOf<S, T, 'filters'>, Key>>>;
  filterSchema<T extends TypeName<S>>(type: T): ZodType<PartOf<S, T, 'filters'>>;
}

/** What a generated module holds of its server. */
export interface Definition {
  catalog: Catalog;
  graphqlSdl?: (() => Promise<string>) | undefined;
}

type CreateModel = (catalog: Catalog) => Model;

export function modelOf(createModel: CreateModel, catalog: Catalog): Model {
  try {
    return createModel(catalog);
  } catch (error) {
    throw error instanceof SchemaError ? new NetBoxError('invalid_schema', error.message) : error;
  }
}

export function filterSchemaFor<S extends SchemaShape>(
  createModel: CreateModel,
  catalog: Catalog,
): Module<S>['filterSchema'] {
  let typed: Model | undefined;
  return (type: string, options?: unknown) => {
    typed ??= modelOf(createModel, catalog);
    // `objectTypes.map(filterSchema)` passes an index.
    return filterSchemaOf(typeIn(typed, type), typeof options === 'number' ? undefined : options) as never;
  };
}
