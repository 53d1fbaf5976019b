import { advice, remedy } from '@netbox-ts/catalog';
import type { Issue } from '../../../base/netbox-error.js';
import { reported } from '../../../base/warnings.js';
import type { GraphqlResult } from '../../../methods/types/graphql.js';
import type { Limits } from '../../common/graphql/limits.js';
import { optionsOf } from '../../common/graphql/options.js';
import { placeOf, refuseAny } from '../../common/graphql/refusal.js';
import type { Cut } from '../../common/graphql/sizes.js';
import { releaseWarnings } from '../instance/served-type.js';
import type { Session } from '../session.js';
import { readRequest } from './check/check.js';
import { notesIn } from './quirks.js';
import { safeEdits } from './read/edits.js';
import { prepare } from './read/prepare.js';
import { review } from './read/review.js';
import { cutNote, cutRows, rowLimitEdits } from './read/row-limits.js';
import { send } from './read/send.js';

export async function query(
  session: Session,
  base: Limits,
  document: unknown,
  variables: unknown,
  options: unknown,
): Promise<GraphqlResult> {
  const { signal, operationName, limits } = optionsOf('graphql', options, base);
  signal?.throwIfAborted();
  const prepared = await prepare(session, readRequest(document, variables, operationName, limits), signal);
  const data = await send(prepared, [...safeEdits(prepared), ...rowLimitEdits(prepared)]);
  const cuts = cutRows(prepared, data);
  if (!limits.clampRows) refuseAny(cuts.map(tooManyRows));
  const { capped, findings } = await review(prepared, data);
  const cutPaths = new Set(cuts.map(({ path }) => path));
  const alsoCapped = capped.filter(({ path }) => !cutPaths.has(path));
  const noted = [...alsoCapped.map(({ finding }) => finding), ...findings, ...prepared.findings];
  return {
    data,
    truncated: [...new Set([...cutPaths, ...alsoCapped.map(({ path }) => path)])],
    ...reported([...new Set(cuts.map(cutNote)), ...notesIn(noted), ...releaseWarnings(prepared.server.version)]),
  };
}

function tooManyRows({ field, path, kept }: Cut): Issue {
  const fix = advice`Narrow the filter, page it with \`pagination\`${remedy('use', 'iterateGraphql', ', or use `iterateGraphql`')}.`;
  return { key: 'maxRows', reason: `${path} has more than ${kept} rows.`, fix, ...placeOf(field.nodes[0]) };
}
