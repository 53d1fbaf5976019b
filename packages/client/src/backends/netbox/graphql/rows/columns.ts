import type { FieldMapping, RowMapping } from '@netbox-ts/catalog/graphql-rows';
import { isRecord, type Row } from '../../../../base/records.js';
import type { Query } from '../../../../query/query.js';
import { doubt, type RawRow } from './read.js';

/** A REST field of the read, with its mapping. */
export interface Column extends FieldMapping {
  readonly name: string;
  /** GraphQL gives only a key to the value, such as a choice without its label, and REST must supply the rest. */
  readonly isKeyed: boolean;
}

export function columnsOf({ fields = [], idsOnly }: Query, mapping: RowMapping): Column[] {
  return [...new Set(['id', ...fields])].map((name) => {
    const field = mapping.field(name) as FieldMapping;
    const isKeyed = field.is === 'choice' || field.is === 'genericType' || (field.is === 'nested' && !idsOnly);
    return { ...field, name, isKeyed };
  });
}

export function selectionOf(columns: readonly Column[]): string {
  return [...new Set(columns.flatMap(({ select }) => select))].join(' ');
}

/** The key to a keyed column's value in a GraphQL row. Null where the value is unset. */
export function keyIn(row: RawRow, { is, from }: Column): string | null {
  const value = sent(row, from);
  if (value === null || value === '') return null;
  if (is === 'choice') return String(value);
  return is === 'nested' ? String(idOf(value)) : String((value as Row).__typename).toLowerCase();
}

/** The same key, from the value that REST gives. */
export function keyOf(value: unknown, { is }: Column): string {
  if (is === 'genericType') return `${String(value).split('.')[1]}type`;
  // A few choices come without a label.
  return String(isRecord(value) ? value[is === 'choice' ? 'value' : 'id'] : value);
}

/** For each keyed column, the REST value of each key. */
export type Values = Map<Column, Map<string, unknown>>;

/**
 * GraphQL's rows as REST would give them. Times, lists and custom fields must have REST's form by then. `example` is one
 * row from REST itself.
 */
export function inRestForm(rows: readonly RawRow[], columns: readonly Column[], values: Values, example: Row): Row[] {
  const makers = columns.map((column) => ({ name: column.name, make: makerOf(column, values.get(column), example) }));
  return rows.map((raw) => {
    const row: Row = {};
    for (const { name, make } of makers) row[name] = make(raw);
    return row;
  });
}

function makerOf(column: Column, known: Map<string, unknown> | undefined, example: Row): (row: RawRow) => unknown {
  const { is, name, from } = column;
  if (is === 'link') {
    const base = String(example[name]).replace(/\d+\/$/, '');
    return ({ id }) => `${base}${id}/`;
  }
  return (row) => {
    if (known) return lookUp(keyIn(row, column), known, name);
    const value = sent(row, from);
    if (value === null) return value;
    if (is === 'number') return Number(value);
    if (is === 'nested') return { id: idOf(value) };
    return is === 'genericId' ? idOf(value) : value;
  };
}

function lookUp(key: string | null, known: ReadonlyMap<string, unknown>, name: string): unknown {
  const value = key === null ? null : known.get(key);
  if (value === undefined) throw doubt(`REST did not show the ${name} of a row, which may have just changed.`);
  return copyOf(value);
}

/** Each row gets its own nested objects, as by REST, since a caller may change them. This outruns structuredClone. */
export function copyOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf);
  const copy: Row = { ...value };
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = copyOf(copy[key]);
  return copy;
}

export function sent(row: RawRow, key: string): unknown {
  const value = row[key];
  if (value === undefined) throw doubt(`A row in the GraphQL answer lacks ${key}.`);
  return value;
}

function idOf(related: unknown): number {
  const id = Number((related as Row).id);
  if (!Number.isSafeInteger(id)) throw doubt('A related object in the GraphQL answer lacks its id.');
  return id;
}
