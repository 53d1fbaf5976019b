import { advice, remedy, type TypeModel } from '@netbox-ts/catalog';
import { checkSignal } from '../../../base/abort.js';
import type { Issue } from '../../../base/netbox-error.js';
import { checkOptionKeys, integerIssues, refuse } from '../../../base/options.js';
import type { Backend } from '../../../engine/backend.js';
import { presentNested } from '../../../engine/present.js';
import type { RelatedList, RelatedOptions } from '../../../methods/types/related.js';
import { typeIn } from '../../../query/names.js';

/** An IPv6 prefix has more blocks of one length than memory has room for. */
const MOST_BLOCKS = 100_000;

type Read = (
  asked: { type: TypeModel; id: string; action: string } & Pick<RelatedOptions, 'prefixLength' | 'signal'>,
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
  checkOptionKeys(options, ['limit', 'prefixLength', 'signal'], 'getRelated');
  const { limit, prefixLength } = options;
  const signal = checkSignal(options.signal);
  const id = backend.checkId(objectId);
  refuse('getRelated', relatedIssues(typeIn(backend.typed, name), action, options));
  const { type } = await backend.served(name, signal);
  refuse('getRelated', relatedIssues(type, action, options));
  const answer = await read({ type, id, action, prefixLength, signal }, limit);
  return { truncated: false, warnings: [], ...answer, results: presentNested(backend, answer.results) as unknown[] };
}

function relatedIssues({ label, actions }: TypeModel, action: string, options: RelatedOptions): Issue[] {
  const { limit, prefixLength } = options;
  if (!actions.includes(action)) {
    const fix =
      actions.length > 0 ? `Use ${actions.join(' or ')}.` : advice`It has none; use ${remedy('use', 'getById')}.`;
    return [{ key: String(action), reason: `${label} has no such related read.`, fix }];
  }
  if (prefixLength !== undefined) {
    if (label === 'ipam.prefix' && action === 'available-prefixes') return lengthIssues(prefixLength, limit);
    return [{ key: 'prefixLength', reason: "Only a prefix's available-prefixes takes it.", fix: 'Leave it out.' }];
  }
  if (limit === undefined || /^available-(ips|prefixes|vlans|asns)$/.test(action))
    return integerIssues('limit', limit, 1);
  return [{ key: 'limit', reason: `${action} is always read whole.`, fix: 'Leave it out.' }];
}

function lengthIssues(length: number, limit: number | undefined): Issue[] {
  const tooLarge = (key: string, value: number | undefined, most: number): Issue[] =>
    Number(value) > most ? [{ key, reason: `${value} is too large.`, fix: `Give at most ${most}.` }] : [];
  return [
    ...integerIssues('prefixLength', length, 0),
    ...tooLarge('prefixLength', length, 128),
    ...integerIssues('limit', limit, 1),
    ...tooLarge('limit', limit, MOST_BLOCKS),
  ];
}
