import type { Window } from '../../../base/paging/id-windows.js';
import type { Task, Tasks } from '../../../base/paging/in-order.js';
import { doubt, type RawRow } from './read.js';

/** One query's rows on a release that has a cursor. */
export interface CursorList<T> {
  /** The first rows of each window, from one request: `LIST_SIZE` of them, or fewer if the server has a lower cap. */
  fetch(windows: readonly Window[], signal: AbortSignal): Promise<RawRow[][]>;
  finish(rows: RawRow[], signal: AbortSignal): Promise<T>;
  readonly concurrency: number;
}

export const LIST_SIZE = 1000;
/** A request costs NetBox as much as a few hundred rows, so each holds several lists. */
const MOST_LISTS = 5;
/** A task stops asking once it holds this many rows, which keeps memory flat where a guess was far too wide. */
const MOST_HELD = 2 * MOST_LISTS * LIST_SIZE;
/** A guessed window aims below a full list, since running over costs another request. */
const AIM = 0.9;
/** A guess that finds less than this share of its rows has missed. */
const MISS = 0.25;

/**
 * Covers `whole` with windows of ids that do not overlap, so that no insert or delete can move a row between requests.
 * `expected` and `earlierIds` only shape the guesses: the number of rows, and some ids that show how dense they are.
 */
export function byCursor<T>(
  list: CursorList<T>,
  whole: Window,
  expected: number,
  earlierIds: readonly number[],
): Tasks<T> {
  let width = widthFor(earlierIds);
  let received = 0;

  function* tasksFor({ after, upTo }: Window): Tasks<T> {
    let rowsLeft = expected - received;
    const lists = Math.min(Math.max(Math.ceil(rowsLeft / LIST_SIZE / list.concurrency), 1), MOST_LISTS);
    const aim = lists * LIST_SIZE;
    let missed = false;
    while (!missed && rowsLeft > aim && after + lists * width < upTo) {
      const guess = { after, upTo: after + lists * width };
      after = guess.upTo;
      rowsLeft -= aim;
      yield task(guess, lists, (found) => {
        rowsLeft += aim - found;
        missed ||= found < aim * MISS;
      });
    }
    // The last window takes all that is left, so it jumps any gap in the ids.
    yield task({ after, upTo }, lists);
  }

  function task(window: Window, lists: number, learn?: (found: number) => void): Task<T> {
    return async (signal) => {
      const { rows, left } = await readWindows(list, cut(window, lists, width), signal);
      received += rows.length;
      learn?.(rows.length);
      if (rows.length > 1) width = widthFor(rows.slice(-LIST_SIZE).map(({ id }) => id));
      return { value: await list.finish(rows, signal), rest: left && tasksFor(left) };
    };
  }

  return tasksFor(whole);
}

/** The rows of adjoining windows from their start, and the window that is left if they are not all. */
async function readWindows(
  list: CursorList<unknown>,
  windows: readonly Window[],
  signal: AbortSignal,
): Promise<{ rows: RawRow[]; left: Window | undefined }> {
  const pieces = windows.map((window) => ({ ...window, rows: [] as RawRow[] }));
  const last = pieces.at(-1) as (typeof pieces)[number];
  let open = pieces;
  let held = 0;
  do {
    const answers = await list.fetch(open, signal);
    const longest = Math.max(...answers.map(({ length }) => length));
    open = open.filter((piece, at) => {
      const rows = answers[at] as RawRow[];
      for (const row of rows) {
        if (row.id <= piece.after || row.id > piece.upTo)
          throw doubt('GraphQL ignored the order or the bounds of ids.');
        piece.after = row.id;
        piece.rows.push(row);
      }
      held += rows.length;
      // NetBox cuts a list at a cap that it does not state. Only a longer list in the same answer shows that it has not.
      return rows.length > 0 && rows.length === longest && piece.after < piece.upTo;
    });
  } while (open.length > 0 && held < MOST_HELD && !(open[0] === last && last.rows.length >= LIST_SIZE));

  const [unfinished] = open;
  const kept = unfinished ? pieces.slice(0, pieces.indexOf(unfinished) + 1) : pieces;
  return { rows: kept.flatMap(({ rows }) => rows), left: unfinished && { after: unfinished.after, upTo: last.upTo } };
}

/** At most `count` windows of `width` ids, of which the last takes the rest. */
function cut({ after, upTo }: Window, count: number, width: number): Window[] {
  if (count === 1 || after + width >= upTo) return [{ after, upTo }];
  return [{ after, upTo: after + width }, ...cut({ after: after + width, upTo }, count - 1, width)];
}

/** The width that should hold one list, where ids are as dense as these. Without any, there is no guess. */
function widthFor(ids: readonly number[]): number {
  if (ids.length === 0) return Infinity;
  const span = (ids.at(-1) as number) - (ids[0] as number) + 1;
  return Math.max(LIST_SIZE, Math.floor((AIM * LIST_SIZE * span) / ids.length));
}
