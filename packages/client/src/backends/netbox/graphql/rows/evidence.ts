import type { Row } from '../../../../base/records.js';
import { changed, type Query } from '../../../../query/query.js';
import { withBound } from '../../rest/id-bounds.js';
import type { Column } from './columns.js';
import { countByRest, doubt, type PartDelivery, type Read } from './read.js';

/* What shows at run time that GraphQL gives REST's rows, whatever the release, its plugins and the proxies before it. */

/** With a cursor, this many rows wait for one count by REST. */
const ROWS_FOR_A_COUNT = 25_000;

/** Holds GraphQL's version of the rows that REST has given against them. Some of the rows may have been deleted since. */
export function checkOverlap(byRest: readonly Row[], byGraphql: readonly Row[], columns: readonly Column[]): void {
  const textOf = (row: Row): string =>
    JSON.stringify(
      columns.map(({ name, is, isKeyed }) => (is === 'nested' && !isKeyed ? (row[name] as Row | null)?.id : row[name])),
    );
  const expected = new Set(byRest.map(textOf));
  if (byGraphql.length * 2 < byRest.length || !byGraphql.every((row) => expected.has(textOf(row)))) {
    throw doubt("GraphQL's first rows differ from REST's.");
  }
}

/**
 * Passes on the rows of the first query only once REST has counted as many, which shows that GraphQL reads the filters as
 * REST does. Later queries have the same filters with other values.
 */
export async function* withCountsChecked(
  deliveries: AsyncIterable<PartDelivery>,
  { rest, sample, mapping }: Read,
  first: Query,
  signal: AbortSignal | undefined,
): AsyncGenerator<PartDelivery> {
  const most = mapping.paging === 'cursor' ? ROWS_FOR_A_COUNT : Infinity;
  const held: PartDelivery[] = [];
  const passed = { rows: sample.rows.length, id: sample.rows.at(-1)?.id as number };
  let rows = 0;

  async function checked(upTo: number): Promise<PartDelivery[]> {
    const expected = upTo === Infinity ? [sample.count - passed.rows] : [];
    if (rows !== expected[0]) {
      const terms = withBound(withBound(first.terms, 'id__gt', passed.id), 'id__lte', upTo);
      expected.push(await countByRest(rest, changed(first, { terms }), signal));
      // Where others write, the rows lie between the count before them and the count after.
      if (rows < Math.min(...expected) || rows > Math.max(...expected))
        throw doubt('GraphQL listed other rows than REST counted.');
    }
    Object.assign(passed, { rows: passed.rows + rows, id: upTo });
    rows = 0;
    return held.splice(0);
  }

  let isChecking = first.terms.length > 0;
  for await (const delivery of deliveries) {
    if (isChecking && delivery.part > 0) {
      isChecking = false;
      yield* await checked(Infinity);
    }
    if (!isChecking) {
      yield delivery;
      continue;
    }
    held.push(delivery);
    rows += delivery.rows.length;
    if (rows >= most) yield* await checked(delivery.rows.at(-1)?.id as number);
  }
  if (isChecking) yield* await checked(Infinity);
}
