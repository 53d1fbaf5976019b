import type { TypeModel } from '@netbox-ts/catalog';
import type { Context } from '../../context.js';
import type { Issue } from '../../errors/netbox-error.js';
import { checkSignal } from '../../http/abort.js';
import { redactNested } from '../../redaction/rest.js';
import type { SchemaShape } from '../../types/schema.js';
import type { Row } from '../list-read.js';
import { checkOptionKeys, integerIssues, refuse } from '../options.js';
import { checkId, resolveType, typeIn } from '../resolve.js';
import { stripNestedCounts } from '../shape.js';
import { AVAILABLE, readRelated } from './read.js';
import type { RelatedList, RelatedMethod, RelatedOptions } from './types.js';

export type * from './types.js';

const DEFAULT_LIMIT = 1000;

/** Builds `getRelated`. */
export function relatedMethod<S extends SchemaShape>(
  context: Context,
  { redactSecrets }: { redactSecrets?: boolean | undefined } = {},
): RelatedMethod<S> {
  async function getRelated(name: string, given: number, action: string, options: RelatedOptions = {}) {
    checkOptionKeys(options, ['limit', 'signal'], 'getRelated');
    const { limit } = options;
    const signal = checkSignal(options.signal);
    const id = checkId(given);
    refuse('getRelated', relatedIssues(typeIn(context.typed, name), action, limit));
    const { type, server } = await resolveType(context, name, signal);
    refuse('getRelated', relatedIssues(type, action, limit));

    const { transport } = context;
    const model = await server.model(signal);
    const target = { transport, model, serverVersion: server.version, type, id, action, signal };
    const answer = await readRelated(target, limit ?? DEFAULT_LIMIT);
    const { results } = stripNestedCounts({ results: answer.results }) as Row;
    const shown = (redactSecrets ? redactNested(results) : results) as unknown[];
    return { truncated: false, warnings: [], ...answer, results: shown } satisfies RelatedList;
  }
  return getRelated as RelatedMethod<S>;
}

function relatedIssues({ label, actions }: TypeModel, action: string, limit: unknown): Issue[] {
  if (!actions.includes(action)) {
    const fix = actions.length > 0 ? `Use ${actions.join(' or ')}.` : 'It has none; use getById.';
    return [{ key: String(action), reason: `${label} has no such related read.`, fix }];
  }
  if (limit === undefined || AVAILABLE.has(action)) return integerIssues('limit', limit, 1);
  return [{ key: 'limit', reason: `${action} is always read whole.`, fix: 'Leave it out.' }];
}
