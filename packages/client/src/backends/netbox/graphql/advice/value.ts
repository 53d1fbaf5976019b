import { advice, remedy, type Text } from '@netbox-ts/catalog';
import {
  type GraphQLInputObjectType,
  type GraphQLInputType,
  getNamedType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isListType,
} from 'graphql';
import { isRecord } from '../../../../base/records.js';

export const SHOWN_ITEMS = 3;
const BY_REST = remedy('use', 'getObjects', '`getObjects`');

/** The working form for a value of the wrong shape; else nothing. */
export function fixForValue(key: string, type: GraphQLInputType, value: unknown, owner?: GraphQLInputObjectType): Text {
  const named = getNamedType(type);
  if (value === null || (isInputObjectType(named) && isRecord(value))) return '';
  if (named.name === 'Int' && Math.abs(Number(value)) >= 2 ** 31)
    return 'This filter takes 32 bits: use REST for larger numbers.';
  if (isRecord(value)) {
    const inner = value.in_list ?? value.exact;
    return inner === undefined
      ? `In this release \`${key}\` takes a bare value; for comparisons use REST.`
      : conditionForm(key, type, inner, owner);
  }
  const isReshaped = isInputObjectType(named) || isEnumType(named) || Array.isArray(value);
  return isReshaped ? conditionForm(key, type, value, owner) : '';
}

/** How this release says that `key` equals a value, or any of a list. */
export function conditionForm(
  key: string,
  type: GraphQLInputType,
  value: unknown,
  owner?: GraphQLInputObjectType,
): Text {
  if (/^(AND|OR|NOT)$/.test(key))
    return `\`${key}\` takes one object. For either of two conditions write \`{a, OR: {b}}\`.`;
  const direct = formOf(type, value);
  if (direct) return `Write \`${key}: ${direct}\`.`;
  if (!Array.isArray(value)) return '';
  const list = owner?.getFields().in_list;
  if (list && key === 'exact') return `Write \`in_list: ${formOf(list.type, value)}\`.`;
  const relation = owner?.getFields()[key.replace(/_id$/, '')];
  const through = relation && key.endsWith('_id') && formOf(relation.type, value, 'id');
  if (through) return `Write \`${relation.name}: ${through}\`.`;
  const [first, second] = [value[0], value[1]].map((item) => `${key}: ${formOf(type, item)}`);
  const chain = owner?.getFields().OR ? `write \`AND: {${first}, OR: {${second}}}\`` : 'chain conditions with OR';
  return advice`In this release \`${key}\` takes one value: ${chain}, or give the list to ${BY_REST} (REST).`;
}

function formOf(type: GraphQLInputType, value: unknown, by?: string): string | undefined {
  const named = getNamedType(type);
  const many = Array.isArray(value);
  if (!isInputObjectType(named)) {
    if (!many) return literal(type, value);
    if (!isListType(getNullableType(type))) return undefined;
    const items = value.slice(0, SHOWN_ITEMS).map((item) => literal(type, item));
    return `[${items.join(', ')}${value.length > SHOWN_ITEMS ? ', …' : ''}]`;
  }
  const fields = named.getFields();
  if (fields.match_type) return many ? undefined : `{id: ${literal(type, value)}, match_type: SELF_AND_DESCENDANTS}`;
  const isId = /^\d+$/.test(String(many ? value[0] : value));
  const keys = by
    ? [by]
    : [many ? 'in_list' : 'exact', 'comparison_lookup', 'contains', ...(isId ? ['id'] : ['slug', 'name', 'model'])];
  const field = keys.map((key) => fields[key]).find((each) => each && !(fields.AND && each.name === 'contains'));
  const inner = field && formOf(field.type, value);
  return inner && `{${field.name}: ${inner}}`;
}

function literal(type: GraphQLInputType, value: unknown): string {
  const named = getNamedType(type);
  if (value === undefined || typeof value === 'object') return '…';
  if (!isEnumType(named)) return JSON.stringify(value).slice(0, 80);
  // Results hold values, such as "active", and filters take names, such as STATUS_ACTIVE.
  const wanted = String(value).toUpperCase().replace(/\W/g, '_');
  const names = named.getValues().map(({ name }) => name);
  const endings = names.filter((name) => name === wanted || name.endsWith(`_${wanted}`));
  return endings.sort((a, b) => a.length - b.length)[0] ?? `a value of ${named.name}`;
}
