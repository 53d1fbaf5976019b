import { mapChildren, type Schema } from '../../snapshot/openapi.js';

/** What a field can point at. */
export interface Targets {
  /** The nested form of a component. */
  component(ref: string): Schema;
  /** The nested form of an object whose type varies from row to row. */
  anyObject(): Schema;
}

const LISTS_OF_ANY_OBJECT = ['link_peers', 'connected_endpoints'];

/** A field as NetBox sends it, from its declaration and the names of the fields beside it. */
export function sentField(name: string, declared: Schema, siblings: string[], targets: Targets): Schema {
  const { nullable = false } = declared;
  if (LISTS_OF_ANY_OBJECT.includes(name)) return { type: 'array', items: targets.anyObject(), nullable };
  if (isOpaque(declared) && [`${name}_id`, `${name}_object_id`].some((key) => siblings.includes(key))) {
    // The changelog falls back on the object's name when its type has no serializer.
    const fallback: Schema[] = name === 'changed_object' ? [{ type: 'string' }] : [];
    return { anyOf: [targets.anyObject(), ...fallback], nullable: true };
  }
  return sentValue(declared, targets);
}

/**
 * A plugin's declaration, without the claims that tend to be guesses. NetBox's own are corrected one by one, which no
 * table can do for every plugin.
 */
export function withoutGuesses(name: string, declared: Schema, isRequired: boolean): Schema {
  const { $ref, allOf, type, format, readOnly, nullable } = declared;
  // The schema generator says "string" of every computed value whose type it cannot find.
  if (readOnly && type === 'string' && !format && !nullable && !declared.enum && name !== 'display') return {};
  // A relation that a write may leave out can be unset, whether or not the serializer allows writing a null.
  return ($ref ?? allOf) && (readOnly || !isRequired) ? { ...declared, nullable: true } : declared;
}

function isOpaque({ $ref, allOf, oneOf, anyOf, properties, type, readOnly }: Schema): boolean {
  return !!readOnly && !($ref ?? allOf ?? oneOf ?? anyOf ?? properties) && (type ?? 'object') === 'object';
}

function sentValue(declared: Schema, targets: Targets): Schema {
  const { $ref, readOnly: _, required: __, ...rest } = declared;
  if ($ref) return { allOf: [targets.component($ref)], nullable: rest.nullable ?? false };
  const schema = mapChildren(withoutBlankChoice(rest), (child) => sentValue(child, targets));
  // `required` speaks of writes: an answer has every field.
  if (schema.properties) return { ...schema, required: Object.keys(schema.properties) };
  return schema.type === 'object' ? { additionalProperties: true, ...schema } : schema;
}

/** An unset choice comes as `null`, never as a `{ value, label }` with a blank value. */
function withoutBlankChoice(schema: Schema): Schema {
  const { value, label } = schema.properties ?? {};
  const values = value?.enum?.filter((choice) => choice !== '' && choice !== null);
  if (!label || !values || values.length === value?.enum?.length) return schema;
  return { ...schema, nullable: true, properties: { value: { ...value, enum: values }, label } };
}
