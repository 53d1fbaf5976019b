import { advice, condition, distinct, type FilterRule, joined, type Text, type TypeModel } from '@netbox-ts/catalog';
import { orIfForbidden } from '../../../base/forbidden.js';
import { nearest } from '../../../base/nearest.js';
import type { Issue } from '../../../base/netbox-error.js';
import { refuse } from '../../../base/options.js';
import type { Row } from '../../../base/records.js';
import { show } from '../../../base/show.js';
import { type Query, queryOf, rawTerm } from '../../../query/query.js';
import { orIfFails } from '../../common/side-query.js';
import { isUuid } from '../ids.js';
import type { Executor } from '../session.js';
import { namesIn, rowsWith } from './side-reads.js';

const MOST_EXPLAINED = 5;
/** Each row is dear by REST. */
const MOST_COMPARED = 100;

/**
 * Finds out whether the names that Nautobot does not check exist, and returns warnings. It asks when the answer is
 * empty, and for a list of names, where one wrong name would hide among the rows of the others.
 */
export async function verifyReferences(
  executor: Executor,
  { type, terms }: Query,
  isEmpty: boolean,
): Promise<string[]> {
  const warnings: string[] = [];
  const issues: Issue[] = [];
  for (const term of terms) {
    const { rule } = term;
    const names = namesIn(term);
    const target = rule.unverified && rule.target && type.model.type(rule.target.type);
    if (!target || names.length < (isEmpty ? 1 : 2)) continue;
    const by = rule.target.by;
    const named = queryOf(target, { terms: [rawTerm(by, names, 'any')], fields: [by] });
    const rows = await orIfForbidden(executor.all(named), undefined);
    if (!rows)
      warnings.push(`${rule.key}: The token may not read ${target.label}, so a name may be wrong without a sign.`);
    const found = new Set(rows?.map((row) => row[by]) ?? names);
    for (const name of names.filter((each) => !found.has(each) && !found.has(each.trim())).slice(0, MOST_EXPLAINED)) {
      // An object can be hidden from the token while rows that point at it are not.
      if ((await executor.count(queryOf(type, { terms: [rawTerm(rule.key, [name])] }))) > 0) continue;
      const reason = `No ${target.label} that this token can see has the ${by} ${show(name)}, and Nautobot would not say so.`;
      issues.push({ key: rule.key, reason, fix: await referenceAdvice(executor, type, rule, name) });
    }
  }
  refuse(`This read of ${type.label}`, issues);
  return warnings;
}

/** The working form of a value that names no row: what the row of that name answers to, or the nearest names. */
export function referenceAdvice(executor: Executor, type: TypeModel, rule: FilterRule, value: string): Promise<Text> {
  const target = type.model.type(rule.target?.type ?? '');
  if (!target || !rule.target) return Promise.resolve('Check the value.');
  const trimmed = value.trim();
  if (isUuid(value)) return Promise.resolve(`Check that it is the id of a ${target.label}.`);
  const by = target.fields.has(rule.target.by) ? rule.target.by : 'id';
  const takes = `It takes the ${by === 'rd' ? 'RD' : by}${by === 'id' || target.fields.get('id')?.kind === 'number' ? '' : ' or the id'}`;
  const general = `${takes} of a ${target.label}.`;
  const formOf = (row: Row): Text => condition({ [rule.key]: (row[by] || row.id) as string });

  const search = async (): Promise<Text> => {
    for (const key of new Set([`${by}__ie`, 'name__ie', 'model__ie'])) {
      const rows = target.filters.has(key) ? await rowsWith(executor, target, [key, [value]], by, 3) : [];
      if (rows.length > 0) return advice`${takes}: use ${joined(distinct(rows.map(formOf)), ' or ')}.`;
    }
    if (by === 'id') return general;
    const stem = trimmed.slice(0, Math.ceil(trimmed.length / 2));
    const key = `${by}__isw`;
    const alike = target.filters.has(key) ? await rowsWith(executor, target, [key, [stem]], by, MOST_COMPARED) : [];
    const { rows } =
      alike.length > 0
        ? { rows: alike }
        : await executor.page(queryOf(target, { fields: [by] }), { limit: MOST_COMPARED });
    const near = nearest(value, new Set(rows.flatMap((row) => (row[by] ? String(row[by]) : []))));
    return near.length > 0 ? `${takes}. The nearest: ${near.map(show).join(', ')}.` : general;
  };
  return orIfFails(search(), general);
}
