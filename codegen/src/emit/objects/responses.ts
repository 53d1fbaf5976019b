import type { Model, TypeModel } from '@netbox-ts/catalog';
import { COMPONENT_PREFIX, type Components, type Schema } from '../../snapshot/openapi.js';
import { typeNamer } from '../text.js';
import { baseName, type Correction, correctionOf } from './corrections.js';
import { customFieldsSchema } from './custom-fields.js';
import { sentField, type Targets, withoutGuesses } from './field.js';
import { type Form, Forms, isCount, isPlugin } from './forms.js';

/** What NetBox and the client really answer with. A `$ref` in here is `#/` and a name in `schemas`. */
export interface Responses {
  /** By type name. */
  schemas: Map<string, Schema>;
  /** The type names of each object type's rows, by label. */
  rows: Map<string, { object: string; brief: string; nested: string }>;
}

const ANY_OBJECT: Schema = {
  type: 'object',
  properties: { id: { type: 'integer' }, url: { type: 'string' }, display: { type: 'string' } },
  required: ['id', 'url', 'display'],
  additionalProperties: true,
};

/** Corrects the declared schemas of every object type's full, brief and nested forms. */
export function correctResponses(components: Components, model: Model): Responses {
  return new Corrector(components, model).run();
}

class Corrector implements Targets {
  readonly #schemas = new Map<string, Schema>();
  readonly #nameOf = typeNamer();
  readonly #components: Components;
  readonly #model: Model;
  readonly #forms: Forms;

  constructor(components: Components, model: Model) {
    this.#components = components;
    this.#model = model;
    this.#forms = new Forms(components, model);
  }

  run(): Responses {
    const { types } = this.#forms;
    // Rows have first pick of the names.
    for (const { label, schema } of types) this.#nameOf(`row ${label}`, baseName(schema));
    const rows = types.map((type) => {
      const object = this.#define(`row ${type.label}`, '', () => this.#object(this.#forms.whole(type)));
      // The views that ignore `fields` ignore `brief` too.
      const brief = type.ignoresFields
        ? object
        : this.#define(`brief ${type.label}`, `Brief${object}`, () => this.#object(this.#forms.brief(type)));
      return [type.label, { object, brief, nested: this.#itemName(type) }] as const;
    });
    return { schemas: this.#schemas, rows: new Map(rows) };
  }

  component(pointer: string): Schema {
    const component = pointer.slice(COMPONENT_PREFIX.length);
    // A list of related objects is declared with their full form, and holds their brief one.
    const type = component.startsWith('Brief') ? undefined : this.#forms.typeOf(component);
    if (type) return this.#item(type);
    const declared = this.#components[component] ?? {};
    const build = (): Schema =>
      declared.properties ? this.#nested(this.#forms.declared(component)) : sentField('', declared, [], this);
    return ref(this.#define(`component ${component}`, component.replace(/^Brief(.+)/, '$1Ref'), build));
  }

  anyObject(): Schema {
    return ref(this.#define('any', 'RelatedObject', () => ANY_OBJECT));
  }

  #item(type: TypeModel | undefined): Schema {
    return type ? ref(this.#itemName(type)) : this.anyObject();
  }

  #itemName(type: TypeModel): string {
    return this.#define(`item ${type.label}`, `${baseName(type.schema)}Item`, () =>
      this.#nested(this.#forms.brief(type)),
    );
  }

  #define(key: string, wanted: string, build: () => Schema): string {
    const name = this.#nameOf(key, wanted);
    // Entered before it is built, since a type can hold itself.
    if (!this.#schemas.has(name)) this.#schemas.set(name, {}).set(name, build());
    return name;
  }

  /** The client removes the counts of nested objects, which NetBox leaves out or sends as a false 0. */
  #nested(form: Form): Schema {
    return this.#object({ ...form, fields: form.fields.filter((field) => !isCount(field)) });
  }

  #object(form: Form): Schema {
    const fields = form.fields.map((name) => ({ name, correction: correctionOf(form.component, name) }));
    return {
      type: 'object',
      properties: Object.fromEntries(
        fields.map(({ name, correction }) => {
          const sent = this.#field(form, name, correction);
          return [name, correction.nullable ? { ...sent, nullable: true } : sent];
        }),
      ),
      required: fields.flatMap(({ name, correction }) =>
        !correction.optional && (form.certain?.includes(name) ?? true) ? name : [],
      ),
    };
  }

  #field({ component, type }: Form, name: string, { schema, holds, wholeRowsOf }: Omit<Correction, 'at'>): Schema {
    if (name === 'custom_fields') {
      const target = (label = ''): Schema => this.#item(this.#model.type(label));
      return customFieldsSchema(type?.customFields ?? [], this.#model.version, target);
    }
    const listed = wholeRowsOf && this.#model.type(wholeRowsOf);
    if (listed) return { type: 'array', items: this.#nested(this.#forms.whole(listed)) };
    const { properties, required = [] } = this.#components[component] ?? {};
    const declared = schema ?? properties?.[name] ?? {};
    if (holds) {
      const held = baseName((declared.allOf?.[0] ?? declared).$ref?.slice(COMPONENT_PREFIX.length) ?? '');
      return { ...this.#nested({ component: held, fields: holds }), nullable: declared.nullable ?? false };
    }
    const trusted = type && isPlugin(type) ? withoutGuesses(name, declared, required.includes(name)) : declared;
    return sentField(name, trusted, this.#forms.declared(type?.schema ?? component).fields, this);
  }
}

function ref(name: string): Schema {
  return { $ref: `#/${name}` };
}
