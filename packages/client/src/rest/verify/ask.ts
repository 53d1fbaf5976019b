import type { TypeModel } from '@netbox-ts/catalog';
import type { Query, Transport } from '../../http/types.js';
import { fetchPage } from '../fetch-page.js';
import { shapeQuery } from '../list-query.js';
import type { RawPage } from '../raw-page.js';

/** A small side question about one type: the count, and the first rows by id with only these fields. */
export function ask(
  transport: Transport,
  type: TypeModel,
  conditions: Query,
  {
    fields = ['id'],
    limit = 1,
    signal,
  }: { fields?: readonly string[]; limit?: number; signal: AbortSignal | undefined },
): Promise<RawPage> {
  const shape = shapeQuery({ type, serverVersion: type.model.version, fields, brief: false, ordering: [] });
  return fetchPage(transport, { type }, [...conditions, ...shape, ['ordering', 'id'], ['limit', String(limit)]], {
    signal,
  });
}
