import type { FieldMapping, RowMapping } from '@netbox-ts/catalog/graphql-rows';
import type { Row } from '../../../../base/records.js';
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
    const field = mapping.fields.get(name) as FieldMapping;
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
  return String((value as Row)[is === 'choice' ? 'value' : 'id']);
}

/** Gives the REST value of a column that is not keyed. `example` is a REST row, for the form of its URLs. */
export function converterOf({ is, name, from }: Column, example: Row): (row: RawRow) => unknown {
  if (is === 'link') {
    const base = String(example[name]).replace(/\d+\/$/, '');
    return ({ id }) => `${base}${id}/`;
  }
  return (row) => {
    const value = sent(row, from);
    if (value === null || is === 'plain') return value;
    if (is === 'number') return Number(value);
    if (is === 'time') return String(value).replace('+00:00', 'Z');
    return is === 'nested' ? { id: idOf(value) } : idOf(value);
  };
}

function sent(row: RawRow, key: string): unknown {
  const value = row[key];
  if (value === undefined) throw doubt(`A row in the GraphQL answer lacks ${key}.`);
  return value;
}

function idOf(related: unknown): number {
  const id = Number((related as Row).id);
  if (!Number.isSafeInteger(id)) throw doubt('A related object in the GraphQL answer lacks its id.');
  return id;
}
