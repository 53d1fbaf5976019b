import type { TypeModel } from '@netbox-ts/catalog';
import { rowMapping } from '@netbox-ts/catalog/graphql-rows';
import type { Row } from '../../../../base/records.js';
import { type Query, queryOf, rawTerm } from '../../../../query/query.js';
import { columnsOf, selectionOf } from './columns.js';
import type { Read } from './read.js';
import { fetchList } from './request.js';
import { inRestForm } from './rest-form.js';

const MANY = 1000;
/** A row by REST costs about as much as this many by GraphQL. */
const LISTED_PER_WANTED = 4;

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
  const ids = terms[0]?.values ?? [];
  const { paging } = read.mapping;
  const mapping = rowMapping(type.label, type.model.version, paging);
  if (!mapping || !fields.every((name) => /^(plain|number|link)$/.test(mapping.fields.get(name)?.is ?? ''))) return [];
  // Without a cursor there is no lookup for a list of ids either. The whole list is cheaper if much of it is wanted.
  if (paging === 'snapshot') {
    if (ids.length < MANY || (await read.rest.count(queryOf(type), signal)) > ids.length * LISTED_PER_WANTED) return [];
  }
  const columns = columnsOf(query, mapping);
  const filter = paging === 'cursor' ? { id: { in_list: ids } } : undefined;
  const raw = await fetchList({ ...read, mapping }, selectionOf(columns), { filter }, signal);
  return inRestForm(raw, columns, new Map(), example);
}
