import { NetBoxError } from '../base/netbox-error.js';
import { isRecord, type Row } from '../base/records.js';

/** One field that a change touched. Related objects appear as their ids, as NetBox records them. */
export interface FieldChange {
  /** A custom field is named `custom_fields.<name>`. */
  field: string;
  before: unknown;
  after: unknown;
}

/** They change with every save, or repeat the entry's own time. */
const TIMESTAMPS = new Set(['created', 'last_updated']);

/**
 * The fields that differ between the two snapshots of a changelog entry, by name.
 * A missing snapshot, as before a creation or after a deletion, counts as `null` in every field.
 */
export function diffChange(change: { prechange_data?: unknown; postchange_data?: unknown }): FieldChange[] {
  if (!isRecord(change) || change.prechange_data === undefined || change.postchange_data === undefined) {
    throw new NetBoxError('refused', 'diffChange needs a changelog entry with prechange_data and postchange_data.');
  }
  const before = fieldsOf(change.prechange_data);
  const after = fieldsOf(change.postchange_data);
  return [...new Set([...before.keys(), ...after.keys()])]
    .sort()
    .map((field) => ({ field, before: before.get(field) ?? null, after: after.get(field) ?? null }))
    .filter(({ before, after }) => !isSame(before, after));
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
