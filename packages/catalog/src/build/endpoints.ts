import { component, type Document, type Parameter, referenceOf, schemaErrorAt } from './document.js';

/** A paginated list of objects. */
export interface Endpoint {
  endpoint: string;
  schema: string;
  parameters: Parameter[];
  actions: string[];
}

export function listEndpoints(document: Document): Endpoint[] {
  const reads = Object.keys(document.paths).filter((path) => document.paths[path]?.get);
  // Under BASE_PATH, the paths start with it.
  const root = reads.find((path) => path.endsWith('/api/dcim/sites/'))?.slice(0, -'dcim/sites/'.length) ?? '/api/';
  const endpoints = reads.toSorted().flatMap((path) => {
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
  if (endpoints.length === 0) throw schemaErrorAt('paths', "it has none of NetBox's lists");
  return endpoints;
}

function rowSchema(document: Document, path: string): string | undefined {
  const page = referenceOf(document.paths[path]?.get?.responses?.[200]?.content?.['application/json']?.schema);
  if (!page?.startsWith('Paginated')) return undefined;
  const row = referenceOf(component(document, page, `paths > ${path}`).properties?.results?.items);
  if (!row) throw schemaErrorAt(`components > schemas > ${page}`, 'its results name no component');
  // Queues, workers and tasks are listed too, but they are not database objects.
  return component(document, row, `components > schemas > ${page}`).properties?.id?.type === 'string' ||
    /^Background(Queue|Worker)$/.test(row)
    ? undefined
    : row;
}
