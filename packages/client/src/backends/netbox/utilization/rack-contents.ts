import type { NetBoxError } from '../../../base/netbox-error.js';
import type { Row } from '../../../base/records.js';
import { grouped } from '../../common/utilization/grouped.js';
import { compareCounts } from '../hidden/counts.js';
import { hiddenRows, sightOf, uncheckable } from '../hidden/rights.js';
import { idOf } from '../side-query.js';
import { type Reader, readWhole } from './reader.js';

/**
 * The rows of a type by the id of their rack. `countField` is the racks' own count of them, which takes in the rows
 * that the token may not see, and so shows when some are missing.
 */
export async function readByRack(
  reader: Reader,
  racks: readonly Row[],
  { label, fields, countField }: { label: string; fields: readonly string[]; countField?: string },
): Promise<Map<unknown, Row[]>> {
  const rows = await readWhole(reader, label, { rack_id: racks.map(({ id }) => id) }, ['rack', ...fields]);
  const byRack = grouped<Row, unknown>(rows, ({ rack }) => idOf(rack));
  if (!countField) {
    if (racks[0] && (await sightOf(reader, label)) === 'some') throw uncheckable(label, `the rack ${racks[0].display}`);
    return byRack;
  }
  const counter = { owner: 'dcim.rack', field: countField, label, by: 'rack_id' };
  for (const rack of racks) {
    const [seen, counted] = [byRack.get(rack.id)?.length ?? 0, Number(rack[countField])];
    if (seen >= counted || (await sightOf(reader, label)) === 'all') continue;
    if ((await compareCounts(reader, counter, [rack.id])) === 'fewer') {
      throw tooFew(label, seen, counted, ` in the rack ${rack.display}`);
    }
  }
  return byRack;
}

/** How the rows of one type point to those of another. */
export interface Link {
  readonly from: string;
  /** The fields that `idsIn` reads. */
  readonly via: readonly string[];
  idsIn(row: Row): unknown[];
  readonly label: string;
  readonly fields: readonly string[];
}

/** The rows that others point to, by id. One that does not come has been deleted since, or else is hidden. */
export async function readLinked(reader: Reader, rows: readonly Row[], link: Link): Promise<Map<unknown, Row>> {
  const id = [...new Set(rows.flatMap(link.idsIn))];
  const found = new Map((await readWhole(reader, link.label, { id }, link.fields)).map((row) => [row.id, row]));
  const missing = new Set(id.filter((one) => !found.has(one)));
  const isLost = (row: Row): boolean => link.idsIn(row).some((one) => missing.has(one));
  // Nothing can point to a deleted row.
  const again = await readWhole(reader, link.from, { id: rows.filter(isLost).map((row) => row.id) }, link.via);
  if (again.some(isLost)) throw tooFew(link.label, found.size, id.length);
  return found;
}

function tooFew(label: string, seen: number, counted: number, where = ''): NetBoxError {
  return hiddenRows(label, `This utilization needs ${counted} of ${label}${where}, and the token saw ${seen}.`);
}
