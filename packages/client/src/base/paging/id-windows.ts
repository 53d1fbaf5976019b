import type { Task, Tasks } from './in-order.js';

/** The keys above `after`, up to and including `upTo`. A key is an id, negated in a descending read. */
export interface Window {
  readonly after: number;
  readonly upTo: number;
}

/** What the plan needs to know of the first page of a window. */
export interface WindowPage {
  /** In rising order, one for each row that was sent. */
  readonly keys: readonly number[];
  /** The rows in the whole window. */
  readonly count: number;
  readonly hasNext: boolean;
}

export type ReadWindow<Page> = (window: Window, signal: AbortSignal) => Promise<Page>;

export const EVERYTHING: Window = { after: -Infinity, upTo: Infinity };

/** A guessed window aims below a full page, since running over costs another request. */
const AIM = 0.9;
/** A window with less of a page than this has missed. */
const MISS = 0.25;

/**
 * Covers every key with windows that do not overlap, so that no insert or delete can move a row between requests.
 *
 * Narrow windows can be read at once and spare NetBox a count of the whole table, but their width is a guess, made from
 * the density of the last page. After a miss, one request for all that is left jumps the gap and measures again.
 */
export function planWindows<Page extends WindowPage>(read: ReadWindow<Page>): Task<Page> {
  let pages = 0;
  let hits = 0;
  let misses = 0;
  // We guess less often while guesses keep missing. We never stop, since later ids may be evenly spread.
  const mayGuess = (): boolean => misses <= hits / 2 + 2 * Math.log2(1 + pages);

  /** `size` is the page size that the server was seen to keep to. */
  function task(window: Window, size: number, learn?: (page: Page) => void): Task<Page> {
    return async (signal) => {
      const page = await read(window, signal);
      pages++;
      learn?.(page);
      return { value: page, rest: isWhole(page, window, size) ? undefined : restOf(page, window) };
    };
  }

  function* restOf({ keys, count }: Page, { upTo }: Window): Tasks<Page> {
    const size = keys.length;
    let after = keys.at(-1) as number;
    let width = widthFor(size, after - (keys[0] as number) + 1, size);
    let rowsLeft = count - size;
    let missed = false;
    while (!missed && mayGuess() && rowsLeft > size && after + width < upTo) {
      const guess = { after, upTo: after + width };
      after = guess.upTo;
      rowsLeft -= size;
      yield task(guess, size, (page) => {
        rowsLeft += size - page.count;
        if (page.count >= size * MISS) {
          hits++;
          width = widthFor(size, guess.upTo - guess.after, page.count);
        } else {
          missed = true;
          misses++;
        }
      });
    }
    yield task({ after, upTo }, size);
  }

  return task(EVERYTHING, Infinity);
}

/** A full page is not trusted to be the last: a row added after NetBox counted can push another off the page. */
function isWhole({ keys, count, hasNext }: WindowPage, { upTo }: Window, size: number): boolean {
  if (keys.length === 0 || keys.at(-1) === upTo) return true;
  return !hasNext && keys.length < size && keys.length <= count;
}

/** The width that should hold `size` rows, where `span` keys held `rows`. */
function widthFor(size: number, span: number, rows: number): number {
  return Math.max(size, Math.floor((AIM * size * span) / rows));
}
