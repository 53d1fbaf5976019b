import { SchemaError } from './schema-error.js';

export interface Schema {
  $ref?: string;
  type?: string;
  format?: string;
  enum?: unknown[];
  'x-spec-enum-id'?: string;
  nullable?: boolean;
  readOnly?: boolean;
  writeOnly?: boolean;
  items?: Schema;
  allOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
}

export interface Parameter {
  name: string;
  in: string;
  description?: string;
  schema?: Schema;
}

export interface Operation {
  parameters?: Parameter[];
  responses?: { 200?: { content?: { 'application/json'?: { schema?: Schema } } } };
}

/** The parts of an OpenAPI document that describe reads. */
export interface Document {
  paths: Record<string, { get?: Operation } | undefined>;
  components: { schemas: Record<string, Schema> };
}

export function checkDocument(input: unknown): Document {
  const { paths, components } = (input ?? {}) as Partial<Document>;
  for (const [place, value] of Object.entries({ paths, 'components > schemas': components?.schemas })) {
    if (typeof value !== 'object' || value === null) throw schemaErrorAt(place, 'it is missing');
  }
  return input as Document;
}

export function schemaErrorAt(place: string, reason: string): SchemaError {
  return new SchemaError(`Cannot understand the OpenAPI document at ${place}: ${reason}.`);
}

/** The component that a schema refers to, directly or through the `allOf` that carries `nullable`. */
export function referenceOf(schema: Schema | undefined): string | undefined {
  return (schema?.$ref ?? schema?.allOf?.[0]?.$ref)?.split('/').at(-1);
}

export function component(document: Document, name: string, place: string): Schema {
  const found = Object.hasOwn(document.components.schemas, name) ? document.components.schemas[name] : undefined;
  if (!found) throw schemaErrorAt(place, `it refers to the missing component ${name}`);
  return found;
}
