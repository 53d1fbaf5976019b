import {
  type DocumentNode,
  type FragmentDefinitionNode,
  type GraphQLNamedType,
  type GraphQLSchema,
  getNamedType,
  getOperationAST,
  isInterfaceType,
  isObjectType,
  Kind,
  type SelectionSetNode,
} from 'graphql';
import { isRecord } from '../../../base/records.js';
import { CHANGELOG, mask, maskSnapshot, SECRET_HOLDERS, SNAPSHOT_FIELDS, secrecyOf } from '../../../base/secrets.js';

export { secretFilterIssues } from './filters.js';

/** A secret's place in the answer, by response keys, and how to mask it. */
interface SecretPlace {
  readonly path: readonly string[];
  readonly hide: (value: unknown) => unknown;
}

/**
 * The answer to a valid document, without its secrets. They are found through the document, since an alias can give
 * them any name. Where members of a union share an alias and one of them is a secret, all are masked.
 */
export function redactGraphql<Data>(
  schema: GraphQLSchema,
  document: DocumentNode,
  operationName: string | undefined,
  data: Data,
): Data {
  const fragments = new Map<string, FragmentDefinitionNode>();
  for (const node of document.definitions) {
    if (node.kind === Kind.FRAGMENT_DEFINITION) fragments.set(node.name.value, node);
  }

  function* places(
    selections: SelectionSetNode | undefined,
    parent: GraphQLNamedType | null | undefined,
    above: readonly string[],
  ): Generator<SecretPlace> {
    for (const node of selections?.selections ?? []) {
      if (node.kind !== Kind.FIELD) {
        const fragment = node.kind === Kind.FRAGMENT_SPREAD ? fragments.get(node.name.value) : node;
        const condition = fragment?.typeCondition?.name.value;
        yield* places(fragment?.selectionSet, condition ? schema.getType(condition) : parent, above);
      } else if (isObjectType(parent) || isInterfaceType(parent)) {
        const path = [...above, (node.alias ?? node.name).value];
        const hide = maskOf(parent.name, node.name.value);
        if (hide) yield { path, hide };
        else yield* places(node.selectionSet, getNamedType(parent.getFields()[node.name.value]?.type), path);
      }
    }
  }

  const operation = getOperationAST(document, operationName);
  let redacted: unknown = data;
  for (const place of places(operation?.selectionSet, schema.getQueryType(), [])) redacted = hideAt(redacted, place);
  return redacted as Data;
}

function maskOf(typeName: string, field: string): SecretPlace['hide'] | undefined {
  if (typeName === `${CHANGELOG.graphqlName}Type` && SNAPSHOT_FIELDS.includes(field))
    return (value) => maskSnapshot(value);
  const holder = SECRET_HOLDERS.find(({ graphqlName }) => `${graphqlName}Type` === typeName);
  const secrecy = secrecyOf(holder, field);
  return secrecy && ((value) => mask(value, secrecy));
}

function hideAt(value: unknown, { path, hide }: SecretPlace): unknown {
  const [key, ...rest] = path;
  if (key === undefined) return hide(value);
  if (Array.isArray(value)) return value.map((item) => hideAt(item, { path, hide }));
  if (!isRecord(value) || !Object.hasOwn(value, key)) return value;
  return { ...value, [key]: hideAt(value[key], { path: rest, hide }) };
}
