import type { TypeModel } from '@netbox-ts/catalog';
import type { Row } from '../../../../base/records.js';
import { queryOf, rawTerm } from '../../../../query/query.js';
import { type Column, keyIn, keyOf } from './columns.js';
import { readParents } from './parents.js';
import { doubt, type RawRow, type Read } from './read.js';
import type { Values } from './rest-form.js';

/** More values of one column than this are forgotten, so that a long read's memory stays flat. */
const MOST_KEPT = 10_000;

/**
 * What REST makes of the keys in GraphQL's rows: the label of a choice, the nested form of an object, the name of a
 * type. An instance can add and relabel choices, so nothing is assumed. Each value is copied from a REST row that has
 * the same key, or from the nested type's own list.
 */
export class KnownValues {
  readonly #kept: Values;

  constructor(
    private readonly read: Read,
    private readonly type: TypeModel,
    columns: readonly Column[],
  ) {
    this.#kept = new Map(columns.filter(({ isKeyed }) => isKeyed).map((column) => [column, new Map()]));
    for (const [column, values] of this.#kept) learn(values, column, read.sample.rows);
  }

  /** The values for every key in these rows. */
  async for(rows: readonly RawRow[], signal: AbortSignal): Promise<Values> {
    const found: Values = new Map();
    const briefReads: Promise<void>[] = [];
    const examples = new Set<number>();
    const taught: Column[] = [];
    for (const [column, kept] of this.#kept) {
      const values = new Map<string, unknown>();
      found.set(column, values);
      const missing = new Map<string, number>();
      for (const row of rows) {
        const key = keyIn(row, column);
        if (key === null) continue;
        if (kept.has(key)) values.set(key, kept.get(key));
        else missing.set(key, row.id);
      }
      if (missing.size === 0) continue;
      if (column.briefOf && kept.size > 0) {
        briefReads.push(
          this.#readBrief(column, [...missing.keys()], kept.values().next().value as Row, values, signal),
        );
      } else {
        taught.push(column);
        for (const id of missing.values()) examples.add(id);
      }
    }
    const fields = taught.map(({ name }) => name);
    const [exampleRows] = await Promise.all([this.#readExamples([...examples], fields, signal), ...briefReads]);
    for (const column of taught) learn(found.get(column) as Map<string, unknown>, column, exampleRows);
    this.#keep(found);
    return found;
  }

  async #readBrief(
    column: Column,
    ids: readonly string[],
    example: Row,
    values: Map<string, unknown>,
    signal: AbortSignal,
  ): Promise<void> {
    const type = this.type.model.type(column.briefOf as string);
    if (!type) throw doubt(`The server has no ${column.briefOf}.`);
    for (const row of await readParents(this.read, type, ids, example, signal)) values.set(String(row.id), row);
  }

  async #readExamples(ids: readonly number[], fields: string[], signal: AbortSignal): Promise<Row[]> {
    if (ids.length === 0) return [];
    return this.read.rest.all(queryOf(this.type, { terms: [rawTerm('id', ids, 'any')], fields }), signal);
  }

  #keep(found: Values): void {
    for (const [column, kept] of this.#kept) {
      const values = found.get(column) as Map<string, unknown>;
      if (kept.size > MOST_KEPT && values.size > 0) kept.clear();
      for (const [key, value] of values) kept.set(key, value);
    }
  }
}

function learn(values: Map<string, unknown>, column: Column, rows: readonly Row[]): void {
  for (const { [column.name]: value } of rows) if (value != null) values.set(keyOf(value, column), value);
}
