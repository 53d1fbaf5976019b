import {
  type GraphQLInputObjectType,
  type GraphQLSchema,
  getNamedType,
  isInputObjectType,
  isNonNullType,
  Kind,
} from 'graphql';
import { isRecord } from '../../../../../base/records.js';
import { type Condition, isModelFilter, outputOf } from '../condition.js';
import { columnOf } from '../tree.js';
import type { Detector } from './detector.js';

export const isNull: Detector = (condition, { schema }) =>
  condition.value === null && condition.role !== 'distinct' && { form: unassignedForm(columnOf(condition), schema) };

export const isUnset: Detector = ({ value, role, node, parent }) => {
  if (value !== undefined || role === 'distinct') return false;
  const isVariable = node?.kind === Kind.VARIABLE && node !== parent?.node;
  return { what: isVariable ? `The variable "$${node.name.value}"` : 'This key is undefined: it' };
};

/** The top may be empty, and so may a key that the schema requires, which leaves no other way to say "any". */
export const isEmpty: Detector = (condition) =>
  condition.role !== 'root' && !condition.isRequired && saysNothing(condition);

export const isEmptyList: Detector = ({ value }) => Array.isArray(value) && value.length === 0;

function saysNothing({ value, children }: Condition): boolean {
  return (
    isRecord(value) && children.every((child) => child.role === 'distinct' || (child.isRequired && saysNothing(child)))
  );
}

function unassignedForm({ key, type, model, role }: Condition, schema: GraphQLSchema): string {
  if (role === 'root' || role === 'logic') return 'tenant: {name: {is_null: true}}';
  const relation = model.getFields()[key.replace(/_id$/, '')] ?? model.getFields()[key.replace(/_id$/, '_type')];
  const target = getNamedType(relation?.type);
  if (isModelFilter(target)) return `${relation?.name}: {${alwaysSet(target, schema)}: {is_null: true}}`;
  const operators = isInputObjectType(type) ? type.getFields() : {};
  if (operators.comparison_lookup) return `${key}: {comparison_lookup: {is_null: true}}`;
  if (operators.i_exact && (key === 'time_zone' || String(outputOf(schema, model, key)) === 'String!'))
    return `${key}: {exact: ""}`;
  return operators.is_null ? `${key}: {is_null: true}` : `${key}__empty: true, in REST`;
}

/** A column that is null only when the relation is. */
function alwaysSet(filter: GraphQLInputObjectType, schema: GraphQLSchema): string {
  const fields = filter.getFields();
  if (fields.name && isNonNullType(outputOf(schema, filter, 'name'))) return 'name';
  return ['created', 'model', 'username'].find((key) => fields[key]) ?? 'id';
}
