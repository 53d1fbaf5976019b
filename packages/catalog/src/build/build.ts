import { CATALOG_FORMAT, type Catalog, type CatalogType, type InstanceFacts } from '../catalog.js';
import { checkDocument, component } from './document.js';
import { listEndpoints } from './endpoints.js';
import { buildFields } from './fields.js';
import { buildFilters } from './filters.js';
import { labelEndpoints, modelName } from './labels.js';
import { choicesById, ListPool } from './lists.js';

/** Reads an OpenAPI document, whole or as a snapshot keeps it. Throws a `SchemaError` for one that makes no sense. */
export function buildCatalog(openapi: unknown, facts: InstanceFacts): Catalog {
  const document = checkDocument(openapi);
  const endpoints = labelEndpoints(listEndpoints(document), facts.objectTypes ?? []);
  const labelsByModel = new Map([...endpoints].reverse().map(([label, { schema }]) => [modelName(schema), label]));
  const knownChoices = choicesById(document);
  const pool = new ListPool();

  const types = [...endpoints].map(([label, { endpoint, schema, parameters, actions }]): [string, CatalogType] => {
    const row = component(document, schema, `paths > ${endpoint}`);
    const customFields = facts.customFields?.filter((field) => field.objectTypes.includes(label));
    return [
      label,
      {
        endpoint,
        schema,
        fields: buildFields(row, pool, (name) => labelsByModel.get(modelName(name))),
        filters: buildFilters(parameters, pool, knownChoices),
        ...(actions.length > 0 && { actions }),
        ...(customFields?.length && { customFields }),
      },
    ];
  });
  const otherLabels = facts.objectTypes?.map(({ label }) => label).filter((label) => !endpoints.has(label));
  return {
    format: CATALOG_FORMAT,
    netboxVersion: facts.netboxVersion,
    plugins: facts.plugins ?? {},
    lists: pool.lists,
    types: Object.fromEntries(types),
    ...(otherLabels?.length && { otherLabels: otherLabels.sort() }),
  };
}
