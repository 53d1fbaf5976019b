import { NetBoxError } from '../../../base/netbox-error.js';
import { isRecord, type Row } from '../../../base/records.js';
import type { Slice } from '../../../engine/source.js';
import { pageOf, type RawPage } from '../../../http/lists.js';
import type { Transport } from '../../../http/types.js';
import type { Query } from '../../../query/query.js';
import { withoutDeletedIds } from '../../common/deleted-ids.js';
import { isUuid, notAnId } from '../ids.js';
import { checkPage } from './checks.js';
import { correctLinkTypes } from './link-types.js';
import { listParameters, shapeParameters } from './parameters.js';
import { withRelationships } from './relationships.js';

export interface Page extends RawPage {
  readonly count: number;
}

export async function fetchPage(
  transport: Transport,
  query: Query,
  { limit, offset }: Slice,
  signal: AbortSignal | undefined,
): Promise<Page> {
  const { endpoint } = query.type;
  const paging = Object.entries({ limit, offset }).flatMap(([key, value]) =>
    value ? [[key, String(value)] as const] : [],
  );
  const fetch = async (sent: Query): Promise<RawPage> =>
    pageOf(await transport.get(endpoint, [...listParameters(sent), ...paging], { signal }), transport, endpoint);
  const page = await withoutDeletedIds(transport, query, fetch, { signal, idsOnly: [['exclude_m2m', 'true']] });
  checkPage(query, page.rows);
  return {
    ...page,
    count: page.count ?? page.rows.length,
    rows: page.rows.map((row) => completed(query, row)),
  };
}

export async function fetchRow(transport: Transport, query: Query, id: string, signal?: AbortSignal): Promise<Row> {
  const { type } = query;
  if (isUuid(id) === (type.fields.get('id')?.kind === 'number')) throw notAnId(id);
  const path = `${type.endpoint}/${id}`;
  const row = await transport.get(path, shapeParameters(query), { signal });
  if (isRecord(row) && String(row.id) === id) return completed(query, row);
  const what = `GET ${transport.baseUrl}api/${path}/ was answered with JSON that is not that object.`;
  throw new NetBoxError('invalid_response', what);
}

function completed(query: Query, row: Row): Row {
  correctLinkTypes(query.type, row);
  // Nautobot ignores a request for a field that the type does not offer, and null would then be untrue.
  const [, missing] = shapeParameters(query).find(([key, name]) => key === 'include' && !(name in row)) ?? [];
  if (!missing) return withRelationships(query, row);
  const issue = {
    key: 'fields',
    reason: `Nautobot does not send ${missing} for ${query.type.label}.`,
    fix: 'Leave it out.',
  };
  throw new NetBoxError('refused', 'The read was refused.', { issues: [issue] });
}
