import { nearest } from '../../base/nearest.js';
import { refuse } from '../../base/options.js';
import { show } from '../../base/show.js';
import type { Session } from '../../instance/context.js';
import { knowsLabel } from '../../query/filters/values/content-types.js';
import { changed, type Query, type Term } from '../../query/query.js';

/** Looks up the labels that the types do not know, and swaps a label for its id where NetBox wants one. */
export async function withContentTypes(
  session: Session,
  query: Query,
  signal: AbortSignal | undefined,
): Promise<Query> {
  const { type, terms } = query;
  const toLookUp = ({ rule, values }: Term): string[] =>
    values.filter((value) =>
      rule.kind === 'contentTypeId'
        ? value.includes('.')
        : rule.kind === 'contentType' && !knowsLabel(type.model, value),
    );
  const labels = terms.flatMap(toLookUp);
  if (labels.length === 0) return query;
  const ids = await session.contentTypeIds(labels, signal);
  const issues = terms.flatMap((term) =>
    toLookUp(term)
      .filter((label) => !ids.has(label))
      .map((label) => ({
        key: term.rule.key,
        reason: `${show(label)} is not an object type of this NetBox.`,
        fix: `The nearest: ${nearest(label, ids.keys()).join(', ')}.`,
      })),
  );
  refuse(`This read of ${type.label}`, issues);
  const swapped = terms.map(({ rule, values }) => ({
    rule,
    values: rule.kind === 'contentTypeId' ? values.map((value) => String(ids.get(value) ?? value)) : values,
  }));
  return changed(query, { terms: swapped });
}
