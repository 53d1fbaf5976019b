import { advice, remedy, type Text } from '@netbox-ts/catalog';
import { GRAPHQL_MAX_INT } from 'graphql';
import { anySignal } from '../../../base/abort.js';
import type { Issue } from '../../../base/netbox-error.js';
import type { Row } from '../../../base/records.js';
import { reported, takingAdvice } from '../../../base/warnings.js';
import type { GraphqlResult } from '../../../methods/types/graphql.js';
import type { Data } from '../../common/graphql/answer.js';
import { argumentOf, type Selected } from '../../common/graphql/document/selection.js';
import type { Limits } from '../../common/graphql/limits.js';
import { optionsOf } from '../../common/graphql/options.js';
import { placeOf, refuseAny } from '../../common/graphql/refusal.js';
import { type Cut, rowsKept } from '../../common/graphql/sizes.js';
import type { Session } from '../session.js';
import { type Arguments, isPaged, pageOf } from './check.js';
import { canReadById, narrowedTo, pageIds } from './pages.js';
import { type Prepared, prepare, readRequest } from './prepare.js';
import { review } from './review.js';
import { shapeRows } from './rows.js';
import { send } from './send.js';

export async function query(
  session: Session,
  base: Limits,
  document: unknown,
  variables: unknown,
  options: unknown,
): Promise<GraphqlResult> {
  const { signal: own, operationName, limits } = optionsOf('graphql', options, base);
  own?.throwIfAborted();
  const ending = new AbortController();
  const signal = own ? anySignal([own, ending.signal]) : ending.signal;
  const warnings: Text[] = [];
  const onWarning = takingAdvice((warning) => void warnings.push(warning));
  try {
    const request = readRequest(document, variables, operationName, limits);
    const prepared = await prepare(session, request, { signal, onWarning });
    const { data, pages } = await read(prepared);
    const gaps = shapeRows(prepared, data, pages);
    if (!limits.clampRows) refuseAny(gaps.cuts.map(tooManyRows));
    await review(prepared, data, gaps);
    const truncated = gaps.cuts.map(({ path }) => path);
    return { data, truncated, ...reported([...new Set(gaps.cuts.map(cutNote)), ...warnings]) };
  } finally {
    ending.abort();
  }
}

/** A root list is read by id if it has a page of its own, or turns out to need one. */
export async function read(query: Prepared): Promise<{ data: Data; pages: Map<Selected, string[]> }> {
  const { roots, limits, idKey } = query;
  const pages = new Map<Selected, string[]>();
  const keptOf = (root: Selected): number => rowsKept(root, pageOf(root).limit, limits);

  function moreFor(root: Selected): Arguments {
    const ids = pages.get(root);
    if (ids) return narrowedTo(ids);
    const isWatched = Number.isFinite(keptOf(root)) && !isPaged(root) && argumentOf(root, 'limit');
    return isWatched ? { limit: Math.min(keptOf(root) + 1, GRAPHQL_MAX_INT) } : {};
  }

  async function sendWithPages(lists: readonly Selected[]): Promise<Data> {
    await Promise.all(lists.map(async (root) => pages.set(root, await pageIds(query, root))));
    return send(query, new Map(roots.map((root) => [root, moreFor(root)])));
  }

  const data = await sendWithPages(roots.filter(canReadById).filter(isPaged));
  // A clamped list must fit the page that follows it, and repeated rows must not count towards `maxRows`.
  const overlong = roots.filter(canReadById).filter((root) => {
    const rows = (data[root.key] ?? []) as Row[];
    if (pages.has(root) || rows.length <= keptOf(root)) return false;
    return limits.clampRows || new Set(rows.map((row) => row[idKey])).size < rows.length;
  });
  return { data: overlong.length > 0 ? await sendWithPages(overlong) : data, pages };
}

export function tooManyRows({ field, path, kept }: Cut): Issue {
  const fix = advice`Narrow the filter, page it with \`limit\` and \`offset\`${remedy('use', 'iterateGraphql', ', or use `iterateGraphql`')}.`;
  return { key: 'maxRows', reason: `${path} has more than ${kept} rows.`, fix, ...placeOf(field.nodes[0]) };
}

function cutNote({ field, kept }: Cut): string {
  const next = `limit: ${kept}, offset: ${pageOf(field).offset + kept}`;
  return `${field.path}: Has more than these ${kept} rows. Go on with \`${next}\`.`;
}
