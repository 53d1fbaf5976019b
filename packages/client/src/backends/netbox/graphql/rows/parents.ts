import type { TypeModel } from '@netbox-ts/catalog';
import { rowMapping } from '@netbox-ts/catalog/graphql-rows';
import type { Row } from '../../../../base/records.js';
import { queryOf } from '../../../../query/query.js';
import { columnsOf, inRestForm, selectionOf } from './columns.js';
import { countByRest, type Read, rowsByRest } from './read.js';
import { fetchList } from './request.js';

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
  const fields = Object.keys(example);
  const rows = await byGraphql();
  // GraphQL cuts a list at its cap, and leaves out what the token may not view.
  const found = new Set(rows.map(({ id }) => String(id)));
  const left = ids.filter((id) => !found.has(id));
  return rows.concat(await rowsByRest(read.rest, type, left, fields, signal));

  async function byGraphql(): Promise<Row[]> {
    const { paging } = read.mapping;
    const mapping = rowMapping(type.label, type.model.version);
    if (!mapping || !fields.every((name) => /^(plain|number|link)$/.test(mapping.fields.get(name)?.is ?? '')))
      return [];
    // Without a cursor there is no lookup for a list of ids either. The whole list is cheaper if much of it is wanted.
    if (paging === 'snapshot') {
      if (ids.length < MANY) return [];
      if ((await countByRest(read.rest, queryOf(type), signal)) > ids.length * LISTED_PER_WANTED) return [];
    }
    const columns = columnsOf(queryOf(type, { fields }), mapping);
    const filter = paging === 'cursor' ? { id: { in_list: ids } } : undefined;
    const raw = await fetchList({ ...read, mapping }, selectionOf(columns), { filter }, signal);
    return inRestForm(raw, columns, new Map(), example);
  }
}
