import type { Session } from '../../context.js';
import { nearest } from '../../errors/nearest.js';
import type { Term } from '../../filters/condition.js';
import { knowsLabel } from '../../filters/values/content-types.js';
import { show } from '../../filters/values/outcome.js';
import type { CheckedRead } from '../check-read.js';
import { refuse } from '../options.js';

/** Looks up the labels that the types do not know, and swaps a label for its id where NetBox wants one. */
export async function withContentTypes(
  session: Session,
  { type, terms }: CheckedRead,
  signal: AbortSignal | undefined,
): Promise<readonly Term[]> {
  const toLookUp = ({ rule, values }: Term): string[] =>
    values.filter((value) =>
      rule.kind === 'contentTypeId'
        ? value.includes('.')
        : rule.kind === 'contentType' && !knowsLabel(type.model, value),
    );
  const labels = terms.flatMap(toLookUp);
  if (labels.length === 0) return terms;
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
  return terms.map(({ rule, values }) => ({
    rule,
    values: rule.kind === 'contentTypeId' ? values.map((value) => String(ids.get(value) ?? value)) : values,
  }));
}
