import { NetBoxError } from '../../../base/netbox-error.js';
import { inOrder, type Task } from '../../../base/paging/in-order.js';
import { type Id, idOf, type Row } from '../../../base/records.js';
import type { Delivery } from '../../../engine/source.js';
import type { Transport } from '../../../http/types.js';
import { PAGE_SIZE } from '../../../plan/costs.js';
import { bare, idDirection, type Query } from '../../../query/query.js';
import type { Routing } from '../../common/routing.js';
import { compareIds } from '../ids.js';
import { fetchPage, type Page } from '../rest/pages.js';
import { type RestRead, rowsById, sizeOf, sortedRows } from '../rest/rows.js';
import { type Batch, batchesOf } from './batches.js';
import { GraphqlRows } from './graphql-rows.js';
import { type Mapping, mappingOf } from './mapping.js';
import { Detour } from './request.js';

/** The rows that a read takes by REST before it turns to GraphQL. */
const OPENING = 20;

export interface WholeRead {
  readonly transport: Transport;
  readonly routing: Routing;
  readonly pageSize: number;
  readonly streams: boolean;
  readonly signal: AbortSignal | undefined;
}

/** How a query's rows are read after the first page: by GraphQL, or for this reason by REST. */
export function routeOf({ restOnly }: Routing, query: Query): Mapping | string {
  return restOnly ?? (idDirection(query) ? mappingOf(query) : 'GraphQL cannot sort.');
}

/**
 * Every row of each part, one part after the other. A read opens by REST, which alone says that a type is forbidden or a
 * filter invalid. From the first rows on it takes GraphQL where that gives the same.
 */
export async function* routedRows(read: WholeRead, parts: readonly Query[]): AsyncGenerator<Delivery> {
  const tell = reporter(read.routing, parts[0]);
  let fast: GraphqlRows | undefined;

  const open = (query: Query, most = Infinity): Promise<Page> =>
    fetchPage(read.transport, query, { limit: Math.min(most, sizeOf({ ...read, query })) }, read.signal);

  async function* rowsOf(batch: Batch): AsyncGenerator<Delivery> {
    const query = batch.whole;
    const route = routeOf(read.routing, query);
    const isFast = typeof route !== 'string';
    if (isFast && fast) return yield* fastRows(fast, batch, route, false);
    const own = { ...read, query };
    const first = await open(query, isFast ? OPENING : Infinity);
    const opened = isFast ? new GraphqlRows(own, route, first) : undefined;
    fast ??= opened;
    // The count comes first, so that a read past its limit stops here.
    yield { rows: [], expected: first.count };
    if (isFast && opened && first.hasNext) return yield* fastRows(opened, batch, route, true);
    if (!isFast || parts.length === 1) tell('rest', isFast ? 'The read is small.' : route);
    for await (const rows of restRows(own, first)) yield { rows, expected: 0 };
  }

  /** Where GraphQL gives up, REST goes on from the last id. */
  async function* fastRows(
    reader: GraphqlRows,
    batch: Batch,
    mapping: Mapping,
    isCounted: boolean,
  ): AsyncGenerator<Delivery> {
    const direction = idDirection(batch.whole) ?? 1;
    const delivery = (rows: Row[]): Delivery => ({ rows, expected: isCounted ? 0 : rows.length });
    let last: Id | undefined;
    try {
      for await (const rows of reader.of(batch.whole, mapping, batch.parts.length)) {
        tell('graphql', 'The read is large, and GraphQL gives the same rows.');
        last = rows.map(idOf).at(-1) ?? last;
        yield delivery(rows);
      }
    } catch (error) {
      if (!(error instanceof Detour || (error instanceof NetBoxError && error.code !== 'refused'))) throw error;
      tell('rest', error instanceof Detour ? error.message : `GraphQL failed: ${error.code}.`);
      const isNew = (row: Row): boolean => last === undefined || direction * compareIds(idOf(row), last) > 0;
      for (const query of batch.parts)
        for await (const rows of restRows({ ...read, query }, await open(query))) yield delivery(rows.filter(isNew));
    }
  }

  function restRows(own: RestRead, first: Page): AsyncIterable<Row[]> | Row[][] {
    if (idDirection(own.query)) return rowsById(own, first);
    if (!first.hasNext) return [[...new Map(first.rows.map((row) => [idOf(row), row])).values()]];
    return sortedRows(own, async () => {
      const ids: Id[][] = [];
      const untold = { ...read, pageSize: PAGE_SIZE, routing: { restOnly: read.routing.restOnly } };
      for await (const { rows } of routedRows(untold, [bare(own.query)])) ids.push(rows.map(idOf));
      return ids.flat();
    });
  }

  const [opener, ...others] = parts;
  if (opener) yield* rowsOf({ parts: [opener], whole: opener });
  const batches = batchesOf(others, (part) => fast !== undefined && typeof routeOf(read.routing, part) !== 'string');
  // The parts of a long list are read side by side, each up to its first rows.
  const starts = batches.map(
    (batch): Task<AsyncIterable<Delivery>> =>
      async () => ({ value: await started(rowsOf(batch)) }),
  );
  for await (const deliveries of inOrder(starts.values(), read.transport.concurrency, read.signal)) yield* deliveries;
}

async function started(deliveries: AsyncGenerator<Delivery>): Promise<AsyncIterable<Delivery>> {
  const first = await deliveries.next();
  return (async function* () {
    if (!first.done) yield first.value;
    yield* deliveries;
  })();
}

/** Tells the caller the route, and again only if it changes. */
function reporter({ onRoute }: Routing, query: Query | undefined): (route: 'rest' | 'graphql', reason: string) => void {
  let told: string | undefined;
  return (route, reason) => {
    if (query && told !== route) onRoute?.({ objectType: query.type.label, route, reason });
    told = route;
  };
}
