import { NetBoxError } from '../../base/netbox-error.js';
import { isRecord, type Row } from '../../base/records.js';

/** One field that a change touched. Related objects appear as their ids, as the server records them. */
export interface FieldChange {
  /** A custom field is named `custom_fields.<name>`. */
  field: string;
  before: unknown;
  after: unknown;
  /** The server kept no record of this side, which is then `undefined`. The field may or may not have changed. */
  unknown?: 'before' | 'after';
}

/** They change with every save, or repeat the entry's own time. */
const TIMESTAMPS = new Set(['created', 'last_updated']);

/**
 * The fields that differ between the two snapshots of a changelog entry, by name.
 * Before a creation and after a deletion, every field counts as `null`. An update that lacks a snapshot gives every
 * field of its other one, marked as {@link FieldChange.unknown}. Only `action` tells the two cases apart, so select it.
 * Nautobot records only one snapshot, so there the `before` of every update is unknown.
 */
export function diffChange(change: {
  action?: unknown;
  prechange_data?: unknown;
  postchange_data?: unknown;
  object_data?: unknown;
  object_data_v2?: unknown;
}): FieldChange[] {
  const state = [change?.object_data, change?.object_data_v2].find(holdsState);
  if (state && change.action) {
    const { action } = change;
    const isDeletion = (isRecord(action) ? action.value : action) === 'delete';
    return diffChange({
      action,
      prechange_data: isDeletion ? state : null,
      postchange_data: isDeletion ? null : state,
    });
  }
  if (!isRecord(change) || change.prechange_data === undefined || change.postchange_data === undefined) {
    throw new NetBoxError(
      'refused',
      'diffChange needs a changelog entry with prechange_data and postchange_data, or on Nautobot with action and object_data.',
    );
  }
  const before = fieldsOf(change.prechange_data);
  const after = fieldsOf(change.postchange_data);
  const fields = [...new Set([...before.keys(), ...after.keys()])].sort();
  const unknown = lacks(change, 'prechange_data') ? 'before' : lacks(change, 'postchange_data') ? 'after' : undefined;
  if (unknown) return fields.map((field) => ({ field, before: before.get(field), after: after.get(field), unknown }));
  return fields
    .map((field) => ({ field, before: before.get(field) ?? null, after: after.get(field) ?? null }))
    .filter(({ before, after }) => !isSame(before, after));
}

/** Whether the entry is an update that was recorded without this snapshot. */
export function lacks({ action, ...change }: Row, snapshot: string): boolean {
  const isUpdate = (isRecord(action) ? action.value : action) === 'update';
  return isUpdate && snapshot in change && !holdsState(change[snapshot]);
}

/** A missing snapshot is `null` in GraphQL, and an empty object in REST. */
export function holdsState(snapshot: unknown): snapshot is Row {
  return isRecord(snapshot) && Object.keys(snapshot).length > 0;
}

function fieldsOf(snapshot: unknown): Map<string, unknown> {
  const fields = Object.entries(isRecord(snapshot) ? snapshot : {}).filter(([name]) => !TIMESTAMPS.has(name));
  return new Map(
    fields.flatMap(([name, value]): [string, unknown][] =>
      name === 'custom_fields' && isRecord(value)
        ? Object.entries(value).map(([custom, inner]) => [`${name}.${custom}`, inner])
        : [[name, value]],
    ),
  );
}

function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b;
  const keys = Object.keys(a);
  if (Array.isArray(a) !== Array.isArray(b) || keys.length !== Object.keys(b).length) return false;
  return keys.every((key) => Object.hasOwn(b, key) && isSame((a as Row)[key], (b as Row)[key]));
}
