import type { CustomField, Model, TypeModel } from '@netbox-ts/catalog';
import { COMPONENT_PREFIX, type Components, mapChildren, objectOf, type Schema } from '../../snapshot/openapi.js';
import { typeNamer } from '../text.js';
import type { Responses } from './responses.js';

const TEXT: Schema = { type: 'string' };
const ANY_OBJECT: Schema = { type: 'object', additionalProperties: true };

/** A generic relation that lists more types than this can name any, those of apps too. */
const MOST_TARGETS = 20;

const CUSTOM_VALUES: Readonly<Record<string, Schema>> = {
  ...Object.fromEntries(['text', 'url', 'markdown', 'date', 'datetime'].map((type) => [type, TEXT])),
  integer: { type: 'integer' },
  boolean: { type: 'boolean' },
};

/** Nautobot's rows as the client asks for them: at depth 0, and with their lists. */
export function nautobotResponses(components: Components, model: Model): Responses {
  const schemas = new Map<string, Schema>();
  const nameOf = typeNamer();
  const types = model.labels.flatMap((label) => model.type(label) ?? []);
  const knowsCustomFields = types.some((type) => type.customFields);

  function define(key: string, wanted: string, build: () => Schema): string {
    const name = nameOf(key, wanted);
    // Entered before it is built, since a type can hold itself.
    if (!schemas.has(name)) schemas.set(name, {}).set(name, build());
    return name;
  }

  function idOf({ fields }: TypeModel): Schema {
    return fields.get('id')?.kind === 'number' ? { type: 'integer' } : TEXT;
  }

  function nestedName(type: TypeModel | undefined): string {
    if (!type) return define('any', 'RelatedObject', () => objectOf({ id: TEXT, object_type: TEXT, url: TEXT }));
    const build = (): Schema => objectOf({ id: idOf(type), object_type: oneOf([type.label]), url: TEXT });
    return define(`nested ${type.label}`, `${type.schema}Ref`, build);
  }

  function nested(label = ''): Schema {
    return { $ref: `#/${nestedName(model.type(label))}` };
  }

  /** A declaration, with what it refers to defined. */
  function sent({ $ref, readOnly: _, required, ...declared }: Schema): Schema {
    if (!$ref) {
      const schema = mapChildren(declared, sent);
      // In a relation and in a choice, `required` speaks of writes: an answer has every key.
      const isWhole = schema.properties?.id ?? schema.properties?.label;
      if (schema.properties)
        return { ...schema, required: isWhole ? Object.keys(schema.properties) : (required ?? []) };
      return schema.type === 'object' ? { ...ANY_OBJECT, ...schema } : schema;
    }
    const component = $ref.slice(COMPONENT_PREFIX.length);
    const type = types.find(({ schema }) => schema === component.replace(/^Nested/, ''));
    if (type) return nested(type.label);
    const target = components[component] ?? {};
    if ((target.oneOf?.length ?? 0) > MOST_TARGETS) return nested();
    return { $ref: `#/${define(`component ${component}`, component, () => sent(target))}` };
  }

  function field(type: TypeModel, name: string): Schema {
    const { kind, target, nullable = false } = type.fields.get(name) ?? {};
    const declared = components[type.schema]?.properties?.[name] ?? {};
    if (name === 'object_type' && declared.readOnly) return oneOf([type.label]);
    if (name === 'config_context') return ANY_OBJECT;
    if (name === 'custom_fields') return defined(type, /^(?!computed$|relationship$)/, ANY_OBJECT, customValue);
    if (name === 'computed_fields') return defined(type, /^computed$/, recordOf(TEXT), () => TEXT);
    if (name === 'relationships') return relationships(type);
    // Unlike all others, this list holds whole rows.
    if (name === 'associated_approval_workflows')
      return { type: 'array', items: { allOf: [nested(target), ANY_OBJECT] } };
    // A relation to a type without an endpoint is declared as one whose id may be a number.
    const isRelation = target !== undefined || (declared.items ?? declared).properties?.object_type !== undefined;
    if (!isRelation) return { ...(declared.$ref ? { allOf: [sent(declared)] } : sent(declared)), nullable };
    return kind === 'list' ? { type: 'array', items: nested(target), nullable } : { allOf: [nested(target)], nullable };
  }

  /** What the instance defines for a type, by name. With no definitions to go by, it is `open`. */
  function defined(type: TypeModel, kinds: RegExp, open: Schema, schemaOf: (field: CustomField) => Schema): Schema {
    const fields = type.customFields?.filter((field) => kinds.test(field.type)) ?? [];
    if (!knowsCustomFields || fields.length === 0) return open;
    return objectOf(Object.fromEntries(fields.map((field) => [field.name, schemaOf(field)])));
  }

  function relationships(type: TypeModel): Schema {
    const about = { id: TEXT, url: TEXT, label: TEXT, type: TEXT };
    const objects: Schema = { type: 'array', items: objectOf({ id: TEXT }) };
    const side = (target?: string): Schema =>
      objectOf({ label: TEXT, object_type: target ? oneOf([target]) : TEXT, objects });
    const any = define('relationship', 'RelationshipSides', () => ({
      ...objectOf({ ...about, source: side(), destination: side(), peer: side() }),
      required: Object.keys(about),
    }));
    return defined(type, /^relationship$/, recordOf({ $ref: `#/${any}` }), ({ name }) => {
      // A relationship between two rows of one type has both of its sides there.
      const sides = type.customFields?.flatMap((each) =>
        each.far && each.name === name ? [[each.far.side, side(each.target)]] : [],
      );
      return objectOf({ ...about, ...Object.fromEntries(sides ?? []) });
    });
  }

  // Rows have first pick of the names.
  for (const { label, schema } of types) nameOf(`row ${label}`, schema);
  const rows = types.map((type) => {
    const part = (optIn: boolean): Schema => {
      const names = [...type.fields].flatMap(([name, rule]) => (!!rule.optIn === optIn ? name : []));
      return objectOf(Object.fromEntries(names.map((name) => [name, field(type, name)])));
    };
    const object = define(`row ${type.label}`, '', () => part(false));
    const hasOptIn = [...type.fields.values()].some(({ optIn }) => optIn);
    const onRequest = hasOptIn ? define(`on request ${type.label}`, `${object}OnRequest`, () => part(true)) : undefined;
    return [type.label, { object, onRequest, nested: nestedName(type) }] as const;
  });
  return { schemas, rows: new Map(rows) };
}

/** Even a required field is null on the objects that are older than it. */
function customValue({ type, choices }: CustomField): Schema {
  const choice = choices?.length ? oneOf(choices) : TEXT;
  const schema = { ...CUSTOM_VALUES, select: choice, 'multi-select': { type: 'array', items: choice } as Schema }[type];
  return { ...schema, nullable: true };
}

function oneOf(values: string[]): Schema {
  return { type: 'string', enum: values };
}

function recordOf(value: Schema): Schema {
  return { type: 'object', additionalProperties: value };
}
