import type { Data } from './answer.js';
import { readRequest } from './check/check.js';
import { paginationOf } from './check/lists.js';
import type { Selected } from './document/selection.js';
import { optionsOf } from './options.js';
import { notesIn } from './quirks.js';
import { rowLimitEdits, safeEdits } from './read/edits.js';
import { type Prepared, prepare } from './read/prepare.js';
import { review } from './read/review.js';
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
  const clamped = clampRoots(prepared, data);
  const { capped, findings } = await review(prepared, data);
  const alsoCapped = capped.filter(({ field }) => !clamped.includes(field));
  return {
    data,
    truncated: [...new Set([...clamped, ...alsoCapped].map(({ path }) => path))],
    warnings: [
      ...clamped.map((root) => clampNote(root, data)),
      ...notesIn([...alsoCapped.map(({ finding }) => finding), ...findings]),
      ...prepared.notes,
    ],
  };
}

/** Cuts the root lists that have more than `maxRows`, where that is allowed. */
function clampRoots({ roots, limits: { maxRows, clampRows } }: Prepared, data: Data): Selected[] {
  const over = roots.filter(({ key, isList }) => isList && ((data[key] as unknown[] | null)?.length ?? 0) > maxRows);
  if (!clampRows) {
    const fix = 'Narrow the filter, page it with `pagination`, or use `iterateGraphql`.';
    refuseAny(
      over.map(({ path, nodes }) => ({
        key: 'maxRows',
        reason: `${path} has more than ${maxRows} rows.`,
        fix,
        ...placeOf(nodes[0]),
      })),
    );
  }
  for (const { key } of over) (data[key] as unknown[]).length = maxRows;
  return over;
}

function clampNote(root: Selected, data: Data): string {
  const { length } = data[root.key] as unknown[];
  const { offset, start } = paginationOf(root) ?? {};
  const next = typeof start === 'number' ? "start: the last row's id + 1" : `offset: ${Number(offset ?? 0) + length}`;
  return `${root.path}: Cut at the limit of ${length} rows. Go on with \`pagination: {${next}, limit: ${length}}\`.`;
}
