import type { Column } from './columns.js';
import { both, isSet } from './filters.js';
import { doubt, type Filter, type RawRow, type Read } from './read.js';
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
  const relations = new Map(columns.flatMap(({ is, from, setIf }) => (setIf && is !== 'list' ? [[from, setIf]] : [])));
  const checks = [...relations].map(async ([from, setIf]) => {
    const unset = new Set(rows.filter((row) => row[from] === null).map(({ id }) => id));
    if (unset.size === 0) return;
    const scope = read.mapping.paging === 'cursor' ? { id: { in_list: [...unset] } } : filter;
    const set = await fetchList(read, 'id', { filter: both(scope, isSet(setIf)) }, signal);
    if (set.some(({ id }) => unset.has(id))) throw doubt(`GraphQL hides ${from} from this token.`);
  });
  await Promise.all(checks);
}
