import { NetBoxError } from '../../../base/netbox-error.js';
import { collect } from '../../../base/records.js';
import type { Delivery } from '../../../engine/source.js';
import { PAGE_SIZE } from '../../../plan/costs.js';
import { changed, type Query } from '../../../query/query.js';
import type { Routing } from '../../common/routing.js';
import type { PartDelivery, Read } from '../graphql/rows/read.js';
import { withBound } from '../rest/id-bounds.js';
import type { RestSource } from '../rest/source.js';
import type { Session } from '../session.js';
import { type Candidate, type Circumstances, planRoute, reasonToStay, unproved } from './plan.js';
import { type SortKey, sortKeysOf } from './sort-keys.js';

/** The ways to one NetBox. */
export type Routes = Pick<Session, 'transport' | 'server'> & { readonly routing: Routing };

/** A whole read of one query, as the parts that each fit in a URL. */
export interface WholeRead extends Circumstances {
  readonly parts: readonly Query[];
  readonly signal: AbortSignal | undefined;
}

type Report = (route: 'rest' | 'graphql', reason: string) => void;

const CHEAPER = 'It is cheaper, and gives the same rows.';

/**
 * The rows of a whole read by the cheaper route.
 *
 * A first page always comes by REST. It shows the size of the read, fails as it should for a token that may not view
 * the type, and is what GraphQL's rows are held against. Both routes go part by part and in the order of ids, so REST
 * can take over at any row, and it does whenever GraphQL fails or leaves a doubt.
 */
export async function* routedRows(session: Routes, rest: RestSource, read: WholeRead): AsyncGenerator<Delivery> {
  const { parts, pageSize, signal } = read;
  const [query] = parts;
  if (!query) return;
  const { restOnly, onRoute } = session.routing;
  const report: Report = (route, reason) => onRoute?.({ objectType: query.type.label, route, reason });
  const candidate = restOnly ?? planRoute(parts, read);
  if (typeof candidate === 'string') {
    report('rest', candidate);
    return yield* rest.rows(parts, pageSize, signal);
  }
  const keys = sortKeysOf(query, candidate.mapping) ?? [];
  yield* keys.length > 0
    ? sortedRows(session, rest, read, candidate, keys, report)
    : rowsById(session, rest, read, candidate, report);
}

/** The route that the parts of a query would take, as the end of a sentence. */
export function routeInWords({ restOnly }: Routing, parts: readonly Query[]): string {
  const staysWithRest = typeof (restOnly ?? planRoute(parts, { pageSize: PAGE_SIZE, streams: false })) === 'string';
  return staysWithRest ? ', by REST' : ', by GraphQL if a first page by REST shows that there are many';
}

async function* rowsById(
  session: Routes,
  rest: RestSource,
  read: WholeRead,
  candidate: Candidate,
  report: Report,
): AsyncGenerator<Delivery> {
  const { parts, pageSize, signal } = read;
  const opening = rest.rows(parts.slice(0, 1), candidate.opening, signal);
  const first: Delivery = (await opening.next().finally(() => opening.return(undefined))).value;
  let reason = reasonToStay(parts, candidate, { rows: first.rows, count: first.expected }, read);
  if (reason) report('rest', reason);
  // The caller may change the rows that it is given.
  const sample = { rows: reason ? [] : structuredClone(first.rows), count: first.expected };
  const position = new Position();
  yield position.pass({ rows: first.rows, part: 0, count: first.expected });
  if (!reason) {
    let hasReported = false;
    for await (const step of untilFailure(byGraphql(session, { rest, sample }, read), signal)) {
      if (typeof step === 'string') reason = step;
      if (typeof step === 'string' || !hasReported) report(reason ? 'rest' : 'graphql', reason ?? CHEAPER);
      hasReported = true;
      for (let at = 0; typeof step !== 'string' && (at === 0 || at < step.rows.length); at += pageSize)
        yield position.pass({ ...step, rows: step.rows.slice(at, at + pageSize) });
    }
    if (!reason) return;
  } else if (position.owed === 0) position.skipPart();
  // REST counts what is left anew.
  yield { rows: [], expected: -position.owed };
  yield* rest.rows(position.left(parts), pageSize, signal);
}

