import type { UrlParameters } from '../../../http/types.js';
import { sentAs } from '../../../query/filters/term.js';
import { isComputedCount, type Query, sortField, type Term } from '../../../query/query.js';

/** The parameters of a list read, without paging. */
export function listParameters(query: Query): UrlParameters {
  const ordering = totalOrdering(query);
  return [
    ...termParameters(query.terms),
    ...shapeParameters(query),
    ...(ordering.length > 0 ? [['ordering', ordering.join(',')] as const] : []),
  ];
}

export function termParameters(terms: readonly Term[]): UrlParameters {
  return terms.flatMap(sentAs).flatMap(({ key, values }) => values.map((value) => [key, value] as const));
}

/** Asks for no more than the caller needs. */
export function shapeParameters({ type, fields, brief, ordering }: Query): UrlParameters {
  if (!fields) return brief ? [['brief', 'true']] : [];
  const counts = ordering.map(sortField).filter(isComputedCount);
  const selected = new Set([...(type.fields.has('id') ? ['id'] : []), ...fields, ...counts]);
  const unwanted = [...type.fields].filter(
    ([name, { computedUnlessExcluded }]) => computedUnlessExcluded && !selected.has(name),
  );
  return [['fields', [...selected].join(',')], ...unwanted.map(([name]) => ['exclude', name] as const)];
}

/** Without a unique last key, the database may order ties differently for each page. */
function totalOrdering({ ordering, type }: Query): readonly string[] {
  const isTotal = ordering.length === 0 || ordering.some((term) => sortField(term) === 'id');
  return isTotal || !type.fields.has('id') ? ordering : [...ordering, 'id'];
}
