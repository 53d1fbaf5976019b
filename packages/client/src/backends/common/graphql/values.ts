import { Kind, type ValueNode } from 'graphql';

export type Variables = Readonly<Record<string, unknown>>;

/** The value of a variable when a document is checked without being run. */
export const UNKNOWN = Symbol('unknown');

/** The value of each literal or variable. An unset variable stays as `undefined`, where graphql-js would drop its key. */
export function resolveValue(node: ValueNode, variables: Variables): unknown {
  switch (node.kind) {
    case Kind.VARIABLE:
      return Object.hasOwn(variables, node.name.value) ? variables[node.name.value] : undefined;
    case Kind.OBJECT:
      return Object.fromEntries(node.fields.map(({ name, value }) => [name.value, resolveValue(value, variables)]));
    case Kind.LIST:
      return node.values.map((item) => resolveValue(item, variables));
    case Kind.NULL:
      return null;
    case Kind.INT:
      return Number.isSafeInteger(Number(node.value)) ? Number(node.value) : node.value;
    case Kind.FLOAT:
      return Number(node.value);
    default:
      return node.value;
  }
}
