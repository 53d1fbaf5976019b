import { SchemaError } from '../build/schema-error.js';
import { CATALOG_FORMAT, type Catalog, type CatalogType } from '../catalog.js';
import type { Dialect, Model, TypeModel } from '../model.js';
import { fragileField, quirksFor, withFieldQuirks } from '../quirks/apply.js';
import type { Quirk } from '../quirks/quirk.js';
import { typeFields } from './fields.js';
import { typeFilters } from './filters.js';

/** Each type's rules are worked out on first use, so that importing the client stays cheap. */
export function modelWith(dialect: Dialect, quirks: readonly Quirk[], catalog: Catalog): Model {
  const { product = 'NetBox' } = catalog;
  if (product !== dialect.name) throw new SchemaError(`These types are for ${product}, and not for ${dialect.name}.`);
  if (catalog.format !== CATALOG_FORMAT) {
    throw new SchemaError(
      `These types have catalog format ${catalog.format}, and this netbox-ts reads format ${CATALOG_FORMAT}. Upgrade netbox-ts, or generate them again.`,
    );
  }
  const aliases = aliasesOf(catalog);
  const types = new Map<string, TypeModel>();
  const model: Model = {
    catalog,
    dialect,
    version: catalog.netboxVersion,
    labels: Object.keys(catalog.types),
    aliases,
    type(name) {
      const label = aliases.get(name) ?? name;
      if (!types.has(label) && Object.hasOwn(catalog.types, label)) types.set(label, typeModel(model, label, quirks));
      return types.get(label);
    },
  };
  return model;
}

function aliasesOf({ types }: Catalog): Map<string, string> {
  const spellings = Object.entries(types).flatMap(([label, { endpoint }]) => {
    const dotted = endpoint.replace(/^plugins\//, '').replaceAll('/', '.');
    return [dotted, dotted.replaceAll('-', '_')].map((alias) => [alias, label] as const);
  });
  return new Map(spellings.filter(([alias]) => !Object.hasOwn(types, alias)));
}

function typeModel(model: Model, label: string, table: readonly Quirk[]): TypeModel {
  const { catalog, version } = model;
  const type = catalog.types[label] as CatalogType;
  const quirks = quirksFor(table, label, version);
  return {
    model,
    label,
    endpoint: type.endpoint,
    schema: type.schema,
    fields: new Map(
      [...typeFields(model, type, quirks)].map(([name, field]) => [name, withFieldQuirks(name, field, quirks)]),
    ),
    ...typeFilters(model, label, quirks),
    families: new Map(quirks.flatMap(({ effect }) => (effect.is === 'family' ? [[effect.prefix, effect]] : []))),
    actions: (type.actions ?? []).filter((action) => !model.dialect.withheldActions?.includes(action)),
    customFields: type.customFields,
    fragile: fragileField(table, label),
    ignoresFields: quirks.some(({ effect }) => effect.is === 'ignoresFields'),
  };
}
