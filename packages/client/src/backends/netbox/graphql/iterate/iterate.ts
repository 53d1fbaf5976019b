import { anySignal } from '../../../../base/abort.js';
import { NetBoxError } from '../../../../base/netbox-error.js';
import { oncePerWarning, type Warn } from '../../../../base/warnings.js';
import type { Data } from '../../../common/graphql/answer.js';
import type { Limits } from '../../../common/graphql/limits.js';
import { optionsOf } from '../../../common/graphql/options.js';
import { refusal } from '../../../common/graphql/refusal.js';
import type { Session } from '../../session.js';
import { readRequest } from '../check/check.js';
import { notesIn } from '../quirks.js';
import { paged, safeEdits } from '../read/edits.js';
import { type Prepared, prepare } from '../read/prepare.js';
import { review } from '../read/review.js';
import { rowLimitEdits } from '../read/row-limits.js';
import { send } from '../read/send.js';
import { byCursor } from './by-cursor.js';
import { byOffset } from './by-offset.js';
import type { PagedList } from './pages.js';
import { type RootList, rootListOf } from './root-list.js';

/** More requests at once than this only queue on a usual NetBox, and are wasted at the end of the list. */
const MOST_AHEAD = 3;

/** The rows of the query's one root list, a page at a time. */
export async function* iterate(
  session: Session,
  base: Limits,
  document: unknown,
  variables: unknown,
  options: unknown,
): AsyncGenerator<Data[]> {
  const { signal, operationName, limits, pageSize, onWarning } = optionsOf('iterateGraphql', options, base);
  signal?.throwIfAborted();
  const leaving = new AbortController();
  const either = signal ? anySignal([signal, leaving.signal]) : leaving.signal;
  try {
    // No list is clamped, because a stream of rows could not report the cut.
    const request = readRequest(document, variables, operationName, { ...limits, clampRows: false });
    const query = await prepare(session, request, either);
    const root = rootListOf(query);
    const warn = oncePerWarning(onWarning ?? session.onWarning);
    notesIn(query.findings).forEach(warn);
    const ahead = Math.min(MOST_AHEAD, session.transport.concurrency);
    const list = { fetch: fetcher(query, root, warn), pageSize, maxRows: limits.maxRows, ahead };
    if (root.paging === 'none') yield (await list.fetch()).rows;
    else yield* (root.paging === 'cursor' ? byCursor : byOffset)(list);
  } finally {
    leaving.abort();
  }
}

function fetcher(query: Prepared, { field, idKey, addId }: RootList, warn: Warn): PagedList['fetch'] {
  const edits = [...safeEdits(query), ...(addId ? [addId] : [])];
  return async (pagination) => {
    const began = performance.now();
    const data = await send(query, [...edits, ...(pagination ? [paged(field, pagination)] : rowLimitEdits(query))]);
    const milliseconds = performance.now() - began;
    const given = (data[field.key] ?? []) as Data[];
    if (!pagination && given.length > query.limits.maxRows) {
      const reason = `${field.path} could not be paged safely, and has more than ${query.limits.maxRows} rows.`;
      throw new NetBoxError('inconsistent_read', 'The list was not read to its end.', {
        issues: [{ key: 'maxRows', reason, fix: 'Raise the limit, so that one request may read it whole.' }],
      });
    }
    // An empty page past the first says nothing about the filter or the token.
    if (given.length > 0 || !(pagination?.offset || pagination?.start)) {
      const { capped, findings } = await review(query, data);
      const cut = capped.filter((list) => !(pagination && list.field === field));
      const issues = cut.map(({ finding }) => finding.issue);
      if (issues.length > 0) throw refusal(issues, 'iterateGraphql met a list that NetBox has cut.');
      notesIn(findings).forEach(warn);
    }
    const rows = addId ? given.map(({ [idKey]: _id, ...row }) => row) : given;
    return { rows, ids: given.map((row) => String(row[idKey])), milliseconds };
  };
}
