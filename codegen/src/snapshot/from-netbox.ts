import type { ListedObjectType } from '@netbox-ts/catalog';
import { introspect } from '@netbox-ts/client/backends/netbox/graphql/introspect';
import {
  loadCustomFields,
  loadObjectTypes,
  loadOpenApi,
  loadStatus,
} from '@netbox-ts/client/backends/netbox/instance/load';
import { NetBoxError } from '@netbox-ts/client/base/netbox-error';
import { createTransport } from '@netbox-ts/client/http/transport';
import type { RequestOptions, Transport } from '@netbox-ts/client/http/types';
import { type GraphQLSchema, lexicographicSortSchema, parse, print, printSchema, visit } from 'graphql';
import type { CodegenOptions } from '../options.js';
import { type OpenApi, slimOpenApi, sortedBy } from './openapi.js';
import type { Snapshot } from './snapshot.js';

export async function snapshotFromNetBox({ signal, onProgress, ...connection }: CodegenOptions): Promise<Snapshot> {
  const transport = createTransport(connection);
  const request = { signal };
  try {
    onProgress?.(`Asking ${transport.baseUrl} for its version`);
    const { version, plugins } = await loadStatus(transport, request);
    onProgress?.(`Reading the schemas of NetBox ${version}`);
    const [document, graphqlSdl, listed, custom] = await Promise.all([
      loadOpenApi(transport, request),
      loadSdl(transport, request),
      loadObjectTypes(transport, version, request),
      loadCustomFields(transport, request),
    ]);
    const openapi = slimOpenApi(document);
    const objectTypes = sortedBy(listed, (type) => type.label);
    return {
      facts: {
        netboxVersion: version,
        plugins: Object.fromEntries(sortedBy(Object.entries(plugins), ([name]) => name)),
        objectTypes,
        customFields: sortedBy(custom.fields, (field) => field.name).map((field) => ({
          ...field,
          objectTypes: field.objectTypes.toSorted(),
        })),
      },
      openapi,
      graphqlSdl,
      warnings: [
        ...custom.hidden,
        ...(graphqlSdl === undefined ? ['GraphQL is disabled on this NetBox, so there are no GraphQL types.'] : []),
        ...undocumentedPlugins(objectTypes, openapi),
      ],
    };
  } finally {
    await transport.close();
  }
}

async function loadSdl(transport: Transport, request: RequestOptions): Promise<string | undefined> {
  try {
    return printSdl(await introspect(transport, request));
  } catch (error) {
    if (error instanceof NetBoxError && error.code === 'graphql_disabled') return undefined;
    throw error;
  }
}

/** The schema in a fixed order and without its prose. */
function printSdl(schema: GraphQLSchema): string {
  const document = parse(printSchema(lexicographicSortSchema(schema)), { noLocation: true });
  return `${print(visit(document, { StringValue: (_node, key) => (key === 'description' ? null : undefined) }))}\n`;
}

/** NetBox caches its OpenAPI document for a day, so a plugin that was just installed can be missing from it. */
export function undocumentedPlugins(objectTypes: readonly ListedObjectType[], { paths }: OpenApi): string[] {
  const roots = new Set(objectTypes.flatMap(({ endpoint }) => endpoint?.match(/^plugins\/[^/]+\//) ?? []));
  return [...roots]
    .filter((root) => !Object.keys(paths).some((path) => path.includes(`/api/${root}`)))
    .map((root) => `NetBox's cached OpenAPI document lacks /api/${root}. Clear NetBox's cache, or try again in a day.`);
}
