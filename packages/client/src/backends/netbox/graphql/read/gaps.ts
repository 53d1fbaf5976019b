import { isRecord } from '../../../../base/records.js';
import type { Data } from '../../../common/graphql/answer.js';
import { everyField, type Selected } from '../../../common/graphql/document/selection.js';
import type { Checked } from '../check/check.js';
import { rowsAsked } from '../check/lists.js';
import { leavesMembersOut } from './edits.js';

/** What an answer shows of the ways in which it may be incomplete. */
export interface Gaps {
  /** The lists that are shorter than was asked, by their length: all that can have met a cap. */
  readonly short: Map<number, { readonly field: Selected; readonly path: string }[]>;
  /** The rows of each list, summed over its parents. */
  readonly totals: ReadonlyMap<Selected, number>;
  /** The relations that were reached and held no object anywhere. */
  readonly vacant: readonly Selected[];
  /** The members of unions from which nothing was selected. */
  readonly uncovered: ReadonlyMap<Selected, ReadonlySet<string>>;
}

/** Walks the objects of an answer. It also takes the client's own `__typename` out of those that have other fields. */
export function findGaps(query: Checked, data: Data): Gaps {
  const short: Gaps['short'] = new Map();
  const totals = new Map<Selected, number>();
  const objectFields = (fields: readonly Selected[]) => fields.filter(({ nodes }) => nodes[0].selectionSet);
  const fields = objectFields(everyField(query.roots));
  const below = new Map(fields.map((field) => [field, objectFields(field.children)]));
  const uncovered = new Map(
    fields.filter((field) => leavesMembersOut(query, field)).map((field) => [field, new Set<string>()]),
  );

  function walk(field: Selected, value: unknown, path: string): void {
    if (value === undefined) return;
    const rows = Array.isArray(value) ? value : value === null ? [] : [value];
    totals.set(field, rows.length + (totals.get(field) ?? 0));
    if (field.isList && rows.length > 0 && rows.length < rowsAsked(field)) {
      if (!short.get(rows.length)?.push({ field, path })) short.set(rows.length, [{ field, path }]);
    }
    const [children = [], members] = [below.get(field), uncovered.get(field)];
    if (children.length === 0 && !members) return;
    for (const [index, row] of rows.entries()) {
      if (!isRecord(row)) continue;
      if (members && Object.keys(row).length > 1) delete row.__typename;
      else members?.add(String(row.__typename));
      const at = Array.isArray(value) ? `${path}.${index}` : path;
      for (const child of children) walk(child, row[child.key], `${at}.${child.key}`);
    }
  }

  for (const root of objectFields(query.roots)) walk(root, data[root.key], root.key);
  return { short, totals, vacant: fields.filter((field) => totals.get(field) === 0), uncovered };
}
