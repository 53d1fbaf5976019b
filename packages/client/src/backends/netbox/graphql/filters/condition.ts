import {
  type GraphQLInputObjectType,
  type GraphQLInputType,
  type GraphQLNamedInputType,
  type GraphQLOutputType,
  type GraphQLSchema,
  getNamedType,
  getNullableType,
  isInputObjectType,
  isListType,
  isNonNullType,
  isObjectType,
  Kind,
  type ValueNode,
} from 'graphql';
import { isRecord } from '../../../../base/records.js';
import { argumentOf, type Selected } from '../../../common/graphql/document/selection.js';

/** One key of a filter, at any depth; the root is the `filters` argument itself. */
export interface Condition {
  readonly key: string;
  readonly role: 'root' | 'logic' | 'distinct' | 'relation' | 'column' | 'operator';
  readonly value: unknown;
  readonly type: GraphQLNamedInputType;
  readonly isRequired: boolean;
  /** A relation to many rows. */
  readonly isToMany: boolean;
  /** The filter type of the model that it speaks of. */
  readonly model: GraphQLInputObjectType;
  /** What quirks match: the model, its column and the operators below it. */
  readonly path: string;
  /** Its value in the document, or the variable that holds it. */
  readonly node: ValueNode | undefined;
  readonly parent: Condition | undefined;
  readonly children: Condition[];
}

/** The `filters` of a list as a tree, if it has any. */
export function conditionsOf(schema: GraphQLSchema, list: Selected): Condition | undefined {
  const type = getNamedType(argumentOf(list, 'filters')?.type);
  if (!('filters' in list.args) || !isInputObjectType(type)) return undefined;
  const node = list.nodes[0].arguments?.find(({ name }) => name.value === 'filters')?.value;
  const root = {
    key: 'filters',
    role: 'root',
    value: list.args.filters,
    type,
    model: type,
    path: modelName(type),
    node,
  } as const;
  return grow(schema, { ...root, isRequired: false, isToMany: false, parent: undefined, children: [] });
}

function grow(schema: GraphQLSchema, parent: Condition): Condition {
  const { type: owner, value: object } = parent;
  if (!isInputObjectType(owner) || !isRecord(object)) return parent;
  for (const [key, value] of Object.entries(object)) {
    const declared = owner.getFields()[key]?.type as GraphQLInputType;
    const type = getNamedType(declared);
    const role = roleOf(owner, key, type);
    const condition = {
      key,
      role,
      value,
      type,
      isRequired: isNonNullType(declared),
      isToMany: role === 'relation' && leadsToMany(schema, owner, key),
      model: role === 'operator' ? parent.model : owner,
      path: `${role === 'operator' ? parent.path : modelName(owner)}.${key}`,
      node:
        parent.node?.kind === Kind.OBJECT
          ? parent.node.fields.find(({ name }) => name.value === key)?.value
          : parent.node,
      parent,
      children: [],
    };
    parent.children.push(grow(schema, condition));
  }
  return parent;
}

function roleOf(owner: GraphQLInputObjectType, key: string, type: GraphQLNamedInputType): Condition['role'] {
  if (!isModelFilter(owner)) return 'operator';
  if (key === 'AND' || key === 'OR' || key === 'NOT') return 'logic';
  if (key === 'DISTINCT') return 'distinct';
  return isModelFilter(type) ? 'relation' : 'column';
}

export function isModelFilter(type: unknown): type is GraphQLInputObjectType {
  return isInputObjectType(type) && 'DISTINCT' in type.getFields();
}

export function modelName(filter: GraphQLInputObjectType): string {
  return filter.name.replace(/Filter$/, '');
}

/** The type that results have for the column that a filter's key names. */
export function outputOf(
  schema: GraphQLSchema,
  filter: GraphQLInputObjectType,
  key: string,
): GraphQLOutputType | undefined {
  const output = schema.getType(`${modelName(filter)}Type`);
  return isObjectType(output) ? output.getFields()[key]?.type : undefined;
}

/** Input types do not show cardinality. The result type does, and NetBox names the relations that it lacks in the plural. */
function leadsToMany(schema: GraphQLSchema, filter: GraphQLInputObjectType, key: string): boolean {
  const output = outputOf(schema, filter, key);
  return output ? isListType(getNullableType(output)) : /(s|_set|children)$/.test(key);
}
