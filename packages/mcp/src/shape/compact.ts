import { isEmpty, isRecord, mapValues, pick, type Row } from '@netbox-ts/client/base/records';
import type { Column, Product } from 'netbox-ts/live';

/**
 * Shortens rows for a model to read. Nested objects become their id and name, and choices their value. Links and
 * empty fields go too, unless `isChosen` says that the caller named the fields.
 */
export function compactRows(
  product: Product,
  rows: readonly Row[],
  fields: readonly Column[],
  isChosen: boolean,
): Row[] {
  const byName = new Map(fields.map((field) => [field.name, field]));
  return rows.map((row) => {
    const compact = mapValues(row, (value, name) => compactField(product, value, byName.get(name), isChosen));
    return isChosen ? compact : product.withoutPadding(compact);
  });
}

function compactField(product: Product, value: unknown, field: Column | undefined, isChosen: boolean): unknown {
  const parts = field?.parts;
  if (!parts) return field && product.isUsersJson(field) ? value : product.shorten(value, field?.target === undefined);
  if (Array.isArray(value)) return value.map((item) => compactField(product, item, field, isChosen));
  if (!isRecord(value)) return value;
  const compact = mapValues(value, (one, name) => {
    // Without its definition, a custom field may be JSON.
    const part = parts.find((each) => each.name === name);
    return part ? compactField(product, one, part, isChosen) : one;
  });
  return pick(compact, (one) => isChosen || !isEmpty(one));
}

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
