import type { Model, TypeModel } from '@netbox-ts/catalog';
import type { Components } from '../../snapshot/openapi.js';
import { baseName, briefFields, conventionalBriefFields } from './corrections.js';

/** The fields of a component that one form of an object has. */
export interface Form {
  component: string;
  fields: string[];
  /** The fields that are sure to be there; all of them when absent. */
  certain?: string[];
  type?: TypeModel | undefined;
}

/** Tells which fields the whole and the brief form of each object type have. */
export class Forms {
  /** NetBox's own come first, since a plugin's serializer may have the name of one of theirs. */
  readonly types: TypeModel[];
  readonly #components: Components;

  constructor(components: Components, model: Model) {
    const types = model.labels.flatMap((label) => model.type(label) ?? []);
    this.types = types.sort((a, b) => Number(isPlugin(a)) - Number(isPlugin(b)));
    this.#components = components;
  }

  /** The object type that a component is a form of. */
  typeOf(component: string): TypeModel | undefined {
    const name = baseName(component);
    return this.types.find((type) => baseName(type.schema) === name);
  }

  declared(component: string): Form {
    const type = this.typeOf(component) ?? this.typeOf(component.replace(/^Nested/, ''));
    const fields = Object.keys(this.#components[component]?.properties ?? {});
    return {
      component,
      fields,
      type,
      ...(component.startsWith('Brief') && { certain: briefFields(component, fields) }),
    };
  }

  /** The model's fields, so that the types and the checks of `fields` agree. */
  whole(type: TypeModel): Form {
    return { component: type.schema, fields: [...type.fields.keys()], type };
  }

  brief(type: TypeModel): Form {
    const whole = this.whole(type);
    const { fields: declared, certain = [] } = this.declared(`Brief${baseName(type.schema)}`);
    if (declared.length === 0) return { ...whole, certain: conventionalBriefFields(type.label, isPlugin(type)) };
    // From 4.6 the component leaves out the counts, which a brief list still has.
    return { ...whole, fields: whole.fields.filter((field) => certain.includes(field) || isCount(field)), certain };
  }
}

export function isPlugin(type: TypeModel): boolean {
  return type.endpoint.startsWith('plugins/');
}

export function isCount(field: string): boolean {
  return field.endsWith('_count');
}
