import type { TypeModel } from '@netbox-ts/catalog';
import type { Row } from '../../../../base/records.js';
import { queryOf } from '../../../../query/query.js';
import { mostHeld } from '../../route/plan.js';
import { columnsOf, inRestForm, selectionOf } from './columns.js';
import { type Listing, listAll } from './list.js';
import { countByRest, type Read, rowsByRest } from './read.js';

/** So many parents are worth a look at the size of their type. */
const MANY = 1000;
/** The whole type is read if it has at most this many rows for each that is wanted. Without a cursor the other way is REST. */
const LISTED_PER_WANTED = { snapshot: 4, cursor: 1.5 };

/**
 * Gives the function that reads the nested form of the devices or VMs that components belong to. `example` is one such
 * object from REST. If `about` of them are much of their type, its list is begun at once.
 */
export function parentReader(
  read: Read,
  type: TypeModel,
  { example, about }: { example: Row; about: number },
  ending: AbortSignal,
): (ids: readonly string[], signal: AbortSignal) => Promise<Row[]> {
  // Naming the fields spares NetBox the config contexts, which it works out even for brief rows.
  const fields = Object.keys(example);
  const { paging } = read.mapping;

  async function byGraphql(listing: Omit<Listing, 'selection'>, signal: AbortSignal): Promise<Row[]> {
    const mapping = await read.mappingOf(type);
    if (!mapping || !fields.every((name) => /^(plain|number|link)$/.test(mapping.field(name)?.is ?? ''))) return [];
    const columns = columnsOf(queryOf(type, { fields }), mapping);
    const selection = selectionOf(columns);
    return listAll(
      { ...read, mapping },
      { ...listing, selection },
      async (raw) => inRestForm(raw, columns, new Map(), example),
      signal,
    );
  }

  async function wholeType(): Promise<Map<string, Row>> {
    const count = about < MANY ? Infinity : await countByRest(read.rest, queryOf(type), ending);
    const pays = count <= Math.min(about * LISTED_PER_WANTED[paging], mostHeld(read.streams));
    return byId(pays ? await byGraphql({ filter: undefined, count, concurrency: 1 }, ending) : []);
  }
  const listed = wholeType();
  // Its failure reaches the caller with the first rows, if any come.
  listed.catch(() => {});

  return async (ids, signal) => {
    const known = await listed;
    const missing = ids.filter((id) => !known.has(id));
    const upTo = missing.reduce((most, id) => Math.max(most, Number(id)), 0);
    const named =
      paging === 'cursor' && missing.length > 0
        ? await byGraphql({ filter: { id: { in_list: missing } }, upTo }, signal)
        : [];
    // GraphQL leaves out what the token may not view.
    const found = byId(named);
    const left = await rowsByRest(
      read.rest,
      type,
      missing.filter((id) => !found.has(id)),
      fields,
      signal,
    );
    return [...ids.flatMap<Row>((id) => known.get(id) ?? []), ...named, ...left];
  };
}

function byId(rows: readonly Row[]): Map<string, Row> {
  return new Map(rows.map((row) => [String(row.id), row]));
}
