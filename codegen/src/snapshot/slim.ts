import {
  COMPONENT_PREFIX,
  type Components,
  mapChildren,
  type OpenApi,
  type Operation,
  parseComponent,
  parseOutline,
  type Schema,
  schemaError,
} from './openapi.js';

const LONGEST_LABEL = 80;

/** An OpenAPI document cut down to its reads and the components that they answer with. Slimming twice changes nothing. */
export function slimOpenApi(input: unknown): OpenApi {
  const { openapi, info, paths, components } = parseOutline(input);
  const kept = new Map<string, Schema>();

  const keep = (schema: Schema, place: string[]): Schema => {
    if (schema.$ref === undefined) {
      return mapChildren(withoutChoiceLabels(schema), (child, key) => keep(child, [...place, key]));
    }
    const name = schema.$ref.slice(COMPONENT_PREFIX.length);
    if (!schema.$ref.startsWith(COMPONENT_PREFIX) || !Object.hasOwn(components.schemas, name)) {
      throw schemaError(place, `${schema.$ref} is not a component of this document`);
    }
    if (!kept.has(name)) {
      kept.set(name, {});
      kept.set(name, keep(parseComponent(name, components.schemas[name]), ['components', 'schemas', name]));
    }
    return schema;
  };

  const reads = sortedBy(Object.entries(paths), ([path]) => path).flatMap(([path, { get }]) =>
    get ? [[path, { get: slimOperation(get, (schema) => keep(schema, ['paths', path, 'get'])) }] as const] : [],
  );
  const schemas: Components = Object.fromEntries(sortedBy([...kept], ([name]) => name));
  return { openapi, info, paths: Object.fromEntries(reads), components: { schemas } };
}

function slimOperation({ parameters = [], responses }: Operation, keep: (schema: Schema) => Schema): Operation {
  const answer = responses[200]?.content?.['application/json']?.schema;
  return {
    parameters: parameters.map(({ description, schema, ...place }) => ({
      ...place,
      ...(isLabel(description) && { description }),
      ...(schema && { schema: keep(schema) }),
    })),
    responses: { 200: answer ? { content: { 'application/json': { schema: keep(answer) } } } : {} },
  };
}

function isLabel(text: string | undefined): boolean {
  return !!text && text.length <= LONGEST_LABEL && !text.includes('\n');
}

/** A choice's display labels follow the reader's language, so they are no fact about the schema. */
function withoutChoiceLabels(schema: Schema): Schema {
  const { value, label } = schema.properties ?? {};
  return value && label?.enum ? { ...schema, properties: { ...schema.properties, label: { type: 'string' } } } : schema;
}

export function sortedBy<T>(items: readonly T[], key: (item: T) => string): T[] {
  return items.toSorted((a, b) => (key(a) < key(b) ? -1 : 1));
}
