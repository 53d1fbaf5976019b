import type { TypeModel } from '@netbox-ts/catalog';
import type { Context } from '../../context.js';
import { type Issue, NetBoxError } from '../../errors/netbox-error.js';
import { redactNested } from '../../redaction/rest.js';
import type { SchemaShape } from '../../types/schema.js';
import type { Row } from '../list-read.js';
import { checkOptionKeys } from '../options.js';
import { checkId, resolveType } from '../resolve.js';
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
  async function getRelated(name: string, id: number, action: string, options: RelatedOptions = {}) {
    checkOptionKeys(options, ['limit', 'signal'], 'getRelated');
    checkId(id);
    const { limit, signal } = options;
    const typed = context.typed.type(name);
    if (typed) checkRelated(typed, action, limit);
    const { type, server } = await resolveType(context, name, signal);
    checkRelated(type, action, limit);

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

function checkRelated({ label, actions }: TypeModel, action: string, limit: number | undefined): void {
  const issues: Issue[] = [];
  if (!actions.includes(action)) {
    const fix = actions.length > 0 ? `Use ${actions.join(' or ')}.` : 'It has none; use getById.';
    issues.push({ key: String(action), reason: `${label} has no such related read.`, fix });
  } else if (limit !== undefined && !AVAILABLE.has(action)) {
    issues.push({ key: 'limit', reason: `${action} is always read whole.`, fix: 'Leave it out.' });
  } else if (limit !== undefined && !(Number.isSafeInteger(limit) && limit >= 1)) {
    issues.push({ key: 'limit', reason: 'It is not a number of results.', fix: 'Give a whole number of at least 1.' });
  }
  if (issues.length > 0) throw new NetBoxError('refused', `This read below ${label} was refused.`, { issues });
}
