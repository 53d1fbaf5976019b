import { getNamedType, isInputObjectType, isObjectType } from 'graphql';
import { argumentOf, type Selected } from '../../../common/graphql/document/selection.js';
import { placeOf, refusal } from '../../../common/graphql/refusal.js';
import { type Edit, freeName } from '../../../common/graphql/rewrite.js';
import type { Checked } from '../check/check.js';

/** The list that `iterateGraphql` pages. */
export interface RootList {
  readonly field: Selected;
  /** Rows without ids cannot be told apart, so they are read in one request. */
  readonly paging: 'cursor' | 'offset' | 'none';
  /** Where a row holds its id. */
  readonly idKey: string;
  /** Selects the id, where the caller did not. */
  readonly addId: Edit | undefined;
}

export function rootListOf({ roots, operation }: Checked): RootList {
  const [field, second] = roots;
  if (!field?.isList || second) {
    const reason = 'iterateGraphql takes a query with one root field, a list.';
    const fix = 'Keep one `_list` field, and read the rest with `graphql`.';
    const extra = second ?? field;
    throw refusal([{ key: extra?.key ?? 'query', reason, fix, ...placeOf(extra?.nodes[0] ?? operation.node) }]);
  }
  if (field.args.pagination != null) {
    const reason = 'iterateGraphql pages the list itself, to its end.';
    const fix = 'Leave `pagination` out: set the option pageSize, and leave the loop to stop early.';
    throw refusal([{ key: `${field.key}.pagination`, reason, fix, ...placeOf(field.nodes[0]) }]);
  }
  const pagination = getNamedType(argumentOf(field, 'pagination')?.type);
  if (!isInputObjectType(pagination) || !isObjectType(field.type) || !field.type.getFields().id) {
    return { field, paging: 'none', idKey: 'id', addId: undefined };
  }
  const paging = pagination.getFields().start ? 'cursor' : 'offset';
  const selected = field.children.find((child) => child.field.name === 'id');
  if (selected) return { field, paging, idKey: selected.key, addId: undefined };
  const idKey = freeName('id', new Set(field.children.map(({ key }) => key)));
  return { field, paging, idKey, addId: { field, select: idKey === 'id' ? idKey : `${idKey}: id` } };
}
