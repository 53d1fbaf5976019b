import type { RowMapping } from '@netbox-ts/catalog/graphql-rows';
import { isAddress } from '@netbox-ts/catalog/values';
import { type Query, sortField } from '../../../query/query.js';

/** A column that the server sorts by. */
export interface SortKey {
  readonly name: string;
  readonly direction: 1 | -1;
  /** Its order is the database's collation. */
  readonly isText: boolean;
  /** What the column holds where REST shows null. */
  readonly unset: '' | null;
}

/** The keys of a query's sort. None for the order of ids, and nothing if it has one that only the server can follow. */
export function sortKeysOf({ type, ordering }: Query, mapping: RowMapping): SortKey[] | undefined {
  if ((ordering[0] ?? 'id') === 'id') return [];
  const keys = ordering.flatMap((term): SortKey | [] => {
    const name = sortField(term);
    const { kind, sortAs } = type.fields.get(name) ?? {};
    // REST shows an unset choice as null whether it is stored so or as an empty text, and those sort at opposite ends.
    const isColumn =
      /^(text|number|boolean|datetime)$/.test(kind ?? '') || (kind === 'choice' && !mapping.field(name)?.isOptional);
    if (!isColumn || sortAs || !mapping.field(name) || name === 'display' || isAddress(type, name)) return [];
    const isChoice = kind === 'choice';
    return {
      name,
      direction: term === name ? 1 : -1,
      isText: isChoice || kind === 'text',
      unset: isChoice ? '' : null,
    };
  });
  return keys.length === ordering.length ? keys : undefined;
}
