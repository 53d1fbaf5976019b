import type { Model, TypeModel } from '@netbox-ts/catalog';
import { COMPONENT_PREFIX, type Components, type Schema } from '../../snapshot/openapi.js';
import { typeNamer } from '../text.js';
import { baseName, briefFields, conventionalBriefFields, correctionOf } from './corrections.js';
import { customFieldsSchema } from './custom-fields.js';
import { sentField, type Targets } from './field.js';

/** What NetBox and the client really answer with. A `$ref` in here is `#/` and a name in `schemas`. */
export interface Responses {
  /** By type name. */
  schemas: Map<string, Schema>;
  /** The type names of each object type's rows, by label. */
  rows: Map<string, { object: string; brief: string }>;
}

/** Some of a component's fields. */
interface Selection {
  component: string;
  fields: string[];
  /** The fields that are sure to be there; all of them when absent. */
  certain?: string[];
}

const ANY_OBJECT: Schema = {
  type: 'object',
  properties: { id: { type: 'integer' }, url: { type: 'string' }, display: { type: 'string' } },
  required: ['id', 'url', 'display'],
  additionalProperties: true,
};

/** Corrects the declared schemas of every object type's full, brief and nested forms. */
export function correctResponses(components: Components, model: Model): Responses {
  const schemas = new Map<string, Schema>();
  const nameOf = typeNamer();
  const types = model.labels.flatMap((label) => model.type(label) ?? []);
  const typeByBase = new Map(types.map((type) => [baseName(type.schema), type]));
  const fieldsOf = (component: string): string[] => Object.keys(components[component]?.properties ?? {});

  const define = (key: string, wanted: string, build: () => Schema): string => {
    const name = nameOf(key, wanted);
    // Entered before it is built, since a type can hold itself.
    if (!schemas.has(name)) schemas.set(name, {}).set(name, build());
    return name;
  };
  const ref = (name: string): Schema => ({ $ref: `#/${name}` });

  const briefOf = (type: TypeModel): Selection => {
    const [component, declared] = [type.schema, fieldsOf(`Brief${baseName(type.schema)}`)];
    const fields = fieldsOf(component);
    if (declared.length === 0) {
      return { component, fields, certain: conventionalBriefFields(type.endpoint.startsWith('plugins/')) };
    }
    const certain = briefFields(component, declared);
    // From 4.6 the component leaves out the counts, which a brief list still has.
    return { component, fields: fields.filter((field) => certain.includes(field) || isCount(field)), certain };
  };

  /** The client removes the counts of nested objects, which NetBox leaves out or sends as a false 0. */
  const nestedObject = ({ fields, ...rest }: Selection): Schema =>
    objectOf({ ...rest, fields: fields.filter((field) => !isCount(field)) });

  const nestedComponent = (component: string): Schema => {
    const type = component.startsWith('Brief') ? undefined : typeByBase.get(baseName(component));
    // A list of related objects is declared with their full form, and holds their brief one.
    if (type) return nestedType(type);
    const declared = components[component] ?? {};
    const build = (): Schema =>
      declared.properties
        ? nestedObject({ component, fields: fieldsOf(component) })
        : sentField('', declared, [], targets);
    return ref(define(`component ${component}`, component.replace(/^Brief(.+)/, '$1Ref'), build));
  };

  const nestedType = (type: TypeModel): Schema =>
    ref(define(`nested ${type.label}`, `${baseName(type.schema)}Item`, () => nestedObject(briefOf(type))));

  const targets: Targets = {
    component: (pointer) => nestedComponent(pointer.slice(COMPONENT_PREFIX.length)),
    anyObject: () => ref(define('any', 'RelatedObject', () => ANY_OBJECT)),
  };

  const nestedLabel = (label: string | undefined): Schema => {
    const type = label === undefined ? undefined : model.type(label);
    return type ? nestedType(type) : targets.anyObject();
  };

  const heldFields = (declared: Schema, fields: string[]): Schema => {
    const pointer = (declared.allOf?.[0] ?? declared).$ref ?? '';
    const component = baseName(pointer.slice(COMPONENT_PREFIX.length));
    return { ...nestedObject({ component, fields }), nullable: declared.nullable ?? false };
  };

  function objectOf({ component, fields, certain }: Selection): Schema {
    const properties: [string, Schema][] = [];
    const required: string[] = [];
    const siblings = fieldsOf(typeByBase.get(baseName(component))?.schema ?? component);
    for (const field of fields) {
      const { schema, holds, nullable, optional } = correctionOf(component, field, model.version);
      const declared = schema ?? components[component]?.properties?.[field] ?? {};
      const customFields = field === 'custom_fields' && (typeByBase.get(baseName(component))?.customFields ?? []);
      const sent = customFields
        ? customFieldsSchema(customFields, model.version, nestedLabel)
        : holds
          ? heldFields(declared, holds)
          : sentField(field, declared, siblings, targets);
      properties.push([field, nullable ? { ...sent, nullable } : sent]);
      if (!optional && (!certain || certain.includes(field))) required.push(field);
    }
    return { type: 'object', properties: Object.fromEntries(properties), required };
  }

  // Rows have first pick of the names.
  for (const { label, schema } of types) nameOf(`row ${label}`, baseName(schema));
  const rows = types.map((type) => {
    const { label, schema: component } = type;
    const object = define(`row ${label}`, '', () => objectOf({ component, fields: fieldsOf(component) }));
    const brief = define(`brief ${label}`, `Brief${object}`, () => objectOf(briefOf(type)));
    return [label, { object, brief }] as const;
  });
  return { schemas, rows: new Map(rows) };
}

function isCount(field: string): boolean {
  return field.endsWith('_count');
}
