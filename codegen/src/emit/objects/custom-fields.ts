import { type CustomField, inRange } from '@netbox-ts/catalog';
import { objectOf, type Schema } from '../../snapshot/openapi.js';

const SENT_AS_TEXT = ['text', 'longtext', 'url', 'date', 'datetime'];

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
    if (field.type === 'integer' || field.type === 'boolean') return { type: field.type };
    if (field.type === 'decimal') return { type: 'number' };
    return SENT_AS_TEXT.includes(field.type) ? { type: 'string' } : {};
  };
  // Even a required field is null on the objects that are older than it.
  return objectOf(Object.fromEntries(fields.map((field) => [field.name, { ...schemaOf(field), nullable: true }])));
}

function choice({ choices }: CustomField, version: string): Schema {
  const value: Schema = { type: 'string', ...(choices?.length && { enum: choices }) };
  return inRange(version, { since: '4.7' }) ? objectOf({ value, label: { type: 'string' } }) : value;
}
