import { advice, condition, distinct, type FilterRule, joined, type Text, type TypeModel } from '@netbox-ts/catalog';
import { nearest } from '../../../base/nearest.js';
import type { Row } from '../../../base/records.js';
import { show } from '../../../base/show.js';
import { queryOf, rawTerm, type Term } from '../../../query/query.js';
import { rowId } from '../ids.js';
import type { Executor } from '../session.js';
import { orIfFails } from '../side-query.js';

const MOST_COMPARED = 500;

/** Looks for the object that a wrong slug or name was meant to be. */
export async function referenceAdvice(
  executor: Executor,
  type: TypeModel,
  rule: FilterRule,
  value: string,
): Promise<Text> {
  const target = rule.target && type.model.type(rule.target.type);
  if (!target || !rule.target) return 'Check the value.';
  const { by } = rule.target;
  const idKey = rule.key.replace(rule.base, `${rule.base}_id`);
  const orId = type.filters.has(idKey) ? `, or use ${idKey}` : '';
  const general = `It takes the ${by}: look it up in ${target.label}${orId}.`;
  if (by === 'id' || !target.fields.has(by)) return general;

  const rowsOf = async (terms: Term[], limit: number): Promise<Row[]> =>
    (await executor.page(queryOf(target, { terms, fields: [by] }), { limit })).rows;
  const forms = (rows: Row[]): Text => {
    const named = rows.map((row) =>
      condition(row[by] == null ? { [idKey]: rowId(row) } : { [rule.key]: row[by] as string }),
    );
    return joined(distinct(named), ' or ');
  };
  const search = async (): Promise<Text> => {
    for (const key of new Set(['name__ie', `${by}__ie`, 'model__ie', 'slug__ie'])) {
      const rows = target.filters.has(key) ? await rowsOf([rawTerm(key, [value])], 3) : [];
      if (rows.length > 0) return advice`It takes the ${by}: use ${forms(rows)}.`;
    }
    if (/^\d+$/.test(value) && orId)
      return advice`It takes the ${by}. For an id, use ${condition({ [idKey]: Number(value) })}.`;
    const alike = target.filters.has('q') ? await rowsOf([rawTerm('q', [value])], MOST_COMPARED) : [];
    const rows = alike.length > 0 ? alike : await rowsOf([], MOST_COMPARED);
    const near = nearest(value, new Set(rows.flatMap((row) => (row[by] == null ? [] : String(row[by])))));
    return near.length > 0 ? `It takes the ${by}. The nearest: ${near.map(show).join(', ')}.` : general;
  };
  // The advice is a courtesy: its failure must not hide the error that it explains.
  return orIfFails(search(), general);
}
