import { compareVersions, type ListedObjectType, releaseOf } from '@netbox-ts/catalog';
import type { RequestOptions, Transport } from '../../../http/types.js';
import type { Release } from '../../common/instance.js';
import { readDefinitions } from './definitions.js';
import { readStatus } from './status.js';

export { loadCustomFields } from './custom-fields.js';

const OPENAPI_BYTES = 256 * 2 ** 20;

export async function loadStatus(transport: Transport, request?: RequestOptions): Promise<Release> {
  const { version, plugins } = await readStatus(transport, request);
  return { version: releaseOf(version) ?? version, plugins };
}

export function loadOpenApi(transport: Transport, request?: RequestOptions): Promise<unknown> {
  const limits = { timeout: transport.schemaTimeout, maxResponseBytes: OPENAPI_BYTES };
  return transport.get('schema', [['format', 'json']], { ...limits, ...request, mainBranch: true });
}

export async function loadObjectTypes(
  transport: Transport,
  version: string,
  request?: RequestOptions,
): Promise<ListedObjectType[]> {
  return (await loadContentTypes(transport, version, request)).map(({ id: _, ...type }) => type);
}

export function objectTypesPath(version: string): string {
  return compareVersions(version, '4.4') < 0 ? 'extras/object-types' : 'core/object-types';
}

/** The object types with their ids, which differ from one database to the next. */
export async function loadContentTypes(
  transport: Transport,
  version: string,
  request?: RequestOptions,
): Promise<(ListedObjectType & { id: number })[]> {
  return (await readDefinitions(transport, objectTypesPath(version), [], request)).map((row) => {
    const endpoint = /\/api\/(.+)\/$/.exec(String(row.rest_api_endpoint))?.[1];
    return { id: Number(row.id), label: `${row.app_label}.${row.model}`, ...(endpoint && { endpoint }) };
  });
}
