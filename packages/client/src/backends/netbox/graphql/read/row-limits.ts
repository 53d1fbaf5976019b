import { GRAPHQL_MAX_INT } from 'graphql';
import { isRecord } from '../../../../base/records.js';
import type { Data } from '../../../common/graphql/answer.js';
import { argumentOf, everyField, type Selected } from '../../../common/graphql/document/selection.js';
import type { Edit } from '../../../common/graphql/rewrite.js';
import { type Cut, rowsKept } from '../../../common/graphql/sizes.js';
import type { Checked } from '../check/check.js';
import { paginationOf, rowsAsked } from '../check/lists.js';
import { paged } from './edits.js';

/** Asks each watched list for one row more, which shows whether it has more. */
export function rowLimitEdits({ roots, limits }: Checked): Edit[] {
  return everyField(roots).flatMap((field) => {
    const kept = rowsKept(field, rowsAsked(field), limits);
    if (!Number.isFinite(kept) || !argumentOf(field, 'pagination')) return [];
    return paged(field, { ...paginationOf(field), limit: Math.min(kept + 1, GRAPHQL_MAX_INT) });
  });
}

/** Takes the extra rows out of an answer. */
export function cutRows({ roots, limits }: Checked, data: Data): Cut[] {
  const cuts: Cut[] = [];
  const fields = everyField(roots);
  const watched = fields.filter((field) => Number.isFinite(rowsKept(field, rowsAsked(field), limits)));
  const onTheWay = new Set(fields.filter(({ path }) => watched.some((list) => `${list.path}.`.startsWith(`${path}.`))));

  function walk(children: readonly Selected[], object: unknown, above: string): void {
    if (!isRecord(object)) return;
    for (const field of children.filter((child) => onTheWay.has(child))) {
      const [value, path, kept] = [object[field.key], above + field.key, rowsKept(field, rowsAsked(field), limits)];
      if (!Array.isArray(value)) walk(field.children, value, `${path}.`);
      else {
        if (value.splice(kept).length > 0) cuts.push({ field, path, kept });
        for (const [index, row] of value.entries()) walk(field.children, row, `${path}.${index}.`);
      }
    }
  }

  walk(roots, data, '');
  return cuts;
}

export function cutNote({ field, kept }: Cut): string {
  const cut = `${field.path}: Has more than these ${kept} rows.`;
  if (!argumentOf(field, 'pagination')) return `${cut} Narrow the filter.`;
  const { offset, start } = paginationOf(field) ?? {};
  const next = typeof start === 'number' ? "start: the last row's id + 1" : `offset: ${Number(offset ?? 0) + kept}`;
  return `${cut} Go on with \`pagination: {${next}, limit: ${kept || 1}}\`.`;
}
