import { jsonSize } from '@netbox-ts/shared/json-size';
import type { Names } from '@netbox-ts/shared/names';
import { refuse } from '@netbox-ts/shared/refuse';
import type { Columns, Product, TypeDescription } from 'netbox-ts/live';
import { verbatim } from '../output/cells.js';
import type { Row } from '../output/format.js';
import type { Read } from './read.js';

const MOST_MB_IN_A_ROW = 100;
/** Names are looked up for this many rows at a time. */
const NAMED_AT_ONCE = 500;

/** The columns of a table for which no `--fields` were given. */
export function glanceAt({ fields }: TypeDescription, product: Product): string[] {
  const all = fields.map(({ name }) => name);
  const names = product.glance(all);
  return names.length > 0 ? names : all;
}

/** The rows with a name in each nested object. Users' own JSON must be marked by then, so that it is left alone. */
export async function* namedRows(rows: AsyncIterable<Row>, names: Names | undefined): AsyncGenerator<Row> {
  if (!names) return yield* rows;
  const held: Row[] = [];
  for await (const row of rows) {
    if (held.push(row) < NAMED_AT_ONCE) continue;
    await names.addTo(held.map(Object.values));
    yield* held.splice(0);
  }
  await names.addTo(held.map(Object.values));
  yield* held;
}

/** Each row as its columns' values. A path is warned of at the end, if no row had it. */
export async function* flatRows(
  rows: AsyncIterable<Row> | Iterable<Row>,
  { columns, valuesOf, warnings }: Columns,
  { product, warn }: Pick<Read, 'product' | 'warn'>,
): AsyncGenerator<Row> {
  const own = columns.filter(product.isUsersJson);
  for await (const row of rows) {
    checkSize(row);
    const flat = valuesOf(row);
    for (const { name, list } of own) {
      const value = flat[name];
      flat[name] = list && Array.isArray(value) ? value.map(verbatim) : verbatim(value);
    }
    yield flat;
  }
  for (const warning of warnings()) warn(warning);
}

/** Whole rows of one type, with users' own JSON marked. */
export async function* wholeRows(
  rows: AsyncIterable<Row>,
  type: TypeDescription,
  product: Product,
): AsyncGenerator<Row> {
  const isRelation = (name: string): boolean => type.relations.some((relation) => relation.name === name);
  const own = type.fields.filter((field) => product.isUsersJson(field) && !isRelation(field.name));
  for await (const row of rows) {
    for (const { name } of own) if (name in row) row[name] = verbatim(row[name]);
    yield row;
  }
}

/** A path such as `site.devices.site.devices.name` takes few reads, and multiplies with each list when it is written out. */
function checkSize(row: Row): void {
  if (jsonSize(row) <= MOST_MB_IN_A_ROW * 2 ** 20) return;
  const reason = `With its related rows, one row is over ${MOST_MB_IN_A_ROW} MB.`;
  const fix = 'Read the type at the end of the path instead, with a path back from it.';
  refuse('fields', reason, fix, 'The read was refused.');
}
