import type { Catalog, CatalogField, CatalogType, CustomField } from '../catalog.js';
import { targetOf } from '../model/targets.js';
import type { Model } from '../model.js';
import type { Link, LinkFilter, Relation } from '../relations.js';
import { BACKWARD_WHERE_FILTER, GENERIC_TARGETS, MIRRORS, OTHER_FILTERS, UNDECLARED_TARGETS } from './table.js';

/** The relations that a type's own fields hold. They come from the catalog alone, so no type's rules are worked out. */
export function forwardRelations(catalog: Catalog, holder: string): Relation[] {
  const { fields } = catalog.types[holder] as CatalogType;
  return Object.entries(fields).flatMap(([name, field]): Relation | [] => {
    const target = plainTarget(catalog, holder, name, field);
    const isList = field.kind === 'list';
    if (target) return { name, direction: 'forward', toMany: isList, links: [{ holder, target, field: name, isList }] };
    const stem = [name, `${name}_object`, ...(name === 'parent' ? ['object'] : [])].find(
      (each) => field.kind === 'json' && `${each}_id` in fields && `${each}_type` in fields,
    );
    if (!stem) return [];
    const typeField = `${stem}_type`;
    const targets =
      GENERIC_TARGETS[`${holder}.${name}`]?.filter((label) => label in catalog.types) ?? Object.keys(catalog.types);
    const links = targets.map((label) => ({
      holder,
      target: label,
      field: `${stem}_id`,
      typeField,
      isList: false,
      ...(holder === 'core.objectchange' && { outlivesTarget: true }),
    }));
    return { name, direction: 'forward', toMany: false, links, typeField };
  });
}

function plainTarget(catalog: Catalog, holder: string, name: string, field: CatalogField): string | undefined {
  // A few fields hold a bare id. Their id filter, which has no bounds, tells them from numbers.
  const idFilter = field.kind === 'number' ? catalog.types[holder]?.filters[`${name}_id`] : undefined;
  const target =
    field.target ??
    UNDECLARED_TARGETS[`${holder}.${name}`] ??
    (idFilter && targetOf(catalog, holder, name === 'created_by' ? 'user' : name));
  return target && target in catalog.types ? target : undefined;
}

/** The relation that an object custom field holds, on each of its types. */
export function customRelations(catalog: Catalog, { name, type, target, objectTypes }: CustomField): Relation[] {
  if (!target || !(target in catalog.types)) return [];
  const isList = type === 'multiobject';
  return objectTypes
    .filter((holder) => holder in catalog.types)
    .map((holder) => ({
      name: `cf_${name}`,
      direction: 'forward',
      toMany: isList,
      links: [{ holder, target, field: 'custom_fields', custom: name, isList }],
    }));
}

export function isMirror(label: string, field: string): boolean {
  return MIRRORS.test(`${label}.${field}`);
}

export function leadsBack({ types }: Catalog, via: string, { holder, typeField, target, custom }: Link): boolean {
  const place = `${holder}.${via}`;
  if (!typeField) return custom !== undefined || !isMirror(holder, via);
  return place in GENERIC_TARGETS || (BACKWARD_WHERE_FILTER[place] ?? '') in (types[target] as CatalogType).filters;
}

export function filterOf(
  model: Model,
  { holder, target, field, typeField, custom, isList }: Link,
): LinkFilter | undefined {
  const filters = model.type(holder)?.filters;
  if (!filters || custom) return undefined;
  if (typeField) {
    const typeKey = [typeField, `${typeField}_id`].find((key) => filters.get(key)?.kind.startsWith('contentType'));
    return typeKey && filters.get(field)?.list === 'any' ? { key: field, typeKey, finds: 'exact' } : undefined;
  }
  const other = Object.hasOwn(OTHER_FILTERS, field) ? OTHER_FILTERS[field] : undefined;
  const stem = isList ? field.replace(/s$/, '') : field;
  const rule = [other?.key, `${stem}_id__any`, `${stem}_id`].map((key) => filters.get(key ?? '')).find(Boolean);
  if (rule?.kind !== 'id' || (rule.target && rule.target.type !== target)) return undefined;
  // A tree's own `parent_id` means the direct parent. Every other filter on it may take in descendants.
  const isTree =
    model.catalog.types[target]?.filters.parent_id !== undefined && field !== 'parent' && !/interface$/.test(target);
  return { key: rule.key, finds: other?.finds ?? (isTree ? 'tree' : 'exact') };
}
