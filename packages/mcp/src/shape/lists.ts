import type { Row } from '@netbox-ts/client/base/records';
import type { Column } from 'netbox-ts/live';

/**
 * Turns the columns that pass through one list, such as `interfaces.name` and `interfaces.type`, into one list of
 * objects. A model would otherwise have to pair their values by position.
 */
export function gatherLists(rows: readonly Row[], columns: readonly Column[]): Row[] {
  const together = ({ list }: Column): Column[] =>
    list === undefined || columns.some(({ name }) => name === list)
      ? []
      : columns.filter((other) => other.list === list);
  const plan = columns.map((column) => ({ ...column, group: together(column) }));
  return rows.map((row) =>
    Object.fromEntries(
      plan.map(({ name, list = '', group }) => {
        const values = row[name];
        if (group.length < 2) return [name, values];
        const item = (at: number): Row =>
          Object.fromEntries(group.map((one) => [one.name.slice(list.length + 1), (row[one.name] as unknown[])[at]]));
        return [list, Array.isArray(values) ? values.map((_, at) => item(at)) : null];
      }),
    ),
  );
}
