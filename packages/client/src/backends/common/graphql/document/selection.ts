import {
  type FieldNode,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  getNamedType,
  getNullableType,
  isInterfaceType,
  isListType,
  isObjectType,
  Kind,
  type SelectionNode,
  type SelectionSetNode,
  TypeNameMetaFieldDef,
} from 'graphql';
import { resolveValue, type Variables } from '../values.js';
import type { Operation } from './operation.js';

/** A field of the answer, with fragments expanded and variables filled in. */
export interface Selected {
  /** Its name in the answer. */
  readonly key: string;
  /** The keys from the root, joined by dots. */
  readonly path: string;
  readonly isRoot: boolean;
  /** Whether a list stands above it, so that the answer may hold it many times. */
  readonly isInList: boolean;
  readonly parentType: GraphQLNamedType;
  readonly field: GraphQLField<unknown, unknown>;
  readonly type: GraphQLNamedType;
  /** Whether it is a list of objects. */
  readonly isList: boolean;
  /** Every place that selects it; validation has made sure that their arguments agree. */
  readonly nodes: readonly [FieldNode, ...FieldNode[]];
  readonly args: Readonly<Record<string, unknown>>;
  readonly children: readonly Selected[];
}

/** Skipped fields are followed too: the server still wants their arguments to agree with those of a rewritten twin. */
interface Located<Node> {
  readonly node: Node;
  readonly parentType: GraphQLNamedType;
  readonly skipped: boolean;
}

/** The root fields of a valid operation, without those that `@skip` and `@include` leave out. */
export function selectionOf(schema: GraphQLSchema, operation: Operation, variables: Variables): Selected[] {
  function* fieldsIn(place: Located<SelectionSetNode | undefined>): Generator<Located<FieldNode>> {
    for (const node of place.node?.selections ?? []) {
      const skipped = place.skipped || isSkipped(node, variables);
      if (node.kind === Kind.FIELD) yield { node, parentType: place.parentType, skipped };
      else {
        const fragment = node.kind === Kind.FRAGMENT_SPREAD ? operation.fragments.get(node.name.value) : node;
        const condition = fragment?.typeCondition && schema.getType(fragment.typeCondition.name.value);
        yield* fieldsIn({ node: fragment?.selectionSet, parentType: condition ?? place.parentType, skipped });
      }
    }
  }

  function select(
    sets: readonly Located<SelectionSetNode | undefined>[],
    above: string,
    isInList: boolean,
  ): Selected[] {
    const merged = new Map<string, Located<FieldNode>[]>();
    for (const place of sets.flatMap((set) => [...fieldsIn(set)])) {
      const identity = `${place.parentType.name}.${(place.node.alias ?? place.node.name).value}`;
      if (!merged.get(identity)?.push(place)) merged.set(identity, [place]);
    }
    return [...merged.values()].flatMap((places) => {
      const first = places.find(({ skipped }) => !skipped);
      const field = first && fieldOf(first.parentType, first.node.name.value);
      if (!first || !field) return [];
      const { alias, name, arguments: given = [], selectionSet } = first.node;
      const key = (alias ?? name).value;
      const type = getNamedType(field.type);
      const isList = selectionSet !== undefined && isListType(getNullableType(field.type));
      const below = places.map(({ node, skipped }) => ({ node: node.selectionSet, parentType: type, skipped }));
      return {
        key,
        path: above + key,
        isRoot: above === '',
        isInList,
        parentType: first.parentType,
        field,
        type,
        isList,
        nodes: [first.node, ...places.filter((place) => place !== first).map(({ node }) => node)],
        args: Object.fromEntries(given.map((each) => [each.name.value, resolveValue(each.value, variables)])),
        children: selectionSet ? select(below, `${above}${key}.`, isInList || isList) : [],
      };
    });
  }

  const parentType = schema.getQueryType() as GraphQLNamedType;
  return select([{ node: operation.node.selectionSet, parentType, skipped: false }], '', false);
}

/** Introspection's own fields have no quirks, and are left out, but for `__typename`. */
function fieldOf(parent: GraphQLNamedType, name: string): Selected['field'] | undefined {
  if (name === TypeNameMetaFieldDef.name) return TypeNameMetaFieldDef;
  return isObjectType(parent) || isInterfaceType(parent) ? parent.getFields()[name] : undefined;
}

function isSkipped({ directives = [] }: SelectionNode, variables: Variables): boolean {
  return directives.some(({ name, arguments: [condition] = [] }) => {
    const value = condition && resolveValue(condition.value, variables);
    return (name.value === 'skip' && value === true) || (name.value === 'include' && value === false);
  });
}

export function everyField(fields: readonly Selected[]): Selected[] {
  return fields.flatMap((field) => [field, ...everyField(field.children)]);
}

export function argumentOf({ field }: Selected, name: string): Selected['field']['args'][number] | undefined {
  return field.args.find((argument) => argument.name === name);
}
