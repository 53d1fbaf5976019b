import { withRowsWhole } from '@netbox-ts/catalog/nautobot/build';
import { loadCustomFields } from '@netbox-ts/client/backends/nautobot/instance/custom-fields';
import { loadObjectTypes, loadOpenApi, loadRelease } from '@netbox-ts/client/backends/nautobot/instance/load';
import { NetBoxError } from '@netbox-ts/client/base/netbox-error';
import type { RequestOptions, Transport } from '@netbox-ts/client/http/types';
import { buildClientSchema, getIntrospectionQuery, type IntrospectionQuery } from 'graphql';
import type { CodegenOptions } from '../options.js';
import { slimOpenApi } from './openapi.js';
import { printSdl } from './sdl.js';
import { type Snapshot, understanding } from './snapshot.js';

export async function snapshotFromNautobot(
  transport: Transport,
  { signal, onProgress }: CodegenOptions,
): Promise<Snapshot> {
  const request = { signal };
  const { version, plugins } = await loadRelease(transport, request);
  onProgress?.(`Reading the schemas of Nautobot ${version}`);
  const [document, graphqlSdl, objectTypes, custom] = await Promise.all([
    loadOpenApi(transport, request),
    loadSdl(transport, request),
    loadObjectTypes(transport, request),
    loadCustomFields(transport, request),
  ]);
  return {
    product: 'Nautobot',
    facts: { netboxVersion: version, plugins, objectTypes, customFields: custom.fields },
    openapi: slimOpenApi(understanding(() => withRowsWhole(document, version))),
    graphqlSdl,
    warnings: custom.hidden,
  };
}

async function loadSdl(transport: Transport, request: RequestOptions): Promise<string> {
  const query = getIntrospectionQuery({ descriptions: false });
  const limits = { timeout: transport.schemaTimeout, maxResponseBytes: 256 * 2 ** 20 };
  const answer = (await transport.postGraphql({ query }, { ...limits, ...request })) as { data?: IntrospectionQuery };
  if (!answer?.data?.__schema) throw new NetBoxError('invalid_schema', 'Nautobot did not describe its GraphQL schema.');
  return printSdl(buildClientSchema(answer.data, { assumeValid: true }));
}
