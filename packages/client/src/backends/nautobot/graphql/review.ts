import { NetBoxError } from '../../../base/netbox-error.js';
import type { Data } from '../../common/graphql/answer.js';
import type { Selected } from '../../common/graphql/document/selection.js';
import { isLookup, quirkIssue } from './check.js';
import { reviewFilter } from './filters.js';
import { hiddenLinks } from './hidden/links.js';
import { exists } from './hidden/lookup.js';
import { isForbidden } from './hidden/types.js';
import { witnessOf } from './hidden/witness.js';
import type { Prepared } from './prepare.js';
import type { Gaps } from './rows.js';

/** Looks for what an answer leaves unsaid, of its rows and of its filters. */
export async function review(query: Prepared, data: Data, gaps: Gaps): Promise<void> {
  await reviewRows(query, data, gaps);
  const isEmpty = (list: Selected): boolean => gaps.vacant.has(list) && !gaps.filled.has(list);
  await Promise.all([...query.filters].map(([list, filter]) => reviewFilter(query.executor, filter, isEmpty(list))));
}

/** Fails where a null or an empty list stands for something that the token may not view. */
export async function reviewRows(query: Prepared, data: Data, { vacant, filled }: Gaps): Promise<void> {
  const suspects = [...vacant].flatMap(([field, ids]) => {
    const witness = ids.has('') ? undefined : witnessOf(query, field);
    return witness ? [{ field, witness, ids: [...ids] }] : [];
  });
  const settled = new Set(suspects.flatMap(({ field, witness }) => (witness.isPartial ? [] : field)));
  const seen = new Set([...filled].map(({ type }) => type));
  const unsettled = [...vacant.keys()].filter((field) => !settled.has(field) && !seen.has(field.type));
  const [links, verdicts] = await Promise.all([
    hiddenLinks(query, suspects),
    Promise.all(unsettled.map(({ type }) => isForbidden(query, type.name))),
  ]);
  const types = unsettled.filter((_field, at) => verdicts[at]);
  const lookups = [...vacant.keys()].filter((field) => isLookup(field) && !types.includes(field));
  const found = await Promise.all(lookups.map((field) => exists(query, field)));
  const rows = [...links, ...lookups.filter((_field, at) => found[at])].filter((field) => !types.includes(field));
  const issues = [
    ...types.map((field) => quirkIssue('hidden-type', field.path, field)),
    ...rows.map((field) => quirkIssue('hidden-row', field.path, field)),
  ];
  if (issues.length > 0) {
    throw new NetBoxError('forbidden', 'The token may not view what the GraphQL query asks for.', { issues, data });
  }
  const unknown = lookups.find((_field, at) => found[at] === undefined);
  if (!unknown) return;
  const issue = { key: unknown.path, reason: 'No row has this id, or the token may not view it.', fix: '' };
  throw new NetBoxError('not_found', 'Nautobot did not find what the GraphQL query asks for.', {
    issues: [issue],
    data,
  });
}
