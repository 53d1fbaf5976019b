import { component, type Document, type Parameter, referenceOf, schemaErrorAt } from './document.js';

/** A paginated list of objects. */
export interface Endpoint {
  endpoint: string;
  schema: string;
  parameters: Parameter[];
  actions: string[];
}

/** NetBox's lists of objects. */
export function listEndpoints(document: Document): Endpoint[] {
  // Under BASE_PATH, the paths start with it.
  const sites = Object.keys(document.paths).find((path) => path.endsWith('/api/dcim/sites/'));
  // Queues, workers and tasks are listed too, but they are not database objects.
  const endpoints = pagedEndpoints(document, sites?.slice(0, -'dcim/sites/'.length) ?? '/api/').filter(
    ({ endpoint, schema }) =>
      component(document, schema, `paths > ${endpoint}`).properties?.id?.type !== 'string' &&
      !/^Background(Queue|Worker)$/.test(schema),
  );
  if (endpoints.length === 0) throw schemaErrorAt('paths', "it has none of NetBox's lists");
  return endpoints;
}

export function pagedEndpoints(document: Document, root: string): Endpoint[] {
  const reads = Object.keys(document.paths).filter((path) => document.paths[path]?.get);
  return reads.toSorted().flatMap((path) => {
    const schema = path.startsWith(root) && !path.includes('{') ? rowSchema(document, path) : undefined;
    if (!schema) return [];
    const below = `${path}{id}/`;
    const actions = reads.flatMap((other) => (other.startsWith(below) ? other.slice(below.length, -1) : []));
    return {
      endpoint: path.slice(root.length).replace(/\/$/, ''),
      schema,
      parameters: (document.paths[path]?.get?.parameters ?? []).filter((parameter) => parameter.in === 'query'),
      actions: actions.filter((action) => /^[\w-]+$/.test(action)).sort(),
    };
  });
}

function rowSchema(document: Document, path: string): string | undefined {
  const page = referenceOf(document.paths[path]?.get?.responses?.[200]?.content?.['application/json']?.schema);
  if (!page?.startsWith('Paginated')) return undefined;
  const row = referenceOf(component(document, page, `paths > ${path}`).properties?.results?.items);
  if (!row) throw schemaErrorAt(`components > schemas > ${page}`, 'its results name no component');
  component(document, row, `components > schemas > ${page}`);
  return row;
}
