import { advice, remedy, type TypeModel } from '@netbox-ts/catalog';
import { checkSignal } from '../../../base/abort.js';
import type { Issue } from '../../../base/netbox-error.js';
import { checkOptionKeys, integerIssues, refuse } from '../../../base/options.js';
import { executorOf } from '../../../engine/executor.js';
import { presentNested } from '../../../engine/present.js';
import type { RelatedList, RelatedOptions } from '../../../methods/types/related.js';
import { typeIn } from '../../../query/names.js';
import { checkId } from '../ids.js';
import { servedType } from '../instance/served-type.js';
import { AVAILABLE } from '../related/read.js';
import type { Session } from '../session.js';

export async function getRelated(
  session: Session,
  name: string,
  objectId: number,
  action: string,
  options: RelatedOptions = {},
): Promise<RelatedList> {
  checkOptionKeys(options, ['limit', 'signal'], 'getRelated');
  const { limit } = options;
  const signal = checkSignal(options.signal);
  const id = checkId(objectId);
  refuse('getRelated', relatedIssues(typeIn(session.typed, name), action, limit));
  const { type, server } = await servedType(session, name, signal);
  refuse('getRelated', relatedIssues(type, action, limit));
  const answer = await session.related({ executor: executorOf(session, { signal }), server, type, id, action }, limit);
  return { truncated: false, warnings: [], ...answer, results: presentNested(session, answer.results) as unknown[] };
}

function relatedIssues({ label, actions }: TypeModel, action: string, limit: unknown): Issue[] {
  if (!actions.includes(action)) {
    const fix =
      actions.length > 0 ? `Use ${actions.join(' or ')}.` : advice`It has none; use ${remedy('use', 'getById')}.`;
    return [{ key: String(action), reason: `${label} has no such related read.`, fix }];
  }
  if (limit === undefined || AVAILABLE.has(action)) return integerIssues('limit', limit, 1);
  return [{ key: 'limit', reason: `${action} is always read whole.`, fix: 'Leave it out.' }];
}
