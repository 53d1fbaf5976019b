import type { Model } from '@netbox-ts/catalog';

/** The entry of the package that a generated module builds on. */
export function coreOf({ dialect }: Model): string {
  return dialect.name === 'NetBox' ? 'netbox-ts/core' : 'netbox-ts/core/nautobot';
}

/**
 * The entry of a generated module. It is annotated throughout, so that its declarations need no inference.
 * `extension` ends the imports that remain at run time.
 */
export function emitIndex(model: Model, hasGraphql: boolean, extension: string): string {
  const [{ version }, product, core] = [model, model.dialect.name, coreOf(model)];
  const isNetBox = product === 'NetBox';
  const graphqlTypes = `
/** The objects, inputs and enums of the GraphQL schema. */
export type * as GraphQL from './graphql.js';`;
  const graphqlSource = `
/** The GraphQL schema behind these types, for \`netbox-ts/graphql-codegen\`. It loads when it is asked for. */
export const graphqlSource: { ${isNetBox ? '' : `product: '${product}'; `}netboxVersion: string; sdl(): Promise<string> } = {${isNetBox ? '' : `\n  product: '${product}',`}
  netboxVersion: '${version}',
  sdl: async () => (await import('./graphql-sdl${extension}')).sdl,
};
`;
  return `import { type Client, type ConditionsOf as Conditions, type RowOf as Row, defineClient, defineFilterSchema, type ${product}Module, type OrderOption, type PartOf, type ShapeOptions, type TypeName } from '${core}';
import { catalog } from './catalog${extension}';
import type { Schema } from './schema.js';

export * from '${core}/public';${hasGraphql ? graphqlTypes : ''}
/** The rows of the REST API by name, such as \`Objects.Device\`. */
export type * as Objects from './objects.js';
export type { Schema } from './schema.js';

/** ${product}'s own label for a type of object, such as \`dcim.device\`. */
export type ObjectType = keyof Schema['types'];

/** A whole row of an object type. */
export type ObjectOf<T extends TypeName<Schema>> = PartOf<Schema, T, 'object'>;

/** The filters that an object type takes. */
export type FiltersOf<T extends TypeName<Schema>> = PartOf<Schema, T, 'filters'>;

/** The name of a field of an object type. */
export type FieldOf<T extends TypeName<Schema>> = keyof PartOf<Schema, T, '${isNetBox ? 'object' : 'selectable'}'>;

/** A row of an object type with only the fields and dotted paths \`K\`, as \`fields\` gives it. */
export type RowOf<T extends TypeName<Schema>, K extends FieldOf<T> | \`\${string}.\${string}\`> = Row<Schema, T, K, false>;

/** A field that an object type can be sorted by. */
export type OrderingOf<T extends TypeName<Schema>> = PartOf<Schema, T, 'ordering'>;

/** For a generic function's parameter: fields and paths, which are checked where it is called and inferred as \`K\`. */
export type FieldsOption<T extends TypeName<Schema>, K extends PropertyKey> = ShapeOptions<Schema, T, K, never>['fields'];

/** The same for \`ordering\`. */
export type OrderingOption<T extends TypeName<Schema>, O extends string> = OrderOption<Schema, T, O>['ordering'];

/** What \`createClient\` gives. */
export type ${product}Client = Client<Schema>;

/** Whatever \`filters\` can hold for an object type: its own filters, its relations, WHERE, OR, AND and NOT. */
export type ConditionsOf<T extends TypeName<Schema>> = Conditions<Schema, T>;
${hasGraphql ? graphqlSource : ''}
const netbox = defineClient<Schema>({ catalog${hasGraphql ? ', graphqlSdl: graphqlSource.sdl' : ''} });

/** Makes a read-only client, typed for ${product} ${version}. */
export const createClient: ${product}Module<Schema>['createClient'] = netbox.createClient;

/** The label of every object type. */
export const objectTypes: ${product}Module<Schema>['objectTypes'] = netbox.objectTypes;

/** A zod schema that gives the client's verdict on an object type's filters, custom fields aside. */
export const filterSchema: ${product}Module<Schema>['filterSchema'] = /* @__PURE__ */ defineFilterSchema<Schema>(catalog);
`;
}
