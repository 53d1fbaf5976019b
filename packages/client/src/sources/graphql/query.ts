import type { Issue } from '../../base/netbox-error.js';
import { readRequest } from './check/check.js';
import { optionsOf } from './options.js';
import { notesIn } from './quirks.js';
import { safeEdits } from './read/edits.js';
import { prepare } from './read/prepare.js';
import { review } from './read/review.js';
import { type Cut, cutNote, cutRows, rowLimitEdits } from './read/row-limits.js';
import { send } from './read/send.js';
import { placeOf, refuseAny } from './refusal.js';
import type { Session } from './session.js';
import type { GraphqlResult } from './types.js';

export async function query(
  session: Session,
  document: unknown,
  variables: unknown,
  options: unknown,
): Promise<GraphqlResult> {
  const { signal, operationName, limits } = optionsOf('graphql', options, session.limits);
  signal?.throwIfAborted();
  const prepared = await prepare(session, readRequest(document, variables, operationName, limits), signal);
  const data = await send(prepared, [...safeEdits(prepared), ...rowLimitEdits(prepared)]);
  const cuts = cutRows(prepared, data);
  if (!limits.clampRows) refuseAny(cuts.map(tooManyRows));
  const { capped, findings } = await review(prepared, data);
  const cutPaths = new Set(cuts.map(({ path }) => path));
  const alsoCapped = capped.filter(({ path }) => !cutPaths.has(path));
  return {
    data,
    truncated: [...new Set([...cutPaths, ...alsoCapped.map(({ path }) => path)])],
    warnings: [
      ...new Set(cuts.map(cutNote)),
      ...notesIn([...alsoCapped.map(({ finding }) => finding), ...findings]),
      ...prepared.notes,
    ],
  };
}

function tooManyRows({ field, path, kept }: Cut): Issue {
  const fix = 'Narrow the filter, page it with `pagination`, or use `iterateGraphql`.';
  return { key: 'maxRows', reason: `${path} has more than ${kept} rows.`, fix, ...placeOf(field.nodes[0]) };
}
