import type { TypeModel } from '@netbox-ts/catalog';
import type { Column } from './columns.js';
import { both, isSet } from './filters.js';
import { listAll } from './list.js';
import { doubt, type Filter, type RawRow, type Read, rowsByRest } from './read.js';

/** With more rows than this that have a list, REST is cheaper for all of them. */
const MOST = { share: 0.5, rows: 100 };

/**
 * Puts lists of related objects, such as tagged VLANs, into the rows. A list that is nested in GraphQL costs for every
 * row, and lacks what the token may not view. So a filter finds the rows that have any, and REST gives their lists.
 */
export async function writeLists(
  read: Read,
  type: TypeModel,
  columns: readonly Column[],
  filter: Filter | undefined,
  rows: readonly RawRow[],
  signal: AbortSignal,
): Promise<void> {
  const lists = columns.flatMap(({ is, name, setIf }) => (is === 'list' && setIf ? { name, setIf } : []));
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last || lists.length === 0) return;
  const finding = lists.map(({ setIf }) => {
    const listing = {
      selection: 'id',
      filter: { ...both(filter, isSet(setIf)), DISTINCT: true },
      after: first.id - 1,
      upTo: last.id,
    };
    return listAll(read, listing, async (found) => found.map(({ id }) => id), signal);
  });
  const having = new Set((await Promise.all(finding)).flat());
  const ids = rows.map(({ id }) => id).filter((id) => having.has(id));
  if (ids.length > Math.max(rows.length * MOST.share, MOST.rows))
    throw doubt('Most rows have a list that only REST can spell.');
  const names = lists.map(({ name }) => name);
  const byId = new Map((await rowsByRest(read.rest, type, ids, names, signal)).map((row) => [row.id, row]));
  for (const row of rows) for (const name of names) row[name] = byId.get(row.id)?.[name] ?? [];
}
