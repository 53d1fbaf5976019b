import type { RowMapping } from '@netbox-ts/catalog/graphql-rows';
import type { Row } from '../../../../base/records.js';
import { changed, type Query } from '../../../../query/query.js';
import { withBound } from '../../rest/id-bounds.js';
import type { Column } from './columns.js';
import { countByRest, doubt, type PartDelivery, type Read, type Work } from './read.js';

/* What shows at run time that GraphQL gives REST's rows, whatever the release, its plugins and the proxies before it. */

/** How many of REST's rows GraphQL reads again. */
export const OVERLAP = 50;
/** With a cursor, this many rows wait for one count by REST. */
const ROWS_FOR_A_COUNT = 25_000;

/** Takes the rows that REST has given out of GraphQL's first, and passes nothing on until they are seen to be the same. */
export async function* withOverlapChecked(
  deliveries: AsyncIterable<PartDelivery> | Iterable<PartDelivery>,
  { sample }: Read,
  columns: readonly Column[],
): AsyncGenerator<PartDelivery> {
  const overlap = sample.rows.slice(-OVERLAP);
  const sampledUpTo = overlap.at(-1)?.id as number;
  let reread: Row[] | undefined = [];
  for await (const delivery of deliveries) {
    if (!reread) {
      yield delivery;
      continue;
    }
    const { rows, part } = delivery;
    const repeated = part === 0 ? rows.filter(({ id }) => (id as number) <= sampledUpTo) : [];
    reread.push(...repeated);
    if (part === 0 && rows.length === repeated.length) continue;
    checkOverlap(overlap, reread, columns);
    reread = undefined;
    yield { ...delivery, rows: rows.slice(repeated.length) };
  }
  if (reread) checkOverlap(overlap, reread, columns);
}

/** Some of the rows may have been deleted since REST gave them. */
function checkOverlap(byRest: readonly Row[], byGraphql: readonly Row[], columns: readonly Column[]): void {
  const textOf = (row: Row): string =>
    JSON.stringify(
      columns.map(({ name, is, isKeyed }) => (is === 'nested' && !isKeyed ? (row[name] as Row | null)?.id : row[name])),
    );
  const expected = new Set(byRest.map(textOf));
  if (byGraphql.length * 2 < byRest.length || !byGraphql.every((row) => expected.has(textOf(row)))) {
    throw doubt("GraphQL's first rows differ from REST's.");
  }
}

/** The query only names ids. If both APIs agree on one such part, they do on the others. */
export function isOfIds({ terms }: Query, mapping: RowMapping): boolean {
  return terms.every(({ rule, values }) => {
    const filter = mapping.filter(rule.key);
    return filter?.values === 'id' && !filter.mayBeNarrower && !values.includes('null');
  });
}

/** Passes on a filtered part's rows only once REST has counted as many, which shows that both read the filters alike. */
export async function* withCountsChecked(
  deliveries: AsyncIterable<PartDelivery>,
  read: Read,
  { parts, signal }: Work,
): AsyncGenerator<PartDelivery> {
  const { sample, mapping } = read;
  const most = mapping.paging === 'cursor' ? ROWS_FOR_A_COUNT : Infinity;
  const tallyOf = (part: number, count: number | undefined): Tally | undefined => {
    const query = parts[part] as Query;
    if (count === undefined || query.terms.length === 0 || (part > 0 && isOfIds(query, mapping))) return undefined;
    return new Tally(read, query, count, part === 0 ? sample.rows : [], signal);
  };
  let [part, tally] = [0, tallyOf(0, sample.count)];
  for await (const delivery of deliveries) {
    if (delivery.part !== part) {
      if (tally) yield* await tally.release(Infinity);
      [part, tally] = [delivery.part, tallyOf(delivery.part, delivery.count)];
    }
    if (!tally) yield delivery;
    else if (tally.hold(delivery) >= most) yield* await tally.release(delivery.rows.at(-1)?.id as number);
  }
  if (tally) yield* await tally.release(Infinity);
}

/** The rows of one part that wait for their count. */
class Tally {
  readonly #held: PartDelivery[] = [];
  #rows = 0;
  #passed: { rows: number; id: number };

  constructor(
    private readonly read: Read,
    private readonly query: Query,
    private readonly count: number,
    given: readonly Row[],
    private readonly signal: AbortSignal,
  ) {
    this.#passed = { rows: given.length, id: (given.at(-1)?.id as number | undefined) ?? 0 };
  }

  hold(delivery: PartDelivery): number {
    this.#held.push(delivery);
    this.#rows += delivery.rows.length;
    return this.#rows;
  }

  async release(upTo: number): Promise<PartDelivery[]> {
    const [rows, passed] = [this.#rows, this.#passed];
    const expected = upTo === Infinity ? [this.count - passed.rows] : [];
    if (rows !== expected[0]) {
      const terms = withBound(withBound(this.query.terms, 'id__gt', passed.id), 'id__lte', upTo);
      expected.push(await countByRest(this.read.rest, changed(this.query, { terms }), this.signal));
      // Where others write, the rows lie between the count before them and the count after.
      if (rows < Math.min(...expected) || rows > Math.max(...expected))
        throw doubt('GraphQL listed other rows than REST counted.');
    }
    this.#passed = { rows: passed.rows + rows, id: upTo };
    this.#rows = 0;
    return this.#held.splice(0);
  }
}
