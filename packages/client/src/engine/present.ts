import { redactNested, redactRow } from '../backends/netbox/redact.js';
import { endpointAt, type Row } from '../base/records.js';
import type { Query } from '../query/query.js';

/** Fields that hold users' own JSON, which may look like anything. */
const FREE_JSON = new Set([
  'config_context',
  'local_context_data',
  'data',
  'prechange_data',
  'postchange_data',
  'attributes',
  'parameters',
  'default',
]);

/** Turns a row from NetBox into the row that the caller asked for. */
export function present({ type, fields, omits }: Query, row: Row, redactSecrets: boolean): Row {
  const shown = redactSecrets ? redactRow(type.label, row) : row;
  const chosen = omits ? fields?.filter((field) => field in shown) : fields;
  return stripNestedCounts(chosen ? pick(shown, chosen) : shown);
}

/** The same for a value that holds nested objects, such as a cable trace. */
export function presentNested(value: unknown, redactSecrets: boolean): unknown {
  return stripNestedCounts({ value: redactSecrets ? redactNested(value) : value }).value;
}

/** Removes, in place, the counts of nested objects: NetBox does not compute them, and sends 0 or nothing. */
export function stripNestedCounts(row: Row, isCustom = false): Row {
  for (const key in row) {
    const value = row[key];
    if (typeof value === 'object' && value !== null && !FREE_JSON.has(key))
      strip(value as Row, isCustom || key === 'custom_fields');
  }
  return row;
}

function strip(value: Row, isCustom: boolean): void {
  if ('url' in value && 'display' in value) {
    // A custom field can also hold a user's JSON, of which nothing may be lost.
    const isFalse = (count: unknown): boolean => !isCustom || (count === 0 && endpointAt(value.url) !== undefined);
    for (const key in value) if (key.endsWith('_count') && isFalse(value[key])) delete value[key];
  }
  stripNestedCounts(value, isCustom);
}

/** The row with exactly the chosen fields, whatever else NetBox sent. */
function pick(row: Row, fields: readonly string[]): Row {
  const picked: Row = {};
  for (const field of fields) picked[field] = row[field] ?? null;
  return picked;
}
