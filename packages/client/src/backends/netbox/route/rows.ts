import { NetBoxError } from '../../../base/netbox-error.js';
import type { Delivery } from '../../../engine/source.js';
import { PAGE_SIZE } from '../../../plan/costs.js';
import { changed, type Query } from '../../../query/query.js';
import type { Routing } from '../../common/routing.js';
import type { PartDelivery, Read } from '../graphql/rows/read.js';
import { withBound } from '../rest/id-bounds.js';
import type { RestSource } from '../rest/source.js';
import type { Session } from '../session.js';
import { type Circumstances, planRoute, reasonToStay } from './plan.js';

/** The ways to one NetBox. */
export type Routes = Pick<Session, 'transport' | 'server'> & { readonly routing: Routing };

/** A whole read of one query, as the parts that each fit in a URL. */
export interface WholeRead extends Omit<Circumstances, 'version'> {
  readonly parts: readonly Query[];
  readonly signal: AbortSignal | undefined;
}

/** How far a read has come: every part before `part` is done, and that one up to the id `after`. */
interface Position {
  part: number;
  after: number;
  /** The rows that were announced as expected, and have not come yet. */
  owed: number;
}

/**
 * The rows of a whole read by the cheaper route.
 *
 * The first page always comes by REST. It shows the size of the read, fails as it should for a token that may not view
 * the type, and is what GraphQL's rows are held against. Both routes go part by part and in the order of ids, so REST
 * can take over at any row, and it does whenever GraphQL fails or leaves a doubt.
 */
export async function* routedRows(session: Routes, rest: RestSource, read: WholeRead): AsyncGenerator<Delivery> {
  const { parts, pageSize, streams, signal } = read;
  const objectType = parts[0]?.type.label;
  if (objectType === undefined) return yield* rest.rows(parts, pageSize, signal);
  const { restOnly, onRoute } = session.routing;
  const circumstances = { version: (await session.server(signal)).version, pageSize, streams };
  const candidate = restOnly ?? planRoute(parts, circumstances);
  if (typeof candidate === 'string') {
    onRoute?.({ objectType, route: 'rest', reason: candidate });
    return yield* rest.rows(parts, pageSize, signal);
  }

  const { mapping, shortOpening } = candidate;
  const opening = rest.rows(shortOpening ? parts.slice(0, 1) : parts, shortOpening ?? pageSize, signal);
  let first: Delivery;
  let reason: string | undefined;
  try {
    first = (await opening.next()).value;
    reason = reasonToStay(parts, candidate, { rows: first.rows, count: first.expected }, circumstances);
    if (reason) onRoute?.({ objectType, route: 'rest', reason });
    if (reason && !shortOpening) {
      yield first;
      return yield* opening;
    }
  } finally {
    await opening.return(undefined);
  }

  const position: Position = { part: 0, after: 0, owed: 0 };
  // The caller may change the rows that it is given.
  const sample = { rows: reason ? [] : structuredClone(first.rows), count: first.expected };
  yield advance(position, 0, first);
  if (reason) {
    if (position.owed === 0) Object.assign(position, { part: 1, after: 0 });
  } else {
    let hasReported = false;
    for await (const step of byGraphql({ transport: session.transport, mapping, rest, sample, streams }, read)) {
      if (typeof step === 'string') {
        reason = step;
        onRoute?.({ objectType, route: 'rest', reason });
      } else {
        if (!hasReported)
          onRoute?.({ objectType, route: 'graphql', reason: 'It is cheaper, and gives the same rows.' });
        hasReported = true;
        yield advance(position, step.part, step);
      }
    }
    if (!reason) return;
  }
  // REST counts what is left anew.
  yield { rows: [], expected: -position.owed };
  yield* rest.rows(partsFrom(parts, position), pageSize, signal);
}

/** The route that the parts of a query would take, as the end of a sentence. */
export function routeInWords({ restOnly }: Routing, parts: readonly Query[]): string {
  const circumstances = { version: parts[0]?.type.model.version ?? '', pageSize: PAGE_SIZE, streams: false };
  const staysWithRest = typeof (restOnly ?? planRoute(parts, circumstances)) === 'string';
  return staysWithRest ? ', by REST' : ', by GraphQL if a first page by REST shows that there are many';
}

/** GraphQL's deliveries. If it gives up, the last value is the reason. */
async function* byGraphql(read: Read, { parts, pageSize, signal }: WholeRead): AsyncGenerator<PartDelivery | string> {
  try {
    const { graphqlRows } = await import('../graphql/rows/source.js');
    yield* graphqlRows(read, parts, pageSize, signal);
  } catch (error) {
    signal?.throwIfAborted();
    yield error instanceof NetBoxError ? error.message : `GraphQL failed: ${String(error)}`;
  }
}

function advance(position: Position, part: number, delivery: Delivery): Delivery {
  const { rows, expected } = delivery;
  position.after = (rows.at(-1)?.id as number | undefined) ?? (part === position.part ? position.after : 0);
  position.part = part;
  position.owed += expected - rows.length;
  return delivery;
}

function partsFrom(parts: readonly Query[], { part, after }: Position): Query[] {
  const bounded = (query: Query): Query => changed(query, { terms: withBound(query.terms, 'id__gt', after) });
  return parts.slice(part).map((query, at) => (at === 0 && after > 0 ? bounded(query) : query));
}
