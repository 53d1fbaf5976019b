import type { CatalogField, CatalogType } from '../catalog.js';

/** Columns and annotations that can be neither written nor filtered by, so that the document gives no sign of them. */
const UNMARKED_COLUMNS = new Map([
  ['core/jobs', ['error']],
  ['core/object-changes', ['message']],
  ['dcim/cable-terminations', ['connector']],
  ['extras/config-context-profiles', ['data_path']],
  ['extras/config-contexts', ['data_path']],
  ['extras/config-templates', ['data_path']],
  ['extras/export-templates', ['data_path']],
  ['extras/notifications', ['created']],
  ['extras/subscriptions', ['created']],
  ['extras/tags', ['tagged_items']],
  ['ipam/prefixes', ['_depth']],
  ['ipam/vlan-groups', ['utilization']],
  ['virtualization/clusters', ['allocated_vcpus', 'allocated_memory', 'allocated_disk']],
]);

/** NetBox sorts by database columns and counts. A field that can be written or filtered by is a column. */
export function isSortable({ endpoint, fields, filters }: CatalogType, name: string): boolean {
  const { kind, readOnly, target } = fields[name] as CatalogField;
  if (kind === 'list' || kind === 'json') return false;
  // Some foreign keys are shown in a form of their own, which names no type.
  if (kind === 'object' && !target) return `${name}_id` in filters;
  if (UNMARKED_COLUMNS.get(endpoint)?.includes(name)) return true;
  return (
    !readOnly ||
    name === 'id' ||
    name.endsWith('_count') ||
    name in filters ||
    `${name}_id` in filters ||
    `${name}_after` in filters
  );
}
