import type { TypeModel } from '@netbox-ts/catalog';
import { isRecord, type Row } from '../../../../base/records.js';
import { copyOf, sent } from './columns.js';
import { doubt, type RawRow, type Read, rowsByRest } from './read.js';

/*
 * GraphQL gives custom fields as they are stored. REST gives most of them so too, but it nests the objects that ids stand
 * for, may add a choice's label, and respells times. A token need not be allowed to read the definitions, so REST is
 * asked instead: for one value of each kind in each field, and for every distinct value where it changes that kind.
 */

const STORED = 'custom_field_data';
/** More values than this are forgotten, so that a long read's memory stays flat. */
const MOST_KEPT = 10_000;
const FEW_ROWS = 100;

const LIKE_A_TIME = /^\d{4}-?(\d\d|W)/;
/** The spellings of a day and of an instant that REST leaves as they are. */
const AS_REST_SPELLS = /^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d(\.(?!0{6})\d{6})?(Z|[+-](?!00:00)\d\d:\d\d))?$/;

/** A stored value in one field of one row. */
interface Cell {
  readonly id: number;
  readonly name: string;
  readonly stored: unknown;
  readonly values: Row;
}

/** Gives the function that puts the stored custom fields of rows into REST's form, in place. */
export function customValueWriter(
  read: Read,
  type: TypeModel,
): (rows: readonly RawRow[], signal: AbortSignal) => Promise<void> {
  // REST has a key for each definition, in every row.
  const names = Object.keys(read.sample.rows[0]?.custom_fields ?? {});
  const isVerbatim = new Map<string, boolean>();
  const kept = new Map<string, unknown>();

  /** REST's value for one cell under each key. */
  async function ask(
    cells: readonly Cell[],
    keyOf: (cell: Cell) => string,
    signal: AbortSignal,
  ): Promise<[Cell, unknown][]> {
    const examples = [...new Map(cells.map((cell) => [keyOf(cell), cell])).values()];
    const rows = await rowsByRest(
      read.rest,
      type,
      [...new Set(examples.map(({ id }) => id))],
      ['custom_fields'],
      signal,
    );
    const byId = new Map(rows.map((row) => [row.id, row.custom_fields as Row]));
    return examples.map((cell) => {
      const shown = byId.get(cell.id)?.[cell.name];
      if (standsFor(shown, cell.stored)) return [cell, shown];
      throw doubt(`REST shows another ${cell.name} for a row, which may have just changed.`);
    });
  }

  return async (rows, signal) => {
    const doubtful: Cell[] = [];
    for (const row of rows) {
      const [all, values] = [sent(row, STORED) as Row, {} as Row];
      for (const name of names) {
        const cell = { id: row.id, name, values, stored: Object.hasOwn(all, name) ? all[name] : null };
        values[name] = cell.stored;
        if (cell.stored !== null && !isVerbatim.get(kindKey(cell))) doubtful.push(cell);
      }
      row[STORED] = values;
    }
    const untried = doubtful.filter((cell) => !isVerbatim.has(kindKey(cell)));
    for (const [cell, shown] of await ask(untried, kindKey, signal))
      isVerbatim.set(kindKey(cell), JSON.stringify(shown) === JSON.stringify(cell.stored));

    const changed = doubtful.filter((cell) => !isVerbatim.get(kindKey(cell)));
    const known = new Map(changed.map((cell) => [valueKey(cell), kept.get(valueKey(cell))]));
    const missing = changed.filter((cell) => known.get(valueKey(cell)) === undefined);
    if (new Set(missing.map(valueKey)).size > Math.max(rows.length / 2, FEW_ROWS))
      throw doubt('Most rows have their own value in a custom field that only REST can spell.');
    for (const [cell, shown] of await ask(missing, valueKey, signal)) known.set(valueKey(cell), shown);
    for (const cell of changed) cell.values[cell.name] = copyOf(known.get(valueKey(cell)));
    if (kept.size > MOST_KEPT) kept.clear();
    for (const [key, value] of known) kept.set(key, value);
  };
}

function kindKey({ name, stored }: Cell): string {
  if (Array.isArray(stored)) return `${name} ${stored.length > 0 ? 'list' : 'empty'}`;
  if (typeof stored !== 'string') return `${name} ${typeof stored}`;
  if (!LIKE_A_TIME.test(stored)) return `${name} ${stored ? 'text' : 'blank'}`;
  return `${name} ${AS_REST_SPELLS.test(stored) ? 'time' : 'odd time'}`;
}

function valueKey({ name, stored }: Cell): string {
  return `${name} ${JSON.stringify(stored)}`;
}

/** Whether REST's value is its form of the stored one, and not one that has been written since. */
function standsFor(shown: unknown, stored: unknown): boolean {
  if (JSON.stringify(shown) === JSON.stringify(stored)) return true;
  // Some releases show an empty list of objects as null.
  if (shown === null) return Array.isArray(stored) && stored.length === 0;
  if (Array.isArray(shown) && Array.isArray(stored))
    return shown.length === stored.length && shown.every((item) => stored.some((each) => standsFor(item, each)));
  if (isRecord(shown)) return (shown.id ?? shown.value) === stored;
  return typeof stored === 'string' && LIKE_A_TIME.test(stored) && Date.parse(stored) === Date.parse(String(shown));
}
