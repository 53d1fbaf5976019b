import { createModel, type InstanceFacts, type Model, SchemaError } from '@netbox-ts/catalog';
import { buildCatalog } from '@netbox-ts/catalog/build';
import { createNautobotModel } from '@netbox-ts/catalog/nautobot';
import { buildNautobotCatalog } from '@netbox-ts/catalog/nautobot/build';
import { NetBoxError } from '@netbox-ts/client/base/netbox-error';
import type { OpenApi } from './openapi.js';
import { outlineIn } from './sdl.js';

/** Everything that types are generated from. */
export interface Snapshot {
  /** Absent for NetBox. */
  product?: 'Nautobot' | undefined;
  facts: InstanceFacts;
  openapi: OpenApi;
  /** Absent when GraphQL was disabled, or the source was an OpenAPI file. */
  graphqlSdl: string | undefined;
  /** Sentences on what could not be seen. */
  warnings: string[];
}

export function modelOf({ product, openapi, graphqlSdl = '', facts }: Snapshot): Model {
  return understanding(() =>
    product === 'Nautobot'
      ? createNautobotModel(buildNautobotCatalog(openapi, outlineIn(graphqlSdl), facts))
      : createModel(buildCatalog(openapi, facts)),
  );
}

/** Gives the catalog's errors the form that callers know. */
export function understanding<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof SchemaError ? new NetBoxError('invalid_schema', error.message) : error;
  }
}
