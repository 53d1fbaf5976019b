import { compareVersions, type ListedObjectType, releaseOf } from '@netbox-ts/catalog';
import { NetBoxError } from '../errors/netbox-error.js';
import type { RequestOptions, Transport } from '../http/types.js';
import { isRow } from '../rest/fetch-page.js';
import { readDefinitions } from './definitions.js';

export { loadCustomFields } from './custom-fields.js';

/** NetBox takes several seconds to build its OpenAPI document, and far more under load. */
const OPENAPI_TIMEOUT = 180_000;
const OPENAPI_BYTES = 256 * 2 ** 20;

export interface Release {
  version: string;
  plugins: Record<string, string>;
}

export async function loadStatus(transport: Transport, request?: RequestOptions): Promise<Release> {
  const status = await transport.get('status', [], { ...request, mainBranch: true });
  const { 'netbox-version': stated, plugins } = isRow(status) ? status : ({} as Record<string, unknown>);
  const version = typeof stated === 'string' ? releaseOf(stated) : undefined;
  if (!version) {
    throw new NetBoxError(
      'invalid_response',
      `${transport.baseUrl}api/status/ names no NetBox version. Check that the url is the root of NetBox.`,
    );
  }
  const versions = Object.entries(isRow(plugins) ? plugins : {}).map(([name, release]) => [name, String(release)]);
  return { version, plugins: Object.fromEntries(versions) };
}

export function loadOpenApi(transport: Transport, request?: RequestOptions): Promise<unknown> {
  const limits = { timeout: OPENAPI_TIMEOUT, maxResponseBytes: OPENAPI_BYTES };
  return transport.get('schema', [['format', 'json']], { ...limits, ...request, mainBranch: true });
}

export async function loadObjectTypes(
  transport: Transport,
  version: string,
  request?: RequestOptions,
): Promise<ListedObjectType[]> {
  return (await loadContentTypes(transport, version, request)).map(({ id: _, ...type }) => type);
}

/** The object types with their ids, which differ from one database to the next. */
export async function loadContentTypes(
  transport: Transport,
  version: string,
  request?: RequestOptions,
): Promise<(ListedObjectType & { id: number })[]> {
  const path = compareVersions(version, '4.4') < 0 ? 'extras/object-types' : 'core/object-types';
  return (await readDefinitions(transport, path, [], request)).map((row) => {
    const endpoint = /\/api\/(.+)\/$/.exec(String(row.rest_api_endpoint))?.[1];
    return { id: Number(row.id), label: `${row.app_label}.${row.model}`, ...(endpoint && { endpoint }) };
  });
}
