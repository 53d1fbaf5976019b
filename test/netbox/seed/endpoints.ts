/** What one server's OpenAPI document says about a creatable type. */
export interface Endpoint {
  /** NetBox's label, such as `dcim.site`. */
  type: string;
  path: string;
  fields: Set<string>;
  filters: Set<string>;
  /** Whether `tags` takes slugs, where most types take ids. */
  tagsBySlug: boolean;
}

interface Schema {
  $ref?: string;
  oneOf?: Schema[];
  type?: string;
  items?: Schema;
  properties?: Record<string, Schema>;
}

interface PathItem {
  get?: { parameters?: { name: string }[] };
  post?: { requestBody?: { content: Record<string, { schema: Schema }> } };
}

export interface OpenApiDocument {
  paths: Record<string, PathItem>;
  components: { schemas: Record<string, Schema> };
}

/** NetBox's own creatable types, by label. */
export function creatableEndpoints(document: OpenApiDocument): Map<string, Endpoint> {
  const endpoints = new Map<string, Endpoint>();
  for (const [url, { get, post }] of Object.entries(document.paths)) {
    const [, path, app] = /\/(api\/(\w+)\/[\w-]+\/)$/.exec(url) ?? [];
    const body = Object.values(post?.requestBody?.content ?? {})[0]?.schema;
    const name = (body?.oneOf?.[0] ?? body)?.$ref?.split('/').at(-1);
    if (!path || !name || !get) continue;
    const type = `${app}.${name.replace(/^Writable|(WithConfigContext)?Request$/g, '').toLowerCase()}`;
    const properties = document.components.schemas[name]?.properties ?? {};
    const fields = new Set(Object.keys(properties));
    // The document leaves out a relation to a read-only type, though some types let it be set.
    if (fields.has('data_source')) fields.add('data_file');
    endpoints.set(type, {
      type,
      path,
      fields,
      tagsBySlug: properties.tags?.items?.type === 'string',
      filters: new Set(get.parameters?.map((parameter) => parameter.name)),
    });
  }
  return endpoints;
}
