import { endpointAt } from '@netbox-ts/catalog';
import type { Row } from '../../base/records.js';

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
