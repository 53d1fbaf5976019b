import { nearest } from '@netbox-ts/client/base/nearest';
import type { Row } from '@netbox-ts/client/base/records';
import { refuse } from '@netbox-ts/shared/refuse';
import {
  type GraphQLField,
  type GraphQLInputObjectType,
  type GraphQLNamedType,
  type GraphQLSchema,
  getNamedType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isListType,
  isObjectType,
  isUnionType,
} from 'graphql';
import type { Product } from 'netbox-ts/live';
import { linesOf } from './description.js';

type Field = GraphQLField<unknown, unknown>;

/** Longer enums are named, to be asked for on their own. */
const MOST_INLINE_VALUES = 12;
/** A list with more arguments has one for each filter and suffix, which can be hundreds. */
const MOST_ARGUMENTS = 12;

export function describeRoots(schema: GraphQLSchema): Row {
  const roots = linesOf(rootsOf(schema), argumentsText);
  return { roots, next: 'Pass a root as type, for its fields and filters.' };
}

/** `name` is a GraphQL type, a root, or an object type's label. */
export function describeGraphqlType(schema: GraphQLSchema, name: string, { graphql }: Product): Row {
  const { filterArgument, typeSuffix, logicalKey = '' } = graphql;
  const type = findType(schema, name, typeSuffix);
  if (type === schema.getQueryType()) return describeRoots(schema);
  if (isInputObjectType(type)) return { type: type.name, ...describeInput(type, logicalKey) };
  if (isEnumType(type)) return { type: type.name, values: type.getValues().map((value) => value.name) };
  if (isUnionType(type)) return { type: type.name, members: type.getTypes().map(String) };
  if (!('getFields' in type)) return { type: type.name, scalar: type.description ?? true };
  const roots = rootsOf(schema).filter((root) => getNamedType(root.type) === type);
  const filter = getNamedType(roots.flatMap(({ args }) => args).find((arg) => arg.name === filterArgument)?.type);
  return {
    type: type.name,
    roots: roots.map(rootText),
    fields: linesOf(Object.values(type.getFields()), fieldText),
    ...(isInputObjectType(filter) && describeInput(filter, logicalKey)),
  };
}

function rootsOf(schema: GraphQLSchema): Field[] {
  return Object.values(schema.getQueryType()?.getFields() ?? {});
}

function findType(schema: GraphQLSchema, name: string, typeSuffix: string): GraphQLNamedType {
  const roots = rootsOf(schema);
  const plain = (text: string): string => text.replace(/^.*\.|[_\s-]/g, '').toLowerCase();
  const types = Object.values(schema.getTypeMap());
  const found =
    schema.getType(name) ??
    getNamedType(roots.find((root) => plain(root.name) === plain(name))?.type) ??
    types.find((type) => plain(type.name) === plain(name)) ??
    types.find((type) => isObjectType(type) && plain(type.name) === plain(name) + plain(typeSuffix));
  if (found) return found;
  const names = [...roots, ...types].map((one) => one.name);
  const fix = `Did you mean ${nearest(name.replace(/^.*\./, ''), names).join(', ')}? Leave type out to list the roots.`;
  refuse(name, 'The GraphQL schema has no such type or root.', fix, 'The type was refused.');
}

function argumentsText({ args }: Pick<Field, 'args'>): string {
  return args.length > MOST_ARGUMENTS ? '(filters)' : `(${args.map(({ name }) => name).join(', ')})`;
}

/** Where the filters are arguments, those that differ only in a suffix such as `__ic` are named once. */
function rootText({ name, args }: Field): string {
  const isVariant = (arg: string): boolean => args.some((other) => arg.startsWith(`${other.name}__`));
  const plain = args.filter((arg) => !isVariant(arg.name));
  const suffixes = new Set(
    args.flatMap((arg) => (isVariant(arg.name) ? arg.name.slice(arg.name.lastIndexOf('__')) : [])),
  );
  const more = suffixes.size > 0 ? `; where they fit, with ${[...suffixes].join(' ')}` : '';
  return `${name}(${plain.map((arg) => `${arg.name}: ${arg.type}`).join(', ')})${more}`;
}

function fieldText({ type, args }: Field): string {
  const name = getNamedType(type).name;
  const takes = args.length > 0 ? ` ${argumentsText({ args })}` : '';
  return `${isListType(getNullableType(type)) ? `[${name}]` : name}${takes}`;
}

/** With the lookups and enums that it uses, so that a filter can be written without another call. */
function describeInput(input: GraphQLInputObjectType, logicalKey: string): Row {
  const fields = Object.values(input.getFields());
  const used = [...new Set(fields.map(({ type }) => getNamedType(type)))];
  return {
    filters: linesOf(fields, ({ type }) => String(type)),
    inputs: linesOf(
      used.filter((type) => inlineText(type, logicalKey) !== ''),
      (type) => inlineText(type, logicalKey),
    ),
  };
}

function inlineText(type: GraphQLNamedType, logicalKey: string): string {
  if (isEnumType(type)) {
    const values = type.getValues().map(({ name }) => name);
    return values.length <= MOST_INLINE_VALUES ? values.join('|') : '';
  }
  // Another type's filter, which has logical keys, is too long to repeat here.
  if (!isInputObjectType(type) || logicalKey in type.getFields()) return '';
  const parts = Object.values(type.getFields()).map(({ name, type: part }) =>
    isInputObjectType(getNamedType(part)) || isEnumType(getNamedType(part)) ? `${name}: ${part}` : name,
  );
  return `{${parts.join(', ')}}`;
}
