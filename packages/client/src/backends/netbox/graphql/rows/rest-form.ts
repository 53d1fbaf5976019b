import type { Row } from '../../../../base/records.js';
import { type Column, converterOf, keyIn } from './columns.js';
import { doubt, type RawRow } from './read.js';

/** For each keyed column, the REST value of each key. */
export type Values = Map<Column, Map<string, unknown>>;

/** GraphQL's rows as REST would give them. `example` is one such row from REST itself. */
export function inRestForm(rows: readonly RawRow[], columns: readonly Column[], values: Values, example: Row): Row[] {
  const makers = columns.map((column) => {
    const known = values.get(column);
    return { name: column.name, make: known ? lookUp(column, known) : converterOf(column, example) };
  });
  return rows.map((raw) => {
    const row: Row = {};
    for (const { name, make } of makers) row[name] = make(raw);
    return row;
  });
}

function lookUp(column: Column, known: ReadonlyMap<string, unknown>): (row: RawRow) => unknown {
  return (row) => {
    const key = keyIn(row, column);
    if (key === null) return null;
    const value = known.get(key);
    if (value === undefined) throw doubt(`REST did not show the ${column.name} of a row, which may have just changed.`);
    return copyOf(value);
  };
}

/** Each row gets its own nested objects, as by REST, since a caller may change them. This outruns structuredClone. */
function copyOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf);
  const copy: Row = { ...value };
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = copyOf(copy[key]);
  return copy;
}
