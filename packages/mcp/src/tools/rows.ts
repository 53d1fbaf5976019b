import type { Row } from '@netbox-ts/client/base/records';
import { jsonSize } from '@netbox-ts/shared/json-size';
import type { Column, LiveClient } from 'netbox-ts/live';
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
  const { options, columns, valuesOf, warnings } = await call.netbox.columns(objectType, fields, {
    signal: call.signal,
  });
  return {
    options: { ...options, onWarning },
    present(read) {
      const { maxResponseKb } = call.settings;
      const most = maxResponseKb * 1024 * RAW_SIZE_FACTOR;
      if (options.include && jsonSize(read) > most) throw tooLarge('The related rows are over', most, maxResponseKb);
      const rows = gatherLists(compactRows(read.map(valuesOf), columns, true), columns);
      return { rows, warnings: [...told, ...warnings()] };
    },
  };
}

/** The kinds of a whole row's values need the custom fields' definitions, which are too much to read for each call. */
const described = new WeakMap<LiveClient, Map<string, { fields: readonly Column[] }>>();

export async function describeOnce(
  objectType: string,
  { netbox, signal }: Call,
): Promise<{ fields: readonly Column[] }> {
  const known = described.get(netbox) ?? new Map<string, { fields: readonly Column[] }>();
  described.set(netbox, known);
  const kept = known.get(objectType);
  if (kept) return kept;
  const names = (await netbox.describe(objectType, { brief: true, signal })).fields.map(({ name }) => name);
  const type = { fields: (await netbox.columns(objectType, names, { signal })).columns };
  known.set(objectType, type);
  return type;
}
