import type { Model, TypeModel } from '@netbox-ts/catalog';
import { COMPONENT_PREFIX, type Components, objectOf, type Schema } from '../../snapshot/openapi.js';
import { typeNamer } from '../text.js';
import { baseName, type Correction, correctionOf, IDENTIFYING } from './corrections.js';
import { customFieldsSchema } from './custom-fields.js';
import { sentField, type Targets, withoutGuesses } from './field.js';
import { type Form, Forms, isCount, isPlugin } from './forms.js';

/** What the server and the client really answer with. A `$ref` in here is `#/` and a name in `schemas`. */
export interface Responses {
  /** By type name. */
  schemas: Map<string, Schema>;
  /** The type names of each object type's rows, by label. */
  rows: Map<string, { object: string; nested: string; brief?: string; onRequest?: string | undefined }>;
}

/** Corrects the declared schemas of every object type's full, brief and nested forms. */
export function correctResponses(components: Components, model: Model): Responses {
  const schemas = new Map<string, Schema>();
  const nameOf = typeNamer();
  const forms = new Forms(components, model);
  const targets: Targets = { component: componentRef, anyObject };

  function define(key: string, wanted: string, build: () => Schema): string {
    const name = nameOf(key, wanted);
    // Entered before it is built, since a type can hold itself.
    if (!schemas.has(name)) schemas.set(name, {}).set(name, build());
    return name;
  }

  function componentRef(pointer: string): Schema {
    const component = pointer.slice(COMPONENT_PREFIX.length);
    // A list of related objects is declared with their full form, and holds their brief one.
    const type = component.startsWith('Brief') ? undefined : forms.typeOf(component);
    if (type) return ref(itemName(type));
    const declared = components[component] ?? {};
    const build = (): Schema =>
      declared.properties ? nested(forms.declared(component)) : sentField('', declared, [], targets);
    return ref(define(`component ${component}`, component.replace(/^Brief(.+)/, '$1Ref'), build));
  }

  function anyObject(): Schema {
    return ref(define('any', 'RelatedObject', () => ({ ...objectOf(IDENTIFYING), additionalProperties: true })));
  }

  function itemName(type: TypeModel): string {
    return define(`item ${type.label}`, `${baseName(type.schema)}Item`, () => nested(forms.brief(type)));
  }

  /** The client removes the counts of nested objects, which NetBox leaves out or sends as a false 0. */
  function nested(form: Form): Schema {
    return sentObject({ ...form, fields: form.fields.filter((field) => !isCount(field)) });
  }

  function sentObject(form: Form): Schema {
    const properties: Components = {};
    const required: string[] = [];
    for (const name of form.fields) {
      const correction = correctionOf(form.component, name);
      properties[name] = { ...field(form, name, correction), ...(correction.nullable && { nullable: true }) };
      if (!correction.optional && (form.certain?.includes(name) ?? true)) required.push(name);
    }
    return { type: 'object', properties, required };
  }

  function field({ component, type }: Form, name: string, { schema, holds, wholeRowsOf }: Correction): Schema {
    if (name === 'custom_fields') {
      return customFieldsSchema(type?.customFields ?? [], model.version, (label = '') => {
        const target = model.type(label);
        return target ? ref(itemName(target)) : anyObject();
      });
    }
    const listed = wholeRowsOf && model.type(wholeRowsOf);
    if (listed) return { type: 'array', items: nested(forms.whole(listed)) };
    const { properties, required = [] } = components[component] ?? {};
    const declared = schema ?? properties?.[name] ?? {};
    if (holds) {
      const held = baseName((declared.allOf?.[0] ?? declared).$ref?.slice(COMPONENT_PREFIX.length) ?? '');
      return { ...nested({ component: held, fields: holds }), nullable: declared.nullable ?? false };
    }
    const trusted = type && isPlugin(type) ? withoutGuesses(name, declared, required.includes(name)) : declared;
    return sentField(name, trusted, forms.declared(type?.schema ?? component).fields, targets);
  }

  // Rows have first pick of the names.
  for (const { label, schema } of forms.types) nameOf(`row ${label}`, baseName(schema));
  const rows = forms.types.map((type) => {
    const object = define(`row ${type.label}`, '', () => sentObject(forms.whole(type)));
    // The views that ignore `fields` ignore `brief` too.
    const brief = type.ignoresFields
      ? object
      : define(`brief ${type.label}`, `Brief${object}`, () => sentObject(forms.brief(type)));
    return [type.label, { object, brief, nested: itemName(type) }] as const;
  });
  return { schemas, rows: new Map(rows) };
}

function ref(name: string): Schema {
  return { $ref: `#/${name}` };
}
