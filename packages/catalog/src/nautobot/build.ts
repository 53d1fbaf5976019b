import { checkDocument, component, type Document, referenceOf, schemaErrorAt } from '../build/document.js';
import { type Endpoint, pagedEndpoints } from '../build/endpoints.js';
import { ListPool } from '../build/lists.js';
import { CATALOG_FORMAT, type Catalog, type CatalogType, type InstanceFacts } from '../catalog.js';
import { buildFields } from './build-fields.js';
import { buildFilters } from './build-filters.js';
import { withHiddenLists } from './build-lists.js';
import type { Outline } from './outline.js';
import { nameReverses } from './reverses.js';

export { type Introspected, OUTLINE_QUERY, type Outline, outlineOf } from './outline.js';

/** Django's own models, which Nautobot serves under its apps' paths. */
const BORROWED: Readonly<Record<string, string>> = {
  'extras/content-types': 'contenttypes.contenttype',
  'users/groups': 'auth.group',
};

/** Reads Nautobot's OpenAPI document, whole or as a snapshot keeps it. Throws a `SchemaError` for one that makes no sense. */
export function buildNautobotCatalog(openapi: unknown, outline: Outline, facts: InstanceFacts): Catalog {
  const document = withRowsWhole(openapi, facts.netboxVersion);
  const listed = facts.objectTypes?.map(({ label }) => label) ?? [];
  const endpoints = new Map(
    objectEndpoints(document)
      .map((endpoint) => [labelOf(endpoint, listed), endpoint] as const)
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  );
  const labels = new Map([...endpoints].map(([label, { schema }]) => [schema, label]));
  const pool = new ListPool();

  const types = [...endpoints].map(([label, { endpoint, schema, parameters, actions }]): [string, CatalogType] => {
    const list = outline.lists[`${schema}Type`];
    const customFields = facts.customFields?.filter((field) => field.objectTypes.includes(label));
    const row = component(document, schema, `paths > ${endpoint}`);
    const context = { document, pool, labels, isOfApp: endpoint.startsWith('plugins/') };
    return [
      label,
      {
        endpoint,
        schema,
        fields: buildFields(schema, row, outline.types[`${schema}Type`] ?? {}, context),
        filters: buildFilters(parameters, list?.args ?? {}, pool),
        ...(list && { graphql: list.name }),
        ...(actions.length > 0 && { actions }),
        ...(customFields?.length && { customFields }),
      },
    ];
  });
  const otherLabels = listed.filter((label) => !endpoints.has(label)).sort();
  return {
    format: CATALOG_FORMAT,
    product: 'Nautobot',
    netboxVersion: facts.netboxVersion,
    plugins: facts.plugins ?? {},
    lists: pool.lists,
    types: nameReverses(Object.fromEntries(types), outline),
    ...(otherLabels.length > 0 && { otherLabels }),
  };
}

/** The document, with the lists that it leaves out of its rows. */
export function withRowsWhole(openapi: unknown, version: string): Document {
  return withHiddenLists(checkDocument(openapi), version);
}

/** The lists of connections show other types' rows, and have no address for one row. */
function objectEndpoints(document: Document): Endpoint[] {
  const endpoints = pagedEndpoints(document, '/').filter(({ endpoint, schema }) => {
    const answer = document.paths[`/${endpoint}/{id}/`]?.get?.responses?.[200]?.content?.['application/json'];
    return referenceOf(answer?.schema) === schema;
  });
  if (endpoints.length === 0) throw schemaErrorAt('paths', "it has none of Nautobot's lists");
  return endpoints;
}

/** An app's path is often its label without the `nautobot_`. */
function labelOf({ endpoint, schema }: Endpoint, listed: readonly string[]): string {
  const [first = '', second = ''] = endpoint.replaceAll('-', '_').split('/');
  const model = schema.toLowerCase();
  if (first !== 'plugins') return BORROWED[endpoint] ?? `${first}.${model}`;
  const namesakes = listed.filter((label) => label.endsWith(`.${model}`));
  const inApp = namesakes.find((label) => label.split('.')[0]?.includes(second));
  return inApp ?? (namesakes.length === 1 && namesakes[0]?.includes('_') ? namesakes[0] : `${second}.${model}`);
}
