import type { Catalog, CatalogField, CatalogType } from '../catalog.js';
import type { FieldRule } from '../model.js';
import type { Quirk } from '../quirks/quirk.js';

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

export function typeFields(catalog: Catalog, type: CatalogType, quirks: readonly Quirk[]): Map<string, FieldRule> {
  const corrections = quirks.flatMap(({ effect }) => (effect.is === 'sorting' ? [effect] : []));
  const declared = new Map(Object.entries(type.fields));
  for (const { effect } of quirks) {
    if (effect.is !== 'field') continue;
    if (effect.kind) declared.set(effect.name, declared.get(effect.name) ?? { kind: effect.kind, nullable: true });
    else declared.delete(effect.name);
  }
  return new Map(
    [...declared].map(([name, field]) => {
      const choices = catalog.lists[field.choices ?? -1];
      const rule: FieldRule = {
        kind: field.kind,
        ...(field.target && { target: field.target }),
        ...(choices && { choices }),
        nullable: field.nullable === true,
        sortable: corrections.find(({ fields }) => fields.test(name))?.sortable ?? isStored(type, name, field),
      };
      return [name, rule];
    }),
  );
}

/** NetBox sorts by database columns and counts. A field that can be written or filtered by is a column. */
function isStored({ endpoint, filters }: CatalogType, name: string, { kind, readOnly, target }: CatalogField): boolean {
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
