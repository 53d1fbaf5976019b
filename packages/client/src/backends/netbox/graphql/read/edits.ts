import { isAbstractType } from 'graphql';
import { everyField, type Selected } from '../../../common/graphql/document/selection.js';
import type { Edit } from '../../../common/graphql/rewrite.js';
import type { Checked } from '../check/check.js';
import { repeatsRows } from '../filters/tree.js';

/** The changes whose meaning is beyond doubt: DISTINCT for a join, and a type name where an object would be empty. */
export function safeEdits(checked: Checked): Edit[] {
  const distinct = [...checked.filters]
    .filter(([, filter]) => checked.quirks.rule('repeatedRows') && repeatsRows(filter))
    .map(([field, { value }]) => ({
      field,
      argument: { name: 'filters', value: { ...(value as object), DISTINCT: true } },
    }));
  const unions = everyField(checked.roots).filter((field) => leavesMembersOut(checked, field));
  return [...distinct, ...unions.map((field) => ({ field, select: '__typename' }))];
}

export function leavesMembersOut({ schema }: Checked, { type, children }: Selected): boolean {
  if (!isAbstractType(type) || children.some(({ key, parentType }) => parentType === type || key === '__typename'))
    return false;
  return schema.getPossibleTypes(type).some((member) => !children.some(({ parentType }) => parentType === member));
}

export function paged(field: Selected, value: object): Edit {
  return { field, argument: { name: 'pagination', value } };
}
