import type { TypeModel } from '@netbox-ts/catalog';
import type { Row } from '../../../../base/records.js';
import { type Column, keyIn, keyOf, type Values } from './columns.js';
import { readParents } from './parents.js';
import { doubt, type RawRow, type Read, rowsByRest } from './read.js';

/** More values of one column than this are forgotten, so that a long read's memory stays flat. */
const MOST_KEPT = 10_000;

/**
 * What REST makes of the keys in GraphQL's rows: the label of a choice, the nested form of an object, the name of a
 * type. An instance can add and relabel choices, so nothing is assumed. Each value is copied from a REST row that has
 * the same key, or from the nested type's own list.
 */
export function knownValues(
  read: Read,
  type: TypeModel,
  columns: readonly Column[],
): (rows: readonly RawRow[], signal: AbortSignal) => Promise<Values> {
  const known: Values = new Map(columns.filter(({ isKeyed }) => isKeyed).map((column) => [column, new Map()]));
  for (const [column, kept] of known) learn(kept, column, read.sample.rows);

  return async (rows, signal) => {
    const needs = [...known].map(([column, kept]) => {
      const values = new Map<string, unknown>();
      // For each key that is new, the id of a row that has it.
      const missing = new Map<string, number>();
      for (const row of rows) {
        const key = keyIn(row, column);
        if (key === null) continue;
        if (kept.has(key)) values.set(key, kept.get(key));
        else missing.set(key, row.id);
      }
      const [brief] = column.briefOf ? kept.values() : [];
      return { column, kept, values, missing, brief: brief as Row | undefined };
    });
    const taught = needs.filter(({ missing, brief }) => missing.size > 0 && !brief);
    const ids = new Set(taught.flatMap(({ missing }) => [...missing.values()]));
    const fields = taught.map(({ column }) => column.name);
    const briefReads = needs.map(async ({ column, values, missing, brief }) => {
      if (!brief || missing.size === 0) return;
      const parent = type.model.type(column.briefOf as string);
      if (!parent) throw doubt(`The server has no ${column.briefOf}.`);
      for (const row of await readParents(read, parent, [...missing.keys()], brief, signal))
        values.set(String(row.id), row);
    });
    const [examples] = await Promise.all([rowsByRest(read.rest, type, [...ids], fields, signal), ...briefReads]);
    for (const { column, values } of taught) learn(values, column, examples);
    for (const { kept, values } of needs) {
      if (kept.size > MOST_KEPT && values.size > 0) kept.clear();
      for (const [key, value] of values) kept.set(key, value);
    }
    return new Map(needs.map(({ column, values }) => [column, values]));
  };
}

function learn(values: Map<string, unknown>, column: Column, rows: readonly Row[]): void {
  for (const { [column.name]: value } of rows) if (value != null) values.set(keyOf(value, column), value);
}
