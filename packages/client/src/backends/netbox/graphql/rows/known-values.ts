import type { TypeModel } from '@netbox-ts/catalog';
import type { Row } from '../../../../base/records.js';
import { type Column, keyIn, keyOf, type Values } from './columns.js';
import { parentReader } from './parents.js';
import { type RawRow, type Read, rowsByRest } from './read.js';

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
  expected: number,
  ending: AbortSignal,
): (rows: readonly RawRow[], signal: AbortSignal) => Promise<Values> {
  const known: Values = new Map(columns.filter(({ isKeyed }) => isKeyed).map((column) => [column, new Map()]));
  for (const [column, kept] of known) learn(kept, column, read.sample.rows);
  const parents = new Map(
    [...known].map(([column, kept]) => {
      const [example] = kept.values() as Iterable<Row>;
      const parent = type.model.type(column.briefOf ?? '');
      const about = (expected * kept.size) / read.sample.rows.length;
      return [column, parent && example && parentReader(read, parent, { example, about }, ending)];
    }),
  );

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
      return { column, kept, values, missing, brief: parents.get(column) };
    });
    const taught = needs.filter(({ missing, brief }) => missing.size > 0 && !brief);
    const ids = new Set(taught.flatMap(({ missing }) => [...missing.values()]));
    const fields = taught.map(({ column }) => column.name);
    const briefReads = needs.map(async ({ values, missing, brief }) => {
      if (!brief || missing.size === 0) return;
      for (const row of await brief([...missing.keys()], signal)) values.set(String(row.id), row);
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
