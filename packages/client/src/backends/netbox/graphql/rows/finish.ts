import type { TypeModel } from '@netbox-ts/catalog';
import type { Row } from '../../../../base/records.js';
import { type Column, inRestForm } from './columns.js';
import { customValueWriter } from './custom-values.js';
import { checkNothingHidden } from './hidden.js';
import { knownValues } from './known-values.js';
import { writeLists } from './lists.js';
import type { Read, Work } from './read.js';
import { tagWriter } from './tags.js';
import { localizeTimes } from './time-zone.js';

/** The batches of one read share what they learn from REST. `expected` is about the number of rows in all of them. */
export function finisher(
  read: Read,
  type: TypeModel,
  columns: readonly Column[],
  expected: number,
  ending: AbortSignal,
): Work['finish'] {
  const has = (kind: Column['is']): boolean => columns.some(({ is }) => is === kind);
  const valuesFor = knownValues(read, type, columns, expected, ending);
  const writeCustomValues = has('custom') ? customValueWriter(read, type) : undefined;
  const writeTags = has('tags') ? tagWriter(read, type, expected, ending) : undefined;
  return async (rows, filter, signal) => {
    if (rows.length === 0) return [];
    const [values] = await Promise.all([
      valuesFor(rows, signal),
      checkNothingHidden(read, columns, filter, rows, signal),
      localizeTimes(read, type, columns, rows, signal),
      writeLists(read, type, columns, filter, rows, signal),
      writeCustomValues?.(rows, signal),
      writeTags?.(rows),
    ]);
    return inRestForm(rows, columns, values, read.sample.rows[0] as Row);
  };
}
