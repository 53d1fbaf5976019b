import { advice, remedy, type TypeModel } from '@netbox-ts/catalog';
import { checkSignal } from '../../../base/abort.js';
import type { Issue } from '../../../base/netbox-error.js';
import { checkOptionKeys, integerIssues, refuse } from '../../../base/options.js';
import type { Row } from '../../../base/records.js';
import { Executor } from '../../../engine/executor.js';
import { stripNestedCounts } from '../../../engine/present.js';
import { standIns } from '../../../engine/stand-in.js';
import type { RelatedList, RelatedMethod, RelatedOptions } from '../../../methods/types/related.js';
import type { SchemaShape } from '../../../methods/types/schema.js';
import { checkId, typeIn } from '../../../query/names.js';
import { resolveType } from '../instance/served-type.js';
import { redactNested } from '../redact.js';
import { AVAILABLE, readRelated } from '../related/read.js';
import type { Session } from '../session.js';

const DEFAULT_LIMIT = 1000;

/** Builds `getRelated`. */
export function relatedMethod<S extends SchemaShape>(context: Session): RelatedMethod<S> {
  async function getRelated(name: string, objectId: number, action: string, options: RelatedOptions = {}) {
    checkOptionKeys(options, ['limit', 'signal'], 'getRelated');
    const { limit } = options;
    const signal = checkSignal(options.signal);
    const id = checkId(objectId);
    refuse('getRelated', relatedIssues(typeIn(context.typed, name), action, limit));
    const { type, server } = await resolveType(context, name, signal);
    refuse('getRelated', relatedIssues(type, action, limit));

    const target = { executor: new Executor(context, { signal }), server, type, id, action };
    const given = standIns.get(context)?.related(type.label, Number(id), action);
    const answer = given
      ? { results: given.slice(0, limit), truncated: given.length > (limit ?? Infinity) }
      : await readRelated(target, limit ?? DEFAULT_LIMIT);
    const { results } = stripNestedCounts({ results: answer.results }) as Row;
    const shown = (context.redactSecrets ? redactNested(results) : results) as unknown[];
    return { truncated: false, warnings: [], ...answer, results: shown } satisfies RelatedList;
  }
  return getRelated as RelatedMethod<S>;
}

function relatedIssues({ label, actions }: TypeModel, action: string, limit: unknown): Issue[] {
  if (!actions.includes(action)) {
    const fix =
      actions.length > 0
        ? { fix: `Use ${actions.join(' or ')}.` }
        : advice`It has none; use ${remedy('use', 'getById')}.`;
    return [{ key: String(action), reason: `${label} has no such related read.`, ...fix }];
  }
  if (limit === undefined || AVAILABLE.has(action)) return integerIssues('limit', limit, 1);
  return [{ key: 'limit', reason: `${action} is always read whole.`, fix: 'Leave it out.' }];
}
