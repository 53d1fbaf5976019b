import type { Row } from './list-read.js';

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

/** Removes, in place, the counts of nested objects: NetBox does not compute them, and sends 0 or nothing. */
export function stripNestedCounts(row: Row): Row {
  for (const key in row) {
    const value = row[key];
    if (typeof value === 'object' && value !== null && !FREE_JSON.has(key)) strip(value as Row);
  }
  return row;
}

function strip(value: Row): void {
  if ('url' in value && 'display' in value) {
    for (const key in value) if (key.endsWith('_count')) delete value[key];
  }
  stripNestedCounts(value);
}

/** The row with exactly the chosen fields, whatever else NetBox sent. */
export function pick(row: Row, fields: readonly string[]): Row {
  const picked: Row = {};
  for (const field of fields) picked[field] = row[field] ?? null;
  return picked;
}
