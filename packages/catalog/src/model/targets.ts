import type { Catalog, CatalogType } from '../catalog.js';

/** Rows hold these as bare ids, and their names mislead. A script's module is a file, which the API does not list. */
const UNTOLD = new Map([
  ['extras.script module', undefined],
  ['ipam.vlantranslationrule policy', 'ipam.vlantranslationpolicy'],
]);

/** The object type that a filter named `name` or `name_id` points at, going by the fields and types of that name. */
export function targetOf(catalog: Catalog, label: string, name: string): string | undefined {
  if (UNTOLD.has(`${label} ${name}`)) return UNTOLD.get(`${label} ${name}`);
  const { fields } = catalog.types[label] as CatalogType;
  const sameApp = `${label.split('.')[0]}.${name.replaceAll('_', '')}`;
  const neighbours = Object.values(fields).map(({ target }) => catalog.types[target ?? '']);
  return (
    fieldTarget(fields, name) ??
    // Only a type with a parent is a tree: on addresses, `parent` takes a network.
    ((name === 'ancestor' || name === 'parent') && 'parent' in fields ? label : undefined) ??
    (sameApp in catalog.types ? sameApp : undefined) ??
    // A rack reservation's `group` is its rack's.
    neighbours.map((type) => type && fieldTarget(type.fields, name)).find(Boolean) ??
    typeNamed(catalog, label, name) ??
    soleFieldTarget(catalog, name) ??
    // `importing_vrf`, `available_at_site`, `parent_device`
    (name.includes('_') ? typeAtEnd(catalog, label, name) : undefined)
  );
}

function fieldTarget(fields: CatalogType['fields'], name: string): string | undefined {
  return fields[name]?.target ?? fields[`${name}s`]?.target;
}

/** The target's filter that takes the same value as a reference to it. */
export function identifyingFilter(catalog: Catalog, target: string): string | undefined {
  const filters = catalog.types[target]?.filters ?? {};
  return ['slug', 'name', 'username', 'model', 'cid', 'address', 'mac_address'].find((name) => name in filters);
}

function typeNamed(catalog: Catalog, from: string, name: string): string | undefined {
  const model = `.${name.replaceAll('_', '')}`;
  const sameApp = `${from.split('.')[0]}${model}`;
  return sameApp in catalog.types ? sameApp : Object.keys(catalog.types).find((label) => label.endsWith(model));
}

function typeAtEnd(catalog: Catalog, from: string, name: string): string | undefined {
  const rest = name.slice(name.indexOf('_') + 1);
  return typeNamed(catalog, from, rest) ?? (rest.includes('_') ? typeAtEnd(catalog, from, rest) : undefined);
}

function soleFieldTarget(catalog: Catalog, name: string): string | undefined {
  const targets = new Set(Object.values(catalog.types).flatMap(({ fields }) => fields[name]?.target ?? []));
  return targets.size === 1 ? [...targets][0] : undefined;
}
