import type { Row } from '../../base/records.js';
import { idOf } from '../side-query.js';
import { grouped } from './grouped.js';
import { hiddenRows, type Reader } from './reader.js';

/**
 * The rows of a type by the id of their rack. `countField` is the racks' own count of them, which takes in the rows
 * that the token may not see, and so shows when some are missing.
 */
export async function readByRack(
  reader: Reader,
  racks: readonly Row[],
  { label, fields, countField }: { label: string; fields: readonly string[]; countField?: string },
): Promise<Map<unknown, Row[]>> {
  const rows = await reader.all(label, { rack_id: racks.map(({ id }) => id) }, ['rack', ...fields]);
  const byRack = grouped<Row, unknown>(rows, ({ rack }) => idOf(rack));
  for (const rack of racks) {
    const [seen, counted] = [byRack.get(rack.id)?.length ?? 0, countField ? Number(rack[countField]) : 0];
    if (seen < counted) throw hiddenRows(label, seen, counted, ` in the rack ${rack.display}`);
  }
  return byRack;
}
