import { jsonSize } from '@netbox-ts/shared/json-size';
import { refuse } from '@netbox-ts/shared/refuse';
import type { Columns, TypeDescription } from 'netbox-ts/live';
import { verbatim } from '../output/cells.js';
import type { Row } from '../output/format.js';

/** What tells rows apart at a glance, most telling first. */
const GLANCE = `device virtual_machine provider manufacturer status type site scope rack role device_type vrf
  group region assigned_object primary_ip cluster dns_name slug tenant description`.split(/\s+/);
const MOST_AT_A_GLANCE = 6;
const MOST_MB_IN_A_ROW = 100;

/** The columns of a table for which no `--fields` were given. */
export function glanceAt({ fields }: TypeDescription): string[] {
  const has = (name: string): boolean => fields.some((field) => field.name === name);
  const names = [...['id', 'display'].filter(has), ...GLANCE.filter(has).slice(0, MOST_AT_A_GLANCE)];
  return names.length > 0 ? names : fields.map(({ name }) => name);
}

/** Each row as its columns' values. A path is warned of at the end, if no row had it. */
export async function* flatRows(
  rows: AsyncIterable<Row>,
  { columns, valuesOf, warnings }: Columns,
  warn: (warning: string) => void,
): AsyncGenerator<Row> {
  const own = columns.filter(({ kind }) => kind === 'json');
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

/** Whole rows of one type, for a format that has columns. */
export async function* wholeRows(rows: AsyncIterable<Row>, type: TypeDescription): AsyncGenerator<Row> {
  const isRelation = (name: string): boolean => type.relations.some((relation) => relation.name === name);
  const own = type.fields.filter(({ name, kind }) => kind === 'json' && !isRelation(name));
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
