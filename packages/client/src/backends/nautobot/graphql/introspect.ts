import {
  buildClientSchema,
  type GraphQLSchema,
  type IntrospectionField,
  type IntrospectionQuery,
  type IntrospectionTypeRef,
} from 'graphql';
import { NetBoxError } from '../../../base/netbox-error.js';
import type { RequestOptions, Transport } from '../../../http/types.js';
import { dataOf } from '../../common/graphql/answer.js';

/** A whole introspection repeats a root list's arguments wherever that list is nested. This asks for them once. */
const QUERY = `{
  __schema {
    queryType { kind name fields(includeDeprecated: true) { ...Field args { ...Input } } }
    directives { name description locations args { ...Input } }
    types {
      kind name description
      fields(includeDeprecated: true) { ...Field }
      inputFields { ...Input }
      interfaces { kind name }
      possibleTypes { kind name }
      enumValues(includeDeprecated: true) { name description deprecationReason }
    }
  }
}
fragment Field on __Field { name description deprecationReason type { ...Type } }
fragment Input on __InputValue { name description defaultValue type { ...Type } }
fragment Type on __Type { kind name ofType { kind name ofType { kind name ofType { kind name ofType { kind name } } } } }`;

/** The nested lists that are worked out in Python, and take no arguments. */
const WITHOUT_ARGUMENTS =
  /^(?!ConfigContextType|ContentTypeType)\w+\.(tags|dynamic_groups)$|^DeviceType\.(all_\w+|(common_)?vc_interfaces)$|\.rel_\w+$/;

type Outline = IntrospectionQuery['__schema'] & { queryType: { fields: readonly IntrospectionField[] } };

/** The instance's GraphQL schema. */
export async function introspect(transport: Transport, options?: RequestOptions): Promise<GraphQLSchema> {
  const answer = await transport.postGraphql({ query: QUERY }, { timeout: transport.schemaTimeout, ...options });
  const data = dataOf(answer, 'Nautobot');
  try {
    return buildClientSchema(withArguments(data.__schema as Outline), { assumeValid: true });
  } catch (cause) {
    const what = `Nautobot's GraphQL schema could not be read: ${(cause as Error).message}`;
    throw new NetBoxError('invalid_schema', what, { cause });
  }
}

function withArguments(outline: Outline): IntrospectionQuery {
  const { queryType } = outline;
  const byItem = new Map(queryType.fields.flatMap(({ type, args }) => (itemOf(type) ? [[itemOf(type), args]] : [])));
  const types = outline.types.map((type) => {
    if (type.kind !== 'OBJECT' && type.kind !== 'INTERFACE') return type;
    if (type.name === queryType.name) return { ...type, fields: queryType.fields };
    const fields = type.fields.map((field) => {
      const args = WITHOUT_ARGUMENTS.test(`${type.name}.${field.name}`) ? [] : byItem.get(itemOf(field.type));
      return { ...field, args: args ?? [] };
    });
    return { ...type, fields };
  });
  return { __schema: { ...outline, types } };
}

/** The name of a list's items; nothing for any other type. */
function itemOf(type: IntrospectionTypeRef, isInList = false): string | undefined {
  if (type.kind === 'LIST' || type.kind === 'NON_NULL') return itemOf(type.ofType, isInList || type.kind === 'LIST');
  return isInList ? type.name : undefined;
}
