import type { ListedObjectType } from '@netbox-ts/catalog';
import { introspect } from '@netbox-ts/client/backends/netbox/graphql/introspect';
import {
  loadCustomFields,
  loadObjectTypes,
  loadOpenApi,
  loadStatus,
} from '@netbox-ts/client/backends/netbox/instance/load';
import { NetBoxError } from '@netbox-ts/client/base/netbox-error';
import type { RequestOptions, Transport } from '@netbox-ts/client/http/types';
import type { CodegenOptions } from '../options.js';
import { type OpenApi, slimOpenApi } from './openapi.js';
import { printSdl } from './sdl.js';
import type { Snapshot } from './snapshot.js';

export async function snapshotFromNetBox(
  transport: Transport,
  { signal, onProgress }: CodegenOptions,
): Promise<Snapshot> {
  const request = { signal };
  const { version, plugins } = await loadStatus(transport, request);
  onProgress?.(`Reading the schemas of NetBox ${version}`);
  const [document, graphqlSdl, objectTypes, custom] = await Promise.all([
    loadOpenApi(transport, request),
    loadSdl(transport, request),
    loadObjectTypes(transport, version, request),
    loadCustomFields(transport, request),
  ]);
  const openapi = slimOpenApi(document);
  return {
    facts: { netboxVersion: version, plugins, objectTypes, customFields: custom.fields },
    openapi,
    graphqlSdl,
    warnings: [
      ...custom.hidden,
      ...(graphqlSdl === undefined ? ['GraphQL is disabled on this NetBox, so there are no GraphQL types.'] : []),
      ...undocumentedPlugins(objectTypes, openapi),
    ],
  };
}

async function loadSdl(transport: Transport, request: RequestOptions): Promise<string | undefined> {
  try {
    return printSdl(await introspect(transport, request));
  } catch (error) {
    if (error instanceof NetBoxError && error.code === 'graphql_disabled') return undefined;
    throw error;
  }
}

/** NetBox caches its OpenAPI document for a day, so a plugin that was just installed can be missing from it. */
export function undocumentedPlugins(objectTypes: readonly ListedObjectType[], { paths }: OpenApi): string[] {
  const roots = new Set(objectTypes.flatMap(({ endpoint }) => endpoint?.match(/^plugins\/[^/]+\//) ?? []));
  return [...roots]
    .sort()
    .filter((root) => !Object.keys(paths).some((path) => path.includes(`/api/${root}`)))
    .map((root) => `NetBox's cached OpenAPI document lacks /api/${root}. Clear NetBox's cache, or try again in a day.`);
}
