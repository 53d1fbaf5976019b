import type { Column } from './columns.js';
import { both, type Filter } from './filters.js';
import { doubt, type RawRow, type Read } from './read.js';
import { fetchList } from './request.js';

/**
 * GraphQL gives null for a related object that the token may not view, where REST nests it. Filters see through that,
 * so we ask which of the rows with a null have the relation set after all. `filter` is the one that the rows matched.
 */
export async function checkNothingHidden(
  read: Read,
  columns: readonly Column[],
  filter: Filter | undefined,
  rows: readonly RawRow[],
  signal: AbortSignal,
): Promise<void> {
  const relations = new Map(columns.filter(isRelation).map((column) => [column.from, column]));
  const checks = [...relations.values()].map(async (column) => {
    const unset = new Set(rows.filter((row) => row[column.from] === null).map(({ id }) => id));
    if (unset.size === 0) return;
    const scope = read.mapping.paging === 'cursor' ? { id: { in_list: [...unset] } } : filter;
    const set = await fetchList(read, 'id', { filter: both(scope, isSet(column)) }, signal);
    if (set.some(({ id }) => unset.has(id))) throw doubt(`GraphQL hides ${column.from} from this token.`);
  });
  await Promise.all(checks);
}

function isRelation({ is }: Column): boolean {
  return is === 'nested' || is === 'genericType' || is === 'genericId';
}

/** Every related type has these columns, and they are never null. Ids take no lookups on older releases. */
function isSet({ is, from }: Column): Filter {
  return is === 'nested'
    ? { [from]: { description: { is_null: false } } }
    : { [`${from}_type`]: { model: { is_null: false } } };
}
