import type { TypeModel } from '@netbox-ts/catalog';
import { rowMapping } from '@netbox-ts/catalog/graphql-rows';
import type { Row } from '../../../base/records.js';
import { type Query, queryOf, rawTerm } from '../../../query/query.js';
import { columnsOf, selectionOf } from './columns.js';
import type { Read } from './read.js';
import { fetchList } from './request.js';
import { inRestForm } from './rest-form.js';

/** The nested form of the devices or VMs that components belong to. `example` is one such object from REST. */
export async function readParents(
  read: Read,
  type: TypeModel,
  ids: readonly string[],
  example: Row,
  signal: AbortSignal,
): Promise<Row[]> {
  // Naming the fields spares NetBox the config contexts, which it works out even for brief rows.
  const query = (some: readonly string[]): Query =>
    queryOf(type, { terms: [rawTerm('id', some, 'any')], fields: Object.keys(example) });
  const rows = await byGraphql(read, query(ids), example, signal);
  // GraphQL cuts a list at its cap, and leaves out what the token may not view.
  const found = new Set(rows.map(({ id }) => String(id)));
  const left = ids.filter((id) => !found.has(id));
  return left.length > 0 ? rows.concat(await read.rest.all(query(left), signal)) : rows;
}

async function byGraphql(read: Read, query: Query, example: Row, signal: AbortSignal): Promise<Row[]> {
  const { type, fields = [], terms } = query;
  // Without a cursor there is no lookup for a list of ids either, and REST is as cheap.
  const mapping = read.mapping.paging === 'cursor' && rowMapping(type.label, type.model.version, 'cursor');
  if (!mapping || !fields.every((name) => /^(plain|number|link)$/.test(mapping.fields.get(name)?.is ?? ''))) return [];
  const columns = columnsOf(query, mapping);
  const filter = { id: { in_list: terms[0]?.values } };
  const raw = await fetchList({ ...read, mapping }, selectionOf(columns), { filter }, signal);
  return inRestForm(raw, columns, new Map(), example);
}
