import { byWindows, risesWithin, type Window } from '../../../../base/paging/id-windows.js';
import { inOrder, type Task } from '../../../../base/paging/in-order.js';
import type { Row } from '../../../../base/records.js';
import type { Query, Term } from '../../../../query/query.js';
import { mostHeld } from '../../route/plan.js';
import { bySnapshot } from './by-snapshot.js';
import { type Column, columnsOf, inRestForm, selectionOf } from './columns.js';
import { customValueWriter } from './custom-values.js';
import { checkOverlap, withCountsChecked } from './evidence.js';
import { both, filterOf } from './filters.js';
import { checkNothingHidden } from './hidden.js';
import { knownValues } from './known-values.js';
import { countByRest, doubt, type PartDelivery, type RawRow, type Read } from './read.js';
import { fetchList, fetchLists, LIST_SIZE, type Pagination } from './request.js';
import { tagWriter } from './tags.js';
import { localizeTimes } from './time-zone.js';

/** A request costs NetBox as much as a few hundred rows, so each holds several lists. */
const MOST_LISTS = 5;
/** How many of REST's rows GraphQL reads again. */
const OVERLAP = 50;

/**
 * Goes on with a whole read from where its sample ends, with the rows that REST would give and in the same order. The
 * queries differ only in their terms, and the mapping has all their fields and terms. It throws at any doubt.
 */
export function graphqlRows(
  read: Read,
  queries: readonly Query[],
  pageSize: number,
  signal: AbortSignal | undefined,
): AsyncGenerator<PartDelivery> {
  return withCountsChecked(rowsAfterSample(read, queries, pageSize, signal), read, queries[0] as Query, signal);
}

async function* rowsAfterSample(
  read: Read,
  queries: readonly Query[],
  pageSize: number,
  signal: AbortSignal | undefined,
): AsyncGenerator<PartDelivery> {
  const columns = columnsOf(queries[0] as Query, read.mapping);
  const overlap = read.sample.rows.slice(-OVERLAP);
  const sampledUpTo = overlap.at(-1)?.id as number;
  const readPart = partReader(read, queries, columns);
  const tasks = queries.map((query, part) => readPart(query, part, part === 0 ? (overlap[0]?.id as number) - 1 : 0));
  // Nothing is delivered until the overlap has been read again and found to be the same.
  let reread: Row[] | undefined = [];
  for await (const { rows, part, expected } of inOrder(tasks.values(), read.transport.concurrency, signal)) {
    let fresh = rows;
    if (reread) {
      const repeated = part === 0 ? rows.filter(({ id }) => (id as number) <= sampledUpTo) : [];
      reread.push(...repeated);
      fresh = rows.slice(repeated.length);
      if (part === 0 && fresh.length === 0) continue;
      checkOverlap(overlap, reread, columns);
      reread = undefined;
    }
    for (let at = 0; at === 0 || at < fresh.length; at += pageSize) {
      yield { rows: fresh.slice(at, at + pageSize), part, expected: at === 0 ? expected : 0 };
    }
  }
  if (reread) checkOverlap(overlap, reread, columns);
}

/** Gives the task that reads one query's rows above an id. The tasks share what they learn from REST. */
function partReader(
  read: Read,
  queries: readonly Query[],
  columns: readonly Column[],
): (query: Query, part: number, after: number) => Task<PartDelivery> {
  const { mapping, rest, sample, transport } = read;
  const shape = queries[0] as Query;
  // Several parts already keep NetBox busy, and each is then cheapest in few, large requests.
  const concurrency = Math.ceil(transport.concurrency / queries.length);
  const selection = selectionOf(columns);
  const valuesFor = knownValues(read, shape.type, columns);
  const has = (kind: Column['is']): boolean => columns.some(({ is }) => is === kind);
  const writeCustomValues = has('custom') ? customValueWriter(read, shape.type) : undefined;
  let writeTags: ReturnType<typeof tagWriter> | undefined;

  return (query, part, after) => async (signal) => {
    if (has('tags')) writeTags ??= tagWriter(read, shape.type, sample.count * queries.length, signal);
    const filter = filterOf(query.terms, mapping);
    const ids = query.terms.find(({ rule }) => rule.key === 'id')?.values.map(Number);
    const isBounded = mapping.paging === 'cursor' || !read.streams || ids !== undefined;
    const needsCount = !isBounded || (!query.idsOnly && mayNameMissing(query, shape));
    const count = part === 0 ? sample.count : needsCount ? await countByRest(rest, query, signal) : undefined;
    // The sample has announced the first part's rows. Those of a part without a count are announced as they come.
    const expected = part === 0 ? 0 : (count ?? 0);

    async function finish(raw: RawRow[], own: AbortSignal): Promise<PartDelivery> {
      const [values] = await Promise.all([
        valuesFor(raw, own),
        checkNothingHidden(read, columns, filter, raw, own),
        localizeTimes(read, query.type, columns, raw, own),
        writeCustomValues?.(raw, own),
        writeTags?.(raw),
      ]);
      const rows = inRestForm(raw, columns, values, sample.rows[0] as Row);
      return { rows, part, expected: count === undefined ? rows.length : 0 };
    }

    if (mapping.paging === 'snapshot') {
      if ((count ?? 0) > mostHeld(read.streams)) throw doubt('A part of the read has too many rows to hold.');
      const list = {
        fetch: (pagination?: Pagination) => fetchList(read, selection, { filter, pagination }, signal),
        count: () => countByRest(rest, query, signal),
        concurrency: part === 0 ? concurrency : 1,
      };
      const raw = (await bySnapshot(list, count)).filter(({ id }) => id > after);
      const delivery = await finish(raw, signal);
      return { value: { ...delivery, expected: expected + delivery.expected } };
    }

    const sampled = Math.max(sample.rows.length - OVERLAP, 0);
    let rowsLeft = part === 0 ? sample.count - sampled : (count ?? ids?.length ?? sample.count);
    const tasks = byWindows(
      {
        async fetch(windows: readonly Window[], own: AbortSignal) {
          const requests = windows.map((window) => ({
            filter: window.upTo === Infinity ? filter : both(filter, { id: { lte: window.upTo } }),
            pagination: { start: window.after + 1, limit: LIST_SIZE },
          }));
          return (await fetchLists(read, selection, requests, own)).map((rows, at) => {
            const keys = rows.map(({ id }) => id);
            if (risesWithin(keys, windows[at] as Window)) return { keys, rows };
            throw doubt('GraphQL ignored the order or the bounds of ids.');
          });
        },
        finish(pages, own) {
          const raw = pages.flatMap(({ rows }) => rows);
          rowsLeft -= raw.length;
          return finish(raw, own);
        },
        rowsLeft: () => rowsLeft,
        batch: { windows: MOST_LISTS, size: LIST_SIZE, concurrency },
      },
      { after, upTo: ids ? ids.reduce((a, b) => Math.max(a, b)) : Infinity },
      part === 0 ? sample.rows.map(({ id }) => id as number) : [],
    );
    return { value: { rows: [], part, expected }, rest: tasks };
  };
}

/**
 * REST rejects a filter that names a missing object, and GraphQL does not, so such a part is counted by REST. REST has
 * already taken the terms of the first part.
 */
function mayNameMissing({ terms }: Query, first: Query): boolean {
  const textOf = ({ rule, values }: Term): string => JSON.stringify([rule.key, values]);
  const taken = new Set(first.terms.map(textOf));
  return terms.some((term) => !term.foundIn && term.rule.key !== 'id' && !taken.has(textOf(term)));
}
