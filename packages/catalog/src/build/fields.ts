import type { CatalogField, FieldKind } from '../catalog.js';
import { referenceOf, type Schema } from './document.js';
import { choicesOf, type ListPool } from './lists.js';

export function buildFields(
  row: Schema,
  pool: ListPool,
  labelOfSchema: (schema: string) => string | undefined,
): Record<string, CatalogField> {
  const readable = Object.entries(row.properties ?? {}).filter(([, schema]) => !schema.writeOnly);
  return Object.fromEntries(
    readable.map(([name, schema]) => {
      const item = schema.items ?? schema;
      const reference = referenceOf(item);
      const target = reference && labelOfSchema(reference);
      const choices = choicesOf(item.properties?.value ?? item);
      const field: CatalogField = {
        kind: schema.type === 'array' ? 'list' : reference ? 'object' : choices ? 'choice' : plainKind(schema),
        ...(target && { target }),
        ...(choices && { choices: pool.add(choices) }),
        ...(schema.nullable && { nullable: true }),
        ...(schema.readOnly && { readOnly: true }),
      };
      return [name, field];
    }),
  );
}

export function plainKind({ type, format, properties, oneOf }: Schema): FieldKind {
  // From 4.7, text that may be blank is declared as one of two kinds of string.
  if (oneOf?.every((each) => each.type === 'string')) return 'text';
  if (type === 'integer' || type === 'number') return 'number';
  if (type === 'boolean') return 'boolean';
  if (type === 'string') return format === 'date' ? 'date' : format === 'date-time' ? 'datetime' : 'text';
  return properties?.value && properties.label ? 'choice' : 'json';
}
