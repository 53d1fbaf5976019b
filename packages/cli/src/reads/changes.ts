import { allOf } from '@netbox-ts/shared/paths/conditions';
import { diffChange, type FieldChange } from 'netbox-ts/live';
import type { Row } from '../output/format.js';
import { type GetFlags, printPaths, readRows } from './get.js';
import type { Read } from './read.js';

const CHANGE = 'core.objectchange';
const DEFAULT_LIMIT = 50;
const SHOWN = ['id', 'time', 'user_name', 'action', 'changed_object_type', 'changed_object_id'];
const READ = [...SHOWN, 'changed_object', 'prechange_data', 'postchange_data'];
const TABLE = ['time', 'user', 'action', 'object', 'changes'];

export interface ChangesFlags extends GetFlags {
  all?: boolean;
}

/** `words` are an optional type, then any ids of its objects, then filters of the change log. */
export async function changes(read: Read, words: readonly string[], flags: ChangesFlags): Promise<void> {
  const { output, describe } = read;
  const [first = '', ...rest] = words;
  const hasType = /^[a-z][\w./-]*$/i.test(first);
  const isId = (word: string): boolean => hasType && /^\d+$/.test(word);
  const ids = rest.filter(isId);
  const filters = allOf([
    await read.filters(CHANGE, hasType ? rest.filter((word) => !isId(word)) : words),
    hasType ? { changed_object_type: (await describe(first)).objectType } : {},
    ids.length > 0 ? { changed_object_id: ids } : {},
  ]);
  const { fields, ordering = ['-time', '-id'], all, limit = all ? undefined : DEFAULT_LIMIT } = flags;
  let isCut = false;

  /** One row beyond the limit tells whether there are more. */
  async function* rowsOf(shape: object, shown = (row: Row): Row => row): AsyncGenerator<Row> {
    let count = 0;
    for await (const row of readRows(read, CHANGE, { filters, ordering, limit: limit && limit + 1, ...shape })) {
      isCut = count++ === limit;
      if (!isCut) yield shown(row);
    }
  }

  if (fields) await printPaths(read, CHANGE, fields, rowsOf);
  else if (output.format === 'table')
    await output.rows(rowsOf({ fields: READ }, tableRow), { columns: TABLE, wrapped: ['object', 'changes'] });
  else await output.rows(rowsOf({ fields: READ }, dataRow), { columns: [...SHOWN, 'display', 'changes'] });
  if (isCut) output.say(`note: There are more than these ${limit} changes. Raise --limit, or pass --all.`);
}

function dataRow(change: Row): Row {
  const own = Object.fromEntries(SHOWN.map((name) => [name, change[name]]));
  return { ...own, action: actionOf(change), display: displayOf(change), changes: diffChange(change) };
}

function tableRow(change: Row): Row {
  const action = actionOf(change);
  return {
    time: String(change.time).replace(/T(\d\d:\d\d):[\d.]+/, ' $1'),
    user: change.user_name,
    action,
    object: `${change.changed_object_type} ${change.changed_object_id} ${displayOf(change) ?? ''}`.trim(),
    // A creation or a deletion changes every field.
    changes: action === 'update' ? diffChange(change).map(changeText).join('; ') : '',
  };
}

function actionOf({ action }: Row): unknown {
  return (action as Row).value;
}

/** A deleted object is known only by the name that it had. */
function displayOf({ changed_object, prechange_data, postchange_data }: Row): unknown {
  return (changed_object as Row | null)?.display ?? ((postchange_data ?? prechange_data) as Row | null)?.name ?? null;
}

function changeText({ field, before, after }: FieldChange): string {
  return `${field}: ${JSON.stringify(before)} → ${JSON.stringify(after)}`;
}
