import { doubt, type RawRow } from './read.js';
import type { Pagination } from './request.js';

/** One filter's rows on a release that has no cursor, where they come in an order of NetBox's own. */
export interface SnapshotList {
  /** Without a slice, the whole list. */
  fetch(slice?: Pagination): Promise<RawRow[]>;
  /** About how many rows it has. */
  readonly about: number;
  readonly concurrency: number;
}

/** The database sorts the whole list for each slice, so slices are few. The largest takes a few seconds. */
const SLICE = { least: 2000, most: 50_000 };
/** A slice without a limit would have 100 rows. */
const ALL_THAT_IS_LEFT = 2 ** 30;

/**
 * Every row, in the order of ids. `count` is the list's length a moment ago, if that is known.
 *
 * Slices are read at once, which is faster, and are kept only if they fit together exactly. If rows have moved or tie
 * in NetBox's order, one request reads the whole list as of one moment.
 */
export async function bySnapshot(list: SnapshotList, count: number | undefined): Promise<RawRow[]> {
  const rows = (await inSlices(list)) ?? (await list.fetch());
  if (!areDistinct(rows)) throw doubt('GraphQL listed a row twice.');
  // A later release, taken for this one, would cut the list.
  if (rows.length < (count ?? Infinity) && (await list.fetch({ offset: rows.length, limit: 1 })).length > 0)
    throw doubt('GraphQL did not list every row.');
  return rows.sort((a, b) => a.id - b.id);
}

async function inSlices({ fetch, about, concurrency }: SnapshotList): Promise<RawRow[] | undefined> {
  const slices = Math.max(Math.ceil(about / SLICE.most), Math.min(2, concurrency, Math.floor(about / SLICE.least)));
  if (slices < 2) return undefined;
  const size = Math.ceil(about / slices);
  // Each slice also takes the first row of the next, and the last one takes all that is left.
  const pages = await Promise.all(
    Array.from({ length: slices }, (_, at) =>
      fetch({ offset: at * size, limit: at < slices - 1 ? size + 1 : ALL_THAT_IS_LEFT }),
    ),
  );
  const adjoin = pages.slice(1).every((page, at) => page[0]?.id === pages[at]?.[size]?.id);
  const rows = pages.flatMap((page, at) => (at === 0 ? page : page.slice(1)));
  return adjoin && areDistinct(rows) ? rows : undefined;
}

function areDistinct(rows: readonly RawRow[]): boolean {
  return new Set(rows.map(({ id }) => id)).size === rows.length;
}
