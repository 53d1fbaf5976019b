import { nearestAdvice } from '../../../base/nearest.js';
import { MOST_ISSUES, refuse } from '../../../base/options.js';
import { show } from '../../../base/show.js';
import type { Executor } from '../../../engine/executor.js';
import { knowsLabel } from '../../../query/filters/values/content-types.js';
import { everyQuery, type Query } from '../../../query/query.js';

/** The instance's ids of object types, if a term needs one or names a type that the catalog does not know. */
export async function contentTypesFor(
  executor: Executor,
  query: Query,
): Promise<ReadonlyMap<string, number | string> | undefined> {
  const named = [...everyQuery(query)].flatMap(({ type, terms }) =>
    terms.flatMap(({ rule: { key, kind }, values }) =>
      values
        .filter((value) =>
          kind === 'contentTypeId' ? value.includes('.') : kind === 'contentType' && !knowsLabel(type.model, value),
        )
        .map((label) => ({ key, label })),
    ),
  );
  if (named.length === 0) return undefined;
  const ids = await executor.session.contentTypeIds(
    named.map(({ label }) => label),
    executor.signal,
  );
  const issues = named
    .filter(({ label }) => !ids.has(label))
    .slice(0, MOST_ISSUES)
    .map(({ key, label }) => ({
      key,
      reason: `${show(label)} is not an object type of this NetBox.`,
      fix: nearestAdvice(label, ids.keys(), '', 'Check that its plugin is installed.'),
    }));
  refuse(`This read of ${query.type.label}`, issues);
  return ids;
}
