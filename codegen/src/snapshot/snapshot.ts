import { createModel, type InstanceFacts, type Model, SchemaError } from '@netbox-ts/catalog';
import { buildCatalog } from '@netbox-ts/catalog/build';
import { NetBoxError } from '@netbox-ts/client/base/netbox-error';
import type { OpenApi } from './openapi.js';

/** Everything that types are generated from. */
export interface Snapshot {
  facts: InstanceFacts;
  openapi: OpenApi;
  /** Absent when GraphQL was disabled, or the source was an OpenAPI file. */
  graphqlSdl: string | undefined;
  /** Sentences on what could not be seen. */
  warnings: string[];
}

export function modelOf({ openapi, facts }: Snapshot): Model {
  try {
    return createModel(buildCatalog(openapi, facts));
  } catch (error) {
    throw error instanceof SchemaError ? new NetBoxError('invalid_schema', error.message) : error;
  }
}
