import { isAbstractType } from 'graphql';
import { isRecord, type Row } from '../../../base/records.js';
import type { Data } from '../../common/graphql/answer.js';
import { everyField, type Selected } from '../../common/graphql/document/selection.js';
import { type Cut, rowsKept } from '../../common/graphql/sizes.js';
import { pageOf } from './check.js';
import type { Prepared } from './prepare.js';

type Shape = Pick<Prepared, 'roots' | 'limits' | 'idKey' | 'typeKey'>;

/** What an answer shows of the ways in which it may be incomplete. */
export interface Gaps {
  readonly cuts: Cut[];
  /** The fields that came as null or as an empty list, each with the ids of the rows where it did. */
  readonly vacant: Map<Selected, Set<string>>;
  /** The fields that held a row somewhere. */
  readonly filled: Set<Selected>;
}

/**
 * Makes an answer the caller's, in place: each row once, each list cut to its page, and none of the client's own keys.
 * `pages` has the ids of the root lists that were read by id, in their order.
 */
export function shapeRows(query: Shape, data: Data, pages: ReadonlyMap<Selected, readonly string[]>): Gaps {
  const { roots, limits, idKey, typeKey } = query;
  const gaps: Gaps = { cuts: [], vacant: new Map(), filled: new Set() };
  const relations = (fields: readonly Selected[]) => fields.filter(({ nodes }) => nodes[0].selectionSet);
  const below = new Map(everyField(roots).map((field) => [field, relations(field.children)]));

  function pageIn(field: Selected, sent: Row[], path: string): Row[] {
    const { limit, offset } = pageOf(field);
    const byId = field.isRoot && new Map(sent.map((row) => [row?.[idKey] ?? row, row]));
    const ids = pages.get(field);
    const rows =
      byId && ids ? ids.flatMap<Row>((id) => byId.get(id) ?? []) : [...(byId || sent).values()].slice(offset);
    const kept = rowsKept(field, limit, limits);
    if (rows.length > kept) gaps.cuts.push({ field, path, kept });
    return rows.slice(0, Math.min(limit, kept));
  }

  function walk(fields: readonly Selected[], object: Row, above: string): void {
    const { [idKey]: id = '', [typeKey]: member } = object;
    // The members of a union may each select the same key, whose value must be cut only once.
    const done = new Set<string>();
    for (const field of fields) {
      const [value, path] = [object[field.key], above + field.key];
      if (value === undefined || done.has(field.key) || (member && !appliesTo(field, member))) continue;
      done.add(field.key);
      if (isVacant(value)) gaps.vacant.set(field, (gaps.vacant.get(field) ?? new Set()).add(String(id)));
      else gaps.filled.add(field);
      const children = below.get(field) ?? [];
      if (isRecord(value)) walk(children, value, `${path}.`);
      else if (Array.isArray(value)) {
        const rows = pageIn(field, value, path);
        object[field.key] = rows;
        for (const [index, row] of rows.entries()) if (row) walk(children, row, `${path}.${index}.`);
      }
    }
    if (!above) return;
    delete object[idKey];
    delete object[typeKey];
    if (member && Object.keys(object).length === 0) object.__typename = member;
  }

  walk(relations(roots), data, '');
  return gaps;
}

function appliesTo({ parentType }: Selected, member: unknown): boolean {
  return parentType.name === member || isAbstractType(parentType);
}

export function isVacant(value: unknown): boolean {
  return value === null || (Array.isArray(value) && value.length === 0);
}
