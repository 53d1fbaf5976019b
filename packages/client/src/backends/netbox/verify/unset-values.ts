import type { Row } from '../../../base/records.js';
import { changed, type Query, queryOf, type Term, withIds } from '../../../query/query.js';
import { customName } from '../../../query/scope.js';
import { rowId } from '../ids.js';
import type { Executor } from '../session.js';

/** Answers `__empty` on a custom field from the values of the rows of `among`. Nothing where NetBox's own answer is right. */
export async function byValues(
  executor: Executor,
  among: Query,
  term: Term,
  isExcluded: boolean,
): Promise<Query | undefined> {
  const { rule, values } = term;
  const { type } = among;
  const name = customName(rule.key);
  const isNarrowed = rule.readsValues === 'set';
  const terms = [...among.terms, ...(isNarrowed ? [{ rule, values: ['false'] }] : [])];
  const set: number[] = [];
  const unset: number[] = [];
  for await (const rows of executor.rowsInAnyOrder(changed(among, { terms, fields: ['id', 'custom_fields'] }))) {
    for (const row of rows) {
      const isUnset = [(row.custom_fields as Row | undefined)?.[name] ?? []].flat().length === 0;
      (isUnset ? unset : set).push(rowId(row));
    }
  }
  const only = (ids: number[]): Query => withIds(queryOf(type), ids);
  if (isNarrowed && unset.length === 0) return undefined;
  if (values[0] === 'false') return only(set);
  if (isNarrowed)
    return queryOf(type, { joins: [{ is: 'or', branches: [queryOf(type, { terms: [term] }), only(unset)] }] });
  // Either way the answer comes down to rows that were seen, so one that is added meanwhile stays out.
  return isExcluded ? queryOf(type, { joins: [{ is: 'not', query: only(set) }] }) : only(unset);
}
