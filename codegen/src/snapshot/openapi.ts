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

export type Operation = z.infer<typeof operation>;

export interface OpenApi {
  openapi: string;
  info: { version: string };
  paths: Record<string, { get: Operation }>;
  components: { schemas: Components };
}

export const COMPONENT_PREFIX = '#/components/schemas/';

/** Checks a document's outline and its reads. Keys that no reader needs are dropped. */
export function parseOutline(input: unknown): z.infer<typeof document> {
  return parseAt(document, input, []);
}

export function parseComponent(name: string, input: unknown): Schema {
  return parseAt(schema, input, ['components', 'schemas', name]);
}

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
