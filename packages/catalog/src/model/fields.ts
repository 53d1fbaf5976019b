import type { CatalogType } from '../catalog.js';
import type { FieldRule, Model } from '../model.js';
import type { Quirk } from '../quirks/quirk.js';

export function typeFields(
  { catalog, dialect }: Model,
  type: CatalogType,
  quirks: readonly Quirk[],
): Map<string, FieldRule> {
  const corrections = quirks.flatMap(({ effect }) => (effect.is === 'sorting' ? [effect] : []));
  const declared = new Map(Object.entries(type.fields));
  for (const { effect } of quirks) {
    if (effect.is !== 'field') continue;
    if (effect.kind) declared.set(effect.name, declared.get(effect.name) ?? { kind: effect.kind, nullable: true });
    else declared.delete(effect.name);
  }
  const amended = { ...type, fields: Object.fromEntries(declared) };
  return new Map(
    [...declared].map(([name, field]) => {
      const choices = catalog.lists[field.choices ?? -1];
      const rule: FieldRule = {
        kind: field.kind,
        ...(field.target && { target: field.target }),
        ...(choices && { choices }),
        nullable: field.nullable === true,
        sortable: corrections.find(({ fields }) => fields.test(name))?.sortable ?? dialect.isSortable(amended, name),
      };
      return [name, rule];
    }),
  );
}
