import { type CustomField, inRange } from '@netbox-ts/catalog';
import type { Schema } from '../../snapshot/openapi.js';

const PLAIN_KINDS = new Map<string, Schema['type']>([
  ['text', 'string'],
  ['longtext', 'string'],
  ['url', 'string'],
  ['date', 'string'],
  ['datetime', 'string'],
  ['integer', 'integer'],
  ['decimal', 'number'],
  ['boolean', 'boolean'],
]);

/** The `custom_fields` of one object type. With no definitions to go by, any name is allowed. */
export function customFieldsSchema(
  fields: readonly CustomField[],
  version: string,
  nested: (label: string | undefined) => Schema,
): Schema {
  if (fields.length === 0) return { type: 'object', additionalProperties: true };
  const schemaOf = (field: CustomField): Schema => {
    if (field.type === 'select') return choice(field, version);
    if (field.type === 'multiselect') return { type: 'array', items: choice(field, version) };
    if (field.type === 'object') return { allOf: [nested(field.target)] };
    if (field.type === 'multiobject') return { type: 'array', items: nested(field.target) };
    const type = PLAIN_KINDS.get(field.type);
    return type ? { type } : {};
  };
  return {
    type: 'object',
    // Even a required field is null on the objects that are older than it.
    properties: Object.fromEntries(fields.map((field) => [field.name, { ...schemaOf(field), nullable: true }])),
    required: fields.map((field) => field.name),
  };
}

function choice({ choices }: CustomField, version: string): Schema {
  const value: Schema = { type: 'string', ...(choices?.length && { enum: choices }) };
  if (!inRange(version, { since: '4.7' })) return value;
  return { type: 'object', properties: { value, label: { type: 'string' } }, required: ['value', 'label'] };
}
