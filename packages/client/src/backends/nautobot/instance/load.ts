import { type ListedObjectType, releaseOf } from '@netbox-ts/catalog';
import { type Introspected, OUTLINE_QUERY, type Outline, outlineOf } from '@netbox-ts/catalog/nautobot/build';
import { NetBoxError } from '../../../base/netbox-error.js';
import type { Row } from '../../../base/records.js';
import { readList } from '../../../http/lists.js';
import type { RequestOptions, Transport } from '../../../http/types.js';
import type { Release } from '../../common/instance.js';
import { statusOf, versionsOf } from '../../common/status.js';

export { NAUTOBOT_WIRE as WIRE } from '../../../http/settings.js';

const SCHEMA_BYTES = 256 * 2 ** 20;

export async function loadRelease(transport: Transport, request?: RequestOptions): Promise<Release> {
  const { status, version } = await statusOf(transport, request);
  return { version: releaseOf(version) ?? version, plugins: versionsOf(status['nautobot-apps'] ?? status.plugins) };
}

export function loadOpenApi(transport: Transport, request?: RequestOptions): Promise<unknown> {
  return transport.get('swagger', [['format', 'json']], { ...schemaLimits(transport), ...request });
}

export async function loadOutline(transport: Transport, request?: RequestOptions): Promise<Outline> {
  const answer = await transport.postGraphql({ query: OUTLINE_QUERY }, { ...schemaLimits(transport), ...request });
  type Schema = Pick<Introspected, 'types'> & { queryType: { fields: Introspected['roots'] } };
  const schema = (answer as { data?: { __schema?: Schema } } | null)?.data?.__schema;
  if (!schema) throw new NetBoxError('invalid_schema', 'Nautobot did not describe its GraphQL schema.');
  return outlineOf({ types: schema.types, roots: schema.queryType.fields });
}

export async function loadObjectTypes(transport: Transport, request?: RequestOptions): Promise<ListedObjectType[]> {
  const rows = await readDefinitions(transport, 'extras/content-types', request);
  return rows.map((row) => ({ label: `${row.app_label}.${row.model}` }));
}

/** Every row of a short list that describes the instance. */
export function readDefinitions(transport: Transport, path: string, request?: RequestOptions): Promise<Row[]> {
  return readList(transport, path, [['sort', 'id']], request);
}

function schemaLimits({ schemaTimeout }: Transport): RequestOptions {
  return { timeout: schemaTimeout, maxResponseBytes: SCHEMA_BYTES };
}
