import { jsonSize } from '@netbox-ts/shared/json-size';
import type { Column } from '@netbox-ts/shared/paths/column';
import { valuesAt } from '@netbox-ts/shared/paths/values';
import { NetBoxError, type TypeDescription } from 'netbox-ts/core/public';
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

/** Each row as its columns' values. A path is warned of at the end, if no row had a value there. */
export async function* flatRows(
  rows: AsyncIterable<Row>,
  columns: readonly Column[],
  warn: (warning: string) => void,
): AsyncGenerator<Row> {
  const doubts = new Set<string>();
  const filled = new Set<string>();
  for await (const row of rows) {
    checkSize(row);
    const picked = valuesAt([row], columns);
    const flat = picked.rows[0] as Row;
    for (const warning of picked.warnings) if (doubts.size < 1000) doubts.add(warning);
    for (const { path } of columns) if ([flat[path]].flat().some((value) => value !== null)) filled.add(path);
    yield flat;
  }
  for (const { path } of columns) {
    const doubt = [...doubts].find((warning) => warning.startsWith(`${path}: `));
    if (doubt && !filled.has(path)) warn(doubt);
  }
}

/** A path such as `site.devices.site.devices.name` takes few reads, and multiplies with each list when it is written out. */
function checkSize(row: Row): void {
  if (jsonSize(row) <= MOST_MB_IN_A_ROW * 2 ** 20) return;
  const reason = `With its related rows, one row is over ${MOST_MB_IN_A_ROW} MB.`;
  const fix = 'Read the type at the end of the path instead, with a path back from it.';
  throw new NetBoxError('refused', 'The read was refused.', { issues: [{ key: 'fields', reason, fix }] });
}
