import type { GraphqlQuirk, Rule } from '@netbox-ts/catalog/graphql-quirks';
import { NetBoxError } from '../../../../base/netbox-error.js';
import { serverPageSize } from '../../instance/page-size.js';
import type { Data } from '../answer.js';
import { subjectOf } from '../check/lists.js';
import type { Selected } from '../document/selection.js';
import type { Condition } from '../filters/condition.js';
import { flatten, isNegated } from '../filters/tree.js';
import { type Finding, finding, type Words } from '../quirks.js';
import { deletedObjects } from './deleted.js';
import { findGaps, type Gaps } from './gaps.js';
import { hiddenLabel } from './hidden.js';
import type { Prepared } from './prepare.js';

export interface Review {
  /** The lists that stop at the server's page size. */
  readonly capped: readonly { readonly field: Selected; readonly path: string; readonly finding: Finding }[];
  readonly findings: readonly Finding[];
}

/** Looks for what an answer leaves unsaid. A root list that the token may not view is a failure, as it is in REST. */
export async function review(query: Prepared, data: Data): Promise<Review> {
  const gaps = findGaps(query, data);
  const { vacant, uncovered } = gaps;
  const found = (rule: Rule, field: Selected, words: Words): Finding[] => {
    const quirk = query.quirks.rule(rule);
    return quirk ? [finding(quirk, field.path, field.nodes[0], words)] : [];
  };
  const [capped, hidden, deleted] = await Promise.all([
    cappedLists(query, gaps),
    hiddenFields(query, vacant),
    deletedObjects(query, data),
  ]);
  const forbidden = [...hidden]
    .filter(([field]) => field.isRoot)
    .flatMap(([field, type]) => found('hiddenType', field, { type }));
  if (forbidden.length > 0) {
    const issues = forbidden.map(({ issue }) => issue);
    throw new NetBoxError('forbidden', 'The token may not view what the GraphQL query asks for.', { issues, data });
  }
  const findings = [
    ...[...hidden].flatMap(([field, type]) => found('hiddenType', field, { type })),
    ...deleted.flatMap(({ field, words }) => found('deletedObject', field, words)),
    ...[...uncovered].flatMap(([field, types]) =>
      [...types].flatMap((type) => found('uncoveredMember', field, { type })),
    ),
    ...vacant.flatMap((field) => {
      const key = field.isRoot ? referenceIn(query.filters.get(field)) : undefined;
      return key ? found('unknownReference', field, { key }) : [];
    }),
  ];
  return { capped, findings };
}

async function cappedLists(query: Prepared, { short, totals }: Gaps): Promise<Review['capped']> {
  const quirk = query.quirks.rule('pageCap');
  if (!quirk || short.size === 0) return [];
  const { most: size } = await serverPageSize(query.session.transport, query.server, query.signal);
  const capped = (cause: GraphqlQuirk, field: Selected, path: string): Review['capped'][number] => ({
    field,
    path,
    finding: finding(cause, field.path, field.nodes[0], { size: String(size) }),
  });
  // A parent that the answer holds twice is counted twice, so the sum can pass the page size.
  const together = [...totals].flatMap(([field, total]) => {
    const shared = field.isInList && total >= size && query.quirks.rule('cappedAcrossParents', subjectOf(field));
    return shared ? [capped(shared, field, field.path)] : [];
  });
  return [...(short.get(size) ?? []).map(({ field, path }) => capped(quirk, field, path)), ...together];
}

async function hiddenFields(query: Prepared, vacant: readonly Selected[]): Promise<Map<Selected, string>> {
  const labels = await Promise.all(vacant.map((field) => hiddenLabel(query, field)));
  return new Map(vacant.flatMap((field, at) => (labels[at] ? [[field, labels[at]]] : [])));
}

/** The first key that names another object: an id, or a relation by id, slug or name. */
function referenceIn(filter: Condition | undefined): string | undefined {
  const namesOne = ({ key, children }: Condition): boolean =>
    /^(id|slug|name)$/.test(key) &&
    children.every((operator) => operator.key === 'exact' || operator.key === 'in_list');
  const isReference = ({ role, key, type, children }: Condition): boolean =>
    role === 'relation' ? children.some(namesOne) : key.endsWith('_id') && /^(ID|TreeNodeFilter)$/.test(type.name);
  return filter && flatten(filter).find((condition) => isReference(condition) && !isNegated(condition))?.key;
}
