import { doubt, type RawRow } from './read.js';

/** One query's rows on a release that has no cursor, where they come in an order of NetBox's own. */
export interface SnapshotList {
  /** Without a slice, the whole list. */
  fetch(slice?: { offset: number; limit: number }): Promise<RawRow[]>;
  /** The number of rows now, by REST. */
  count(): Promise<number>;
  readonly concurrency: number;
}

/** The database sorts the whole list for each slice, so slices are few. The largest takes a few seconds. */
const SLICE = { least: 2000, most: 50_000 };

/**
 * Every row, in the order of ids. `count` is the list's length a moment ago, if that is known.
 *
 * Slices are read at once, which is faster, and are kept only if they fit together exactly. If rows have moved or tie
 * in NetBox's order, one request reads the whole list as of one moment.
 */
export async function bySnapshot(list: SnapshotList, count: number | undefined): Promise<RawRow[]> {
  const rows = (count !== undefined && (await inSlices(list, count))) || (await atOnce(list, count));
  return rows.sort((a, b) => a.id - b.id);
}

async function inSlices(list: SnapshotList, count: number): Promise<RawRow[] | undefined> {
  const slices = Math.max(
    Math.ceil(count / SLICE.most),
    Math.min(2, list.concurrency, Math.floor(count / SLICE.least)),
  );
  if (slices < 2) return undefined;
  const size = Math.ceil(count / slices);
  // Each slice also takes the first row of the next. The last one thereby shows whether the list has grown.
  const pages = await Promise.all(
    Array.from({ length: slices }, (_, at) => list.fetch({ offset: at * size, limit: size + 1 })),
  );
  const adjoin = pages.slice(1).every((page, at) => page[0] && page[0].id === pages[at]?.[size]?.id);
  const rows = pages.flatMap((page, at) => (at === 0 ? page : page.slice(1)));
  return adjoin && rows.length === count && areDistinct(rows) ? rows : undefined;
}

async function atOnce(list: SnapshotList, count = 0): Promise<RawRow[]> {
  const rows = await list.fetch();
  const isShort = rows.length < count && rows.length < (await list.count());
  if (isShort || !areDistinct(rows)) throw doubt('GraphQL listed other rows than REST counted.');
  return rows;
}

function areDistinct(rows: readonly RawRow[]): boolean {
  return new Set(rows.map(({ id }) => id)).size === rows.length;
}
