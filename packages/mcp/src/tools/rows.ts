import type { Row } from '@netbox-ts/client/base/records';
import { jsonSize } from '@netbox-ts/shared/json-size';
import { fieldsOf } from '@netbox-ts/shared/paths/fields';
import { type Describe, selectPaths } from '@netbox-ts/shared/paths/select';
import { ColumnValues } from '@netbox-ts/shared/paths/values';
import type { LiveClient, TypeDescription } from 'netbox-ts/live';
import { compactRows } from '../shape/compact.js';
import { gatherLists } from '../shape/lists.js';
import { RAW_SIZE_FACTOR, tooLarge } from '../too-large.js';
import { flag, object } from './arguments.js';
import type { Call } from './tool.js';

export const BRIEF = flag('Only what identifies an object');
export const SAME_FILTERS = object('As in netbox_get_objects');

export const FEWER_ROWS = 'Name fewer fields, lower limit and go on with offset, or add filters.';

/** How a choice of fields is asked of the client, and how its rows are then shown. */
export interface Reader {
  readonly options: { onWarning(warning: string): void };
  /** The warnings are about all the rows that it has been given so far. */
  present(rows: readonly unknown[]): { rows: Row[]; warnings: string[] };
}

/** `fields` may be dotted paths. As in NetBox, they win over `brief`, and an empty list is none. */
export async function readerFor(
  objectType: string,
  fields: readonly string[] | undefined,
  brief: boolean | undefined,
  call: Call,
): Promise<Reader> {
  const told: string[] = [];
  const onWarning = (warning: string): void => void told.push(warning);
  if (!fields?.length) {
    const type = await describeOnce(objectType, call);
    return {
      options: { ...(brief && { brief }), onWarning },
      present: (rows) => ({ rows: compactRows(rows as Row[], type.fields, false), warnings: told }),
    };
  }
  const describe: Describe = (type, how) =>
    how ? call.netbox.describe(type, { ...how, signal: call.signal }) : describeOnce(type, call);
  const { options, columns } = await selectPaths(describe, objectType, fields);
  const values = new ColumnValues(columns);
  const kinds = columns.map(({ path, field }) => ({ ...field, name: path }));
  return {
    options: { ...options, onWarning },
    present(read) {
      const { maxResponseKb } = call.settings;
      const most = maxResponseKb * 1024 * RAW_SIZE_FACTOR;
      if (options.include && jsonSize(read) > most) throw tooLarge('The related rows are over', most, maxResponseKb);
      const rows = read.map((row) => values.of(row));
      return { rows: gatherLists(compactRows(rows, kinds, true), columns), warnings: [...told, ...values.warnings()] };
    },
  };
}

/** `describe` also asks NetBox for the custom fields, which is too much to repeat for each call. */
const described = new WeakMap<LiveClient, Map<string, TypeDescription>>();

export async function describeOnce(objectType: string, { netbox, signal }: Call): Promise<TypeDescription> {
  const known = described.get(netbox) ?? new Map<string, TypeDescription>();
  described.set(netbox, known);
  const type = known.get(objectType) ?? (await netbox.describe(objectType, { signal }));
  // The filters are most of a description, and this is kept for every caller.
  const kept = { ...type, fields: fieldsOf(type), filters: [], refused: [] };
  known.set(objectType, kept);
  return kept;
}