/** GraphQL cannot sort, so the rows are read in the order of ids and sorted here. None is given before that. */
async function* sortedRows(
  session: Routes,
  rest: RestSource,
  read: WholeRead,
  candidate: Candidate,
  keys: readonly SortKey[],
  report: Report,
): AsyncGenerator<Delivery> {
  const { parts, pageSize, signal } = read;
  const [asked] = parts as [Query];
  const query = changed(asked, { fields: [...new Set([...(asked.fields ?? []), ...keys.map(({ name }) => name)])] });
  const first = await rest.page(query, { limit: candidate.opening }, signal);
  let reason = reasonToStay([query], candidate, first, read);
  if (first.rows.length >= first.count) {
    report('rest', reason as string);
    return yield { rows: first.rows, expected: first.count };
  }
  yield { rows: [], expected: first.count };
  async function* byClient(): AsyncGenerator<Delivery> {
    const unsorted = [changed(query, { ordering: [] })];
    const byId = rowsById(session, rest, { ...read, parts: unsorted }, planRoute(unsorted, read) as Candidate, report);
    const rows = await collect(
      (async function* () {
        for await (const delivery of byId) yield delivery.rows;
      })(),
    );
    const { sortAsServer } = await import('./sorted.js');
    const sorted = await sortAsServer(rest, query, keys, { rows, sample: first.rows }, signal);
    for (let at = 0; at < sorted.length; at += pageSize) yield { rows: sorted.slice(at, at + pageSize), expected: 0 };
  }
  for await (const step of reason ? [] : untilFailure(byClient(), signal)) {
    if (typeof step === 'string') reason = step;
    else yield step;
  }
  if (!reason) return;
  report('rest', reason);
  yield { rows: [], expected: -first.count };
  yield* rest.rows(parts, pageSize, signal);
}

async function* byGraphql(
  { transport, server }: Routes,
  start: Pick<Read, 'rest' | 'sample'>,
  read: WholeRead,
): AsyncGenerator<PartDelivery | string> {
  const { parts, streams, signal } = read;
  const { graphqlRows, mappingsOn } = await import('../graphql/rows/source.js');
  const [{ type }] = parts as [Query];
  const keys = parts.flatMap(({ terms }) => terms.map(({ rule }) => rule.key));
  const mappingOf = mappingsOn(transport, (await server(signal)).identity, signal);
  const mapping = await mappingOf(type, keys);
  const plan = mapping ? planRoute(parts, read, mapping) : unproved(type.label);
  if (typeof plan === 'string') return yield plan;
  yield* graphqlRows({ ...start, transport, mapping: plan.mapping, mappingOf, streams }, parts, plan.chosenBy, signal);
}

/** The values, and if they end in a failure, its reason as the last one. */
async function* untilFailure<T>(values: AsyncIterable<T>, signal: AbortSignal | undefined): AsyncGenerator<T | string> {
  try {
    yield* values;
  } catch (error) {
    signal?.throwIfAborted();
    yield error instanceof NetBoxError ? error.message : `GraphQL failed: ${String(error)}`;
  }
}

/** How far a read has come: every part before `part` is done, and that one up to the id `after`. */
class Position {
  #part = -1;
  #after = 0;
  /** The rows that were announced as expected, and have not come yet. */
  owed = 0;

  /** A part's count is announced with its first rows. Without one, rows are announced as they come. */
  pass({ rows, part, count }: PartDelivery): Delivery {
    const isNew = part !== this.#part;
    const expected = count === undefined ? rows.length : isNew ? count : 0;
    this.#after = (rows.at(-1)?.id as number | undefined) ?? (isNew ? 0 : this.#after);
    this.#part = part;
    this.owed += expected - rows.length;
    return { rows, expected };
  }

  skipPart(): void {
    this.#part++;
    this.#after = 0;
  }

  left(parts: readonly Query[]): Query[] {
    const bounded = (query: Query): Query => changed(query, { terms: withBound(query.terms, 'id__gt', this.#after) });
    return parts.slice(this.#part).map((query, at) => (at === 0 && this.#after > 0 ? bounded(query) : query));
  }
}
