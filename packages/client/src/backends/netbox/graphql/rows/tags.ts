import type { TypeModel } from '@netbox-ts/catalog';
import type { Row } from '../../../../base/records.js';
import { queryOf } from '../../../../query/query.js';
import { copyOf } from './columns.js';
import { idsWith } from './list.js';
import { doubt, type RawRow, type Read, rowsByRest } from './read.js';
import { fetchList } from './request.js';

/*
 * A list that is nested in GraphQL costs for every row, and lacks the tags that the token may not view. So tags are read
 * from their own side: the ids of the rows that have each. Filters take no notice of rights. One REST row for each
 * combination of tags then gives their nested form and their order.
 */

/** The tags of the whole type are read, which pays only while the read has at least this share of its rows. */
const LEAST_SHARE = 0.1;
/** A tag takes about as long as this many rows by REST. */
const ROWS_FOR_A_TAG = 50;
/** How many rows REST is asked about to find further tags, and how often. */
const SEARCH = { rows: 50, rounds: 30 };

interface Tagged {
  /** For each row that has tags, their slugs in alphabetical order. */
  readonly slugs: ReadonlyMap<number, string>;
  /** Later rows are not covered. */
  readonly lastId: number;
}

/** Starts to read who has which tags, and gives the function that puts them into rows, as REST nests them. */
export function tagWriter(
  read: Read,
  type: TypeModel,
  expected: number,
  signal: AbortSignal,
): (rows: readonly RawRow[]) => Promise<void> {
  const combinations = new Map<string, unknown>([['', []]]);
  const learn = (rows: readonly Row[]): void => {
    for (const { tags } of rows) combinations.set(slugsIn(tags).join(), structuredClone(tags));
  };
  learn(read.sample.rows);
  const reading = readTagged(read, type, expected, signal);
  // Its failure reaches the caller with the first rows, if any come.
  reading.catch(() => {});

  return async (rows) => {
    const { slugs, lastId } = await reading;
    const keyOf = ({ id }: RawRow): string => (id > lastId ? `#${id}` : (slugs.get(id) ?? ''));
    const examples = new Map(rows.filter((row) => !combinations.has(keyOf(row))).map((row) => [keyOf(row), row.id]));
    const found = await rowsByRest(read.rest, type, [...examples.values()], ['tags'], signal);
    learn(found);
    const own = new Map(found.map(({ id, tags }) => [id, tags]));
    for (const row of rows) {
      row.tags = own.get(row.id) ?? copyOf(combinations.get(keyOf(row)));
      if (!row.tags) throw doubt('REST did not show the tags of a row, which may have just changed.');
    }
  };
}

async function readTagged(read: Read, type: TypeModel, expected: number, signal: AbortSignal): Promise<Tagged> {
  const newest = queryOf(type, { fields: ['id'], ordering: ['-id'] });
  const { count, rows } = await read.rest.page(newest, { limit: 1 }, signal);
  if (expected < count * LEAST_SHARE) throw doubt('The tags of so few rows are cheaper by REST.');
  const names = await tagsInUse(read, type, Math.max(expected / ROWS_FOR_A_TAG, SEARCH.rows), signal);
  const lists = await Promise.all(names.map((name) => idsWith(read, { tags: { slug: { exact: name } } }, signal)));
  const slugs = new Map<number, string>();
  for (const [at, ids] of lists.entries())
    for (const id of ids) slugs.set(id, slugs.has(id) ? `${slugs.get(id)},${names[at]}` : (names[at] as string));
  return { slugs, lastId: Number(rows[0]?.id ?? 0) };
}

/** Asks for rows with a tag that is not known yet, until there are none. */
async function tagsInUse(read: Read, type: TypeModel, most: number, signal: AbortSignal): Promise<string[]> {
  const known = new Set(read.sample.rows.flatMap(({ tags }) => slugsIn(tags)));
  for (let round = 0; round < SEARCH.rounds && known.size <= most; round++) {
    const regex = `^(?!(${[...known].map((slug) => slug.replace(/[^\w\u0080-\uffff]/g, '\\$&')).join('|')})$)`;
    const request = { filter: { tags: { slug: { regex } } }, pagination: { limit: SEARCH.rows } };
    const ids = new Set((await fetchList(read, 'id', request, signal)).map(({ id }) => id));
    if (ids.size === 0) return [...known].sort();
    for (const { tags } of await rowsByRest(read.rest, type, [...ids], ['tags'], signal))
      for (const slug of slugsIn(tags)) known.add(slug);
  }
  throw doubt('So many tags are cheaper by REST.');
}

function slugsIn(tags: unknown): string[] {
  return (tags as Row[]).map(({ slug }) => String(slug)).sort();
}
