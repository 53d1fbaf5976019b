import { advice, remedy, type TypeModel } from '@netbox-ts/catalog';
import { checkSignal } from '../../../base/abort.js';
import type { Issue } from '../../../base/netbox-error.js';
import { checkOptionKeys, integerIssues, refuse } from '../../../base/options.js';
import type { Backend } from '../../../engine/backend.js';
import { presentNested } from '../../../engine/present.js';
import type { RelatedList, RelatedOptions } from '../../../methods/types/related.js';
import { typeIn } from '../../../query/names.js';

type Read = (
  asked: { type: TypeModel; id: string; action: string; signal: AbortSignal | undefined },
  limit: number | undefined,
) => Promise<Partial<RelatedList> & Pick<RelatedList, 'results'>>;

/** Checks a related read, has `read` answer it, and masks the answer. */
export async function relatedBy(
  read: Read,
  backend: Backend,
  name: string,
  objectId: unknown,
  action: string,
  options: RelatedOptions = {},
): Promise<RelatedList> {
  checkOptionKeys(options, ['limit', 'signal'], 'getRelated');
  const { limit } = options;
  const signal = checkSignal(options.signal);
  const id = backend.checkId(objectId);
  refuse('getRelated', relatedIssues(typeIn(backend.typed, name), action, limit));
  const { type } = await backend.served(name, signal);
  refuse('getRelated', relatedIssues(type, action, limit));
  const answer = await read({ type, id, action, signal }, limit);
  return { truncated: false, warnings: [], ...answer, results: presentNested(backend, answer.results) as unknown[] };
}

function relatedIssues({ label, actions }: TypeModel, action: string, limit: unknown): Issue[] {
  if (!actions.includes(action)) {
    const fix =
      actions.length > 0 ? `Use ${actions.join(' or ')}.` : advice`It has none; use ${remedy('use', 'getById')}.`;
    return [{ key: String(action), reason: `${label} has no such related read.`, fix }];
  }
  if (limit === undefined || /^available-(ips|prefixes|vlans|asns)$/.test(action))
    return integerIssues('limit', limit, 1);
  return [{ key: 'limit', reason: `${action} is always read whole.`, fix: 'Leave it out.' }];
}
