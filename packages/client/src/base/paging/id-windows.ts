import type { Task } from './in-order.js';

/** The keys above `after`, up to and including `upTo`. A key is an id, negated in a descending read. */
export interface Window {
  readonly after: number;
  readonly upTo: number;
}

/** What the pager needs to know of the first page of a window. */
export interface WindowPage {
  /** In rising order, one for each row that was sent. */
  readonly keys: readonly number[];
  /** The rows in the whole window, where the server tells. */
  readonly count?: number;
  readonly hasNext?: boolean;
}

/** A list that can be read by windows of keys. The server may cut any page short, at a size that it does not state. */
export interface WindowedList<Page, T> {
  /** The first page of each window, from one request. There is one window, unless `batch` is set. */
  fetch(windows: readonly [Window, ...Window[]], signal: AbortSignal): Promise<Page[]>;
  /** Makes a value of adjoining pages. There is one page, unless `batch` is set. */
  finish(pages: readonly [Page, ...Page[]], signal: AbortSignal): T | Promise<T>;
  /** About how many rows are still to come, where pages have no count. It only shapes the guesses. */
  rowsLeft?(): number;
  /** Puts up to `windows` windows of `size` rows in a request, but not so many that fewer than `concurrency` run. */
  readonly batch?: { readonly windows: number; readonly size: number; readonly concurrency: number };
}

/** A guessed window aims below a full page, since running over costs another request. */
const AIM = 0.9;
/** A guess that finds less than this share of its rows has missed. */
const MISS = 0.25;

/**
 * Covers `whole` with windows that do not overlap, so that no insert or delete can move a row between requests.
 *
 * Narrow windows can be read at once and spare the server a count of the whole table, but their width is a guess, made
 * from the density of the last page, or at first of `earlierKeys`. After a miss, one request for all that is left jumps
 * the gap and measures again.
 */
export function byWindows<Page extends WindowPage, T>(
  list: WindowedList<Page, T>,
  whole: Window = { after: -Infinity, upTo: Infinity },
  earlierKeys: readonly number[] = [],
): Generator<Task<T>, void> {
  const { batch } = list;
  let done = 0;
  let hits = 0;
  let misses = 0;
  // A miss makes a server that counts count all that is left, so there we guess less often while guesses keep missing.
  // We never stop, since later keys may be evenly spread.
  const mayGuess = (): boolean => misses <= hits / 2 + 2 * Math.log2(1 + done);

  function* tasksFor({ after, upTo }: Window, keys: readonly number[], count?: number): Generator<Task<T>, void> {
    const size = batch?.size ?? (keys.length || Infinity);
    let rowsLeft = count === undefined ? (list.rowsLeft?.() ?? 0) : count - keys.length;
    const parts = batch ? Math.min(Math.max(Math.ceil(rowsLeft / size / batch.concurrency), 1), batch.windows) : 1;
    const aim = parts * size;
    let width = widthFor(size, keys);
    let missed = false;
    while (!missed && mayGuess() && rowsLeft > aim && after + parts * width < upTo) {
      const guess = { after, upTo: after + parts * width };
      after = guess.upTo;
      rowsLeft -= aim;
      yield task(cut(guess, parts, width), size, (found, counted) => {
        const rows = counted ?? found.length;
        rowsLeft += aim - rows;
        missed ||= rows < aim * MISS;
        if (counted === undefined) {
          if (rows > 1) width = widthFor(size, found.slice(-size));
        } else if (rows >= aim * MISS) {
          hits++;
          width = widthFor(size, [guess.after + 1, guess.upTo], rows);
        } else misses++;
      });
    }
    yield task(cut({ after, upTo }, parts, width), size);
  }

  function task(windows: Window[], size: number, learn?: (keys: number[], count?: number) => void): Task<T> {
    return async (signal) => {
      const { pages, left } = await readWindows(list, windows, size, signal);
      const keys = pages.flatMap((page) => page.keys);
      const { count } = pages[0];
      done++;
      learn?.(keys, count);
      const rest = left && tasksFor(left, batch ? keys.slice(-size) : keys, count);
      return { value: await list.finish(pages, signal), rest };
    };
  }

  return tasksFor(whole, earlierKeys);
}

/** The pages of adjoining windows from their start, and the window that is left if they are not all. */
async function readWindows<Page extends WindowPage>(
  { fetch, batch }: WindowedList<Page, unknown>,
  windows: readonly Window[],
  size: number,
  signal: AbortSignal,
): Promise<{ pages: [Page, ...Page[]]; left: Window | undefined }> {
  const pieces = windows.map((window) => ({ ...window, pages: [] as Page[] }));
  const last = pieces.at(-1) as (typeof pieces)[number];
  let open = pieces;
  let held = 0;
  // A batch is filled up, but only so far, which keeps memory flat where a guess was far too wide.
  const wantsMore = (): boolean =>
    held < 2 * (batch?.windows ?? 0) * size &&
    (open[0] !== last || last.pages.flatMap(({ keys }) => keys).length < size);
  do {
    const pages = await fetch(open as [typeof last], signal);
    const longest = Math.max(...pages.map(({ keys }) => keys.length));
    open = open.filter((piece, at) => {
      const page = pages[at] as Page;
      piece.pages.push(page);
      piece.after = page.keys.at(-1) ?? piece.upTo;
      held += page.keys.length;
      return piece.after < piece.upTo && mayBeCut(page, size, longest);
    });
  } while (open.length > 0 && wantsMore());

  const [unfinished] = open;
  const kept = unfinished ? pieces.slice(0, pieces.indexOf(unfinished) + 1) : pieces;
  const left = unfinished && { after: unfinished.after, upTo: last.upTo };
  return { pages: kept.flatMap(({ pages }) => pages) as [Page], left };
}

/**
 * Where the server says nothing, only a longer page in the same answer shows that a page was not cut. A full page is
 * not trusted to be the last even beside a count: a row added since can push another off the page.
 */
function mayBeCut({ keys, count, hasNext }: WindowPage, size: number, longest: number): boolean {
  if (count === undefined) return hasNext ?? keys.length === longest;
  return hasNext || keys.length >= size || keys.length > count;
}

/** Whether a server kept to the order and the bounds that it was asked for. */
export function risesWithin(keys: readonly number[], { after, upTo }: Window): boolean {
  return keys.every((key, at) => key > (keys[at - 1] ?? after) && key <= upTo);
}

/** At most `count` windows of `width` keys, of which the last takes the rest. */
function cut({ after, upTo }: Window, count: number, width: number): Window[] {
  if (count === 1 || after + width >= upTo) return [{ after, upTo }];
  return [{ after, upTo: after + width }, ...cut({ after: after + width, upTo }, count - 1, width)];
}

/** The width that should hold `size` rows, where the first to the last of `keys` held `rows`. No rows give no guess. */
function widthFor(size: number, keys: readonly number[], rows = keys.length): number {
  if (rows === 0) return Infinity;
  const span = (keys.at(-1) as number) - (keys[0] as number) + 1;
  return Math.max(size, Math.floor((AIM * size * span) / rows));
}
