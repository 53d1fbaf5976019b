import type { TypeModel } from '@netbox-ts/catalog';
import type { Row } from '../../../base/records.js';
import { rowId } from '../ids.js';

const MOST_NAMED = 10;

/** The rows that a warning is about, such as `dcim.interface 4, 9`. */
export function rowNames({ label }: TypeModel, rows: readonly Row[]): string {
  const more = rows.length - MOST_NAMED;
  return `${label} ${rows.slice(0, MOST_NAMED).map(rowId).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}
