import type { Rule } from '@netbox-ts/catalog/graphql-quirks';
import { NetBoxError } from '../../../../base/netbox-error.js';
import type { Data } from '../../../common/graphql/answer.js';
import type { Selected } from '../../../common/graphql/document/selection.js';
import { serverPageSize } from '../../instance/page-size.js';
import { findingsOn } from '../check/lists.js';
import type { Condition } from '../filters/condition.js';
import { flatten, isNegated } from '../filters/tree.js';
import type { Finding } from '../quirks.js';
import { deletedObjects } from './deleted.js';
import { findGaps, type Gaps } from './gaps.js';
import { hiddenFindings } from './hidden.js';
import type { Prepared } from './prepare.js';

export interface Review {
  /** The lists that stop at the server's page size. */
  readonly capped: readonly { readonly field: Selected; readonly path: string; readonly finding: Finding }[];
  readonly findings: readonly Finding[];
}

/** Looks for what an answer leaves unsaid. A root list that the token may not view is a failure, as it is in REST. */
export async function review(query: Prepared, data: Data): Promise<Review> {
  const gaps = findGaps(query, data);
  const { quirks } = query;
  const [capped, hidden, deleted] = await Promise.all([
    cappedLists(query, gaps),
    Promise.all(gaps.vacant.map((field) => hiddenFindings(query, field))),
    deletedObjects(query, data),
  ]);
  const issues = hidden.flatMap((found, at) => (gaps.vacant[at]?.isRoot ? found.map(({ issue }) => issue) : []));
  if (issues.length > 0) {
    throw new NetBoxError('forbidden', 'The token may not view what the GraphQL query asks for.', { issues, data });
  }
  const uncovered = [...gaps.uncovered].flatMap(([field, types]) =>
    [...types].flatMap((type) => findingsOn(field, 'uncoveredMember', quirks, { type })),
  );
  const unknown = gaps.vacant.flatMap((field) => {
    const key = field.isRoot ? referenceIn(query.filters.get(field)) : undefined;
    return key ? findingsOn(field, 'unknownReference', quirks, { key }) : [];
  });
  return { capped, findings: [...hidden.flat(), ...deleted, ...uncovered, ...unknown] };
}

async function cappedLists(query: Prepared, { short, totals }: Gaps): Promise<Review['capped']> {
  if (!query.quirks.rule('pageCap') || short.size === 0) return [];
  const { most: size } = await serverPageSize(query.session.transport, query.server, query.signal);
  const capped = (rule: Rule, field: Selected, path: string): Review['capped'] =>
    findingsOn(field, rule, query.quirks, { size: String(size) }).map((finding) => ({ field, path, finding }));
  // A parent that the answer holds twice is counted twice, so the sum can pass the page size.
  const together = [...totals].flatMap(([field, total]) =>
    field.isInList && total >= size ? capped('cappedAcrossParents', field, field.path) : [],
  );
  return [...(short.get(size) ?? []).flatMap(({ field, path }) => capped('pageCap', field, path)), ...together];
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
