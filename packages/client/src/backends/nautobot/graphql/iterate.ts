import { anySignal } from '../../../base/abort.js';
import { inOrder, type Task } from '../../../base/paging/in-order.js';
import type { Row } from '../../../base/records.js';
import type { Selected } from '../../common/graphql/document/selection.js';
import type { Limits } from '../../common/graphql/limits.js';
import { optionsOf } from '../../common/graphql/options.js';
import { placeOf, refusal, refuseAny } from '../../common/graphql/refusal.js';
import type { Session } from '../session.js';
import { byIds } from './arguments.js';
import { isPaged } from './check.js';
import { canReadById, listedIds } from './pages.js';
import { type Prepared, prepare, readRequest } from './prepare.js';
import { read, tooManyRows } from './query.js';
import { review, reviewRows } from './review.js';
import { shapeRows } from './rows.js';
import { send } from './send.js';

const PAGE_SIZE = 1000;
/** More requests at once than this only queue on a usual server. */
const MOST_AHEAD = 3;

/** The rows of the query's one root list. The ids come from one request, so no write can shift a row out of a page. */
export async function* iterate(
  session: Session,
  base: Limits,
  document: unknown,
  variables: unknown,
  options: unknown,
): AsyncGenerator<Row[]> {
  const given = optionsOf('iterateGraphql', options, base);
  const { operationName, limits, pageSize = PAGE_SIZE, onWarning = session.onWarning } = given;
  given.signal?.throwIfAborted();
  const leaving = new AbortController();
  const signal = given.signal ? anySignal([given.signal, leaving.signal]) : leaving.signal;
  try {
    // No list is clamped, because a stream of rows could not report the cut.
    const request = readRequest(document, variables, operationName, { ...limits, clampRows: false });
    const query = await prepare(session, request, { signal, onWarning }, rootListOf);
    const root = rootListOf(query.roots);
    if (!canReadById(root)) return yield await atOnce(query, root);
    const ids = [...new Set(await listedIds(query, root))];
    const size = Math.min(pageSize, limits.maxRows);
    const tasks = Array.from({ length: Math.ceil(ids.length / size) || 1 }, (_, at): Task<Row[]> => {
      return async () => ({ value: await pageOf(query, root, ids.slice(at * size, (at + 1) * size), at === 0) });
    });
    yield* inOrder(tasks.values(), Math.min(MOST_AHEAD, session.transport.concurrency), signal);
  } finally {
    leaving.abort();
  }
}

function rootListOf([root, second]: readonly Selected[]): Selected {
  if (!root?.isList || second) {
    const extra = second ?? root;
    const reason = 'iterateGraphql takes a query with one root field, a list.';
    const fix = 'Keep one list, and read the rest with `graphql`.';
    throw refusal([{ key: extra?.key ?? 'query', reason, fix, ...placeOf(extra?.nodes[0]) }]);
  }
  if (!isPaged(root)) return root;
  const reason = 'iterateGraphql pages the list itself, to its end.';
  const fix = 'Leave `limit` and `offset` out: set the option pageSize, and leave the loop to stop early.';
  throw refusal([{ key: root.key, reason, fix, ...placeOf(root.nodes[0]) }]);
}

/** The list's filters go along, so a row that has been edited and no longer matches is left out. */
async function pageOf(query: Prepared, root: Selected, ids: readonly string[], isFirst: boolean): Promise<Row[]> {
  const data = ids.length > 0 ? await send(query, new Map([[root, byIds(ids)]])) : { [root.key]: [] };
  const gaps = shapeRows(query, data, new Map([[root, ids]]));
  await (isFirst ? review : reviewRows)(query, data, gaps);
  return data[root.key] as Row[];
}

/** A few lists have no filter by id. */
async function atOnce(query: Prepared, root: Selected): Promise<Row[]> {
  const { data, pages } = await read(query);
  const gaps = shapeRows(query, data, pages);
  const fix = 'This list cannot be paged safely. Raise the limit, so that one request may read it whole.';
  refuseAny(gaps.cuts.map((cut) => ({ ...tooManyRows(cut), fix })));
  await review(query, data, gaps);
  return data[root.key] as Row[];
}
