import type { Condition } from './condition.js';
import { flatten, isNegated } from './tree.js';

/** Whether the filter joins a table in which an object can match more than one row. NOT makes a subquery instead. */
export function repeatsRows(root: Condition): boolean {
  const all = flatten(root);
  const joins = all.filter((condition) => condition.isToMany && !isNegated(condition));
  // With an OR, the other branch can keep every joined row.
  return joins.length > 0 && (all.some(({ key }) => key === 'OR') || !joins.every(namesOneTag));
}

function namesOneTag({ key, children }: Condition): boolean {
  return (
    key === 'tags' &&
    children.some((column) => /^(id|slug|name)$/.test(column.key) && (column.children[0]?.key ?? 'exact') === 'exact')
  );
}
