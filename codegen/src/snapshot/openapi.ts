import { NetBoxError } from '@netbox-ts/client/base/netbox-error';
import { mapValues } from '@netbox-ts/client/base/records';
import { z } from 'zod';

const plain = z.object({
  $ref: z.string().optional(),
  type: z.enum(['string', 'integer', 'number', 'boolean', 'array', 'object']).optional(),
  format: z.string().optional(),
  enum: z.array(z.union([z.string(), z.number(), z.boolean(), z.null()])).optional(),
  'x-spec-enum-id': z.string().optional(),
  nullable: z.boolean().optional(),
  readOnly: z.boolean().optional(),
  deprecated: z.boolean().optional(),
});

/** The part of an OpenAPI schema object that says what a value can be. */
export interface Schema extends z.infer<typeof plain> {
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  allOf?: Schema[];
  oneOf?: Schema[];
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
}

export type Components = Record<string, Schema>;

const schema: z.ZodType<Schema> = z.lazy(() =>
  plain.extend({
    items: schema.optional(),
    minItems: z.number().optional(),
    maxItems: z.number().optional(),
    allOf: z.array(schema).optional(),
    oneOf: z.array(schema).optional(),
    anyOf: z.array(schema).optional(),
    properties: z.record(z.string(), schema).optional(),
    additionalProperties: z.union([z.boolean(), schema]).optional(),
    required: z.array(z.string()).optional(),
  }),
);

const parameter = z.object({
  name: z.string(),
  in: z.string(),
  description: z.string().optional(),
  schema: schema.optional(),
});

const operation = z.object({
  parameters: z.array(parameter).optional(),
  responses: z.object({
    200: z.object({ content: z.object({ 'application/json': z.object({ schema }).optional() }).optional() }).optional(),
  }),
});

const document = z.object({
  openapi: z.string().startsWith('3.0'),
  info: z.object({ version: z.string() }),
  paths: z.record(z.string(), z.object({ get: operation.optional() })),
  components: z.object({ schemas: z.record(z.string(), z.unknown()) }),
});

type Operation = z.infer<typeof operation>;

export interface OpenApi {
  openapi: string;
  info: { version: string };
  paths: Record<string, { get: Operation }>;
  components: { schemas: Components };
}

export const COMPONENT_PREFIX = '#/components/schemas/';
const LONGEST_LABEL = 80;

/** An OpenAPI document cut down to its reads and the components that they answer with. Slimming twice changes nothing. */
export function slimOpenApi(input: unknown): OpenApi {
  const { openapi, info, paths, components } = parseAt(document, input, []);
  const kept = new Map<string, Schema>();

  const keep = (part: Schema, place: string[]): Schema => {
    if (part.$ref === undefined) {
      return mapChildren(withoutChoiceLabels(part), (child, key) => keep(child, [...place, key]));
    }
    const name = part.$ref.slice(COMPONENT_PREFIX.length);
    if (!part.$ref.startsWith(COMPONENT_PREFIX) || !Object.hasOwn(components.schemas, name)) {
      throw schemaError(place, `${part.$ref} is not a component of this document`);
    }
    if (!kept.has(name)) {
      const own = ['components', 'schemas', name];
      kept.set(name, {});
      kept.set(name, keep(parseAt(schema, components.schemas[name], own), own));
    }
    return part;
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

/** Keys that no reader needs are dropped. `base` is the input's place in the document. */
function parseAt<T>(shape: z.ZodType<T>, input: unknown, base: string[]): T {
  const { data, error } = shape.safeParse(input);
  if (!error) return data;
  const [issue] = error.issues;
  throw schemaError([...base, ...(issue?.path.map(String) ?? [])], issue?.message ?? error.message);
}

export function schemaError(path: readonly string[], reason: string): NetBoxError {
  const place = path.length > 0 ? path.join(' > ') : 'its top level';
  return new NetBoxError('invalid_schema', `Cannot understand the OpenAPI document at ${place}: ${reason}`);
}

/** A copy of a schema with `change` applied to each schema directly inside it. */
export function mapChildren(parent: Schema, change: (child: Schema, key: string) => Schema): Schema {
  const copy = { ...parent };
  if (parent.items) copy.items = change(parent.items, 'items');
  for (const key of ['allOf', 'oneOf', 'anyOf'] as const) {
    if (parent[key]) copy[key] = parent[key].map((child) => change(child, key));
  }
  if (parent.properties) copy.properties = mapValues(parent.properties, change);
  if (typeof parent.additionalProperties === 'object') {
    copy.additionalProperties = change(parent.additionalProperties, 'additionalProperties');
  }
  return copy;
}

/** An object that has all of these properties. */
export function objectOf(properties: Components): Schema {
  return { type: 'object', properties, required: Object.keys(properties) };
}
