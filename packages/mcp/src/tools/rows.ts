import type { Row } from '@netbox-ts/client/base/records';
import { jsonSize } from '@netbox-ts/shared/json-size';
import type { Column, LiveClient } from 'netbox-ts/live';
import { compactRows, gatherLists } from '../shape/compact.js';
import { RAW_SIZE_FACTOR, tooLarge } from '../too-large.js';
import type { Call, ToolCall } from './tool.js';

/** How a choice of fields is asked of the client, and how its rows are then shown. */
export interface Reader {
  readonly options: { onWarning(warning: string): void };
  /** The warnings are about all the rows that it has been given so far. */
  present(rows: readonly unknown[]): Promise<{ rows: Row[]; warnings: string[] }>;
}

/** `fields` may be dotted paths. They win over `brief`, and an empty list is none. */
export async function readerFor(
  objectType: string,
  fields: readonly string[] | undefined,
  brief: boolean | undefined,
  call: ToolCall,
): Promise<Reader> {
  const { hasBrief, nameField } = call.product;
  if (brief && !hasBrief && !fields?.length) return readerFor(objectType, ['id', nameField], false, call);
  const told: string[] = [];
  const onWarning = (warning: string): void => void told.push(warning);
  if (!fields?.length) {
    const all = await columnsOf(objectType, call);
    return {
      options: { ...(brief && { brief }), onWarning },
      present: async (rows) => ({ rows: await shortRows(rows as Row[], all, false, call), warnings: told }),
    };
  }
  const { options, columns, valuesOf, warnings } = await call.netbox.columns(objectType, fields, {
    signal: call.signal,
  });
  return {
    options: { ...options, onWarning },
    async present(read) {
      const { maxResponseKb } = call.settings;
      const most = maxResponseKb * 1024 * RAW_SIZE_FACTOR;
      if (options.include && jsonSize(read) > most) throw tooLarge('The related rows are over', most, maxResponseKb);
      const rows = gatherLists(await shortRows(read.map(valuesOf), columns, true, call), columns);
      return { rows, warnings: [...told, ...warnings()] };
    },
  };
}

/** Rows in their short form, with a name in each nested object. */
export async function shortRows(
  rows: readonly Row[],
  columns: readonly Column[],
  isChosen: boolean,
  { product, names }: ToolCall,
): Promise<Row[]> {
  const nesting = columns.filter((column) => !product.isUsersJson(column));
  await names?.addTo(rows.map((row) => nesting.map(({ name }) => row[name])));
  return compactRows(product, rows, columns, isChosen);
}

/** The kinds of a whole row's values need the custom fields' definitions, which are too much to read for each call. */
const described = new WeakMap<LiveClient, Map<string, readonly Column[]>>();

/** The columns of a whole row. */
export async function columnsOf(objectType: string, { netbox, signal }: Call): Promise<readonly Column[]> {
  const known = described.get(netbox) ?? new Map<string, readonly Column[]>();
  described.set(netbox, known);
  const kept = known.get(objectType);
  if (kept) return kept;
  const names = (await netbox.describe(objectType, { brief: true, signal })).fields.map(({ name }) => name);
  const { columns } = await netbox.columns(objectType, names, { signal });
  known.set(objectType, columns);
  return columns;
}
