import type { FieldDescription, TypeDescription } from 'netbox-ts/core/public';

/** What a value is, for those who show it. The kind `json` is users' own, and is shown whole whatever its keys. */
export interface Field extends Pick<FieldDescription, 'name' | 'kind' | 'target'> {
  /** What the keys of `custom_fields` hold, as far as the token may see their definitions. */
  readonly parts?: readonly Field[];
}

/** A type's fields, where a relation to several types is an object, though it is declared as JSON. */
export function fieldsOf(type: TypeDescription): (FieldDescription & Field)[] {
  return type.fields.map((field) => {
    if (field.name === 'custom_fields') return { ...field, parts: type.customFields.map(customField) };
    const isRelation = field.kind === 'json' && type.relations.some(({ name }) => name === field.name);
    return isRelation ? { ...field, kind: 'object' } : field;
  });
}

export function customField({ name, type }: TypeDescription['customFields'][number]): Field {
  if (type.endsWith('select')) return { name, kind: 'choice' };
  if (type.endsWith('object')) return { name, kind: 'object' };
  return { name, kind: type === 'json' ? 'json' : 'text' };
}
