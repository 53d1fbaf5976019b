import type { Text } from '@netbox-ts/catalog';
import { type GraphQLInputObjectType, type GraphQLInputType, getNamedType, isInputObjectType } from 'graphql';
import { isRecord } from '../../../../base/records.js';
import { fixForKey } from './key.js';
import { fixForValue, SHOWN_ITEMS } from './value.js';

/** The working form for the part of a variable's value at `path`, which did not coerce. */
export function fixInValue(
  name: string,
  type: GraphQLInputType,
  value: unknown,
  path: readonly (string | number)[],
): Text {
  let at = { key: name, type, value, owner: undefined as GraphQLInputObjectType | undefined };
  for (const key of path) {
    const owner = getNamedType(at.type);
    const inner = typeof key === 'string' && isInputObjectType(owner) ? owner.getFields()[key]?.type : undefined;
    if (!inner) return '';
    at = {
      key: String(key),
      type: inner,
      value: (at.value as Record<string, unknown>)[key],
      owner: owner as GraphQLInputObjectType,
    };
  }
  const named = getNamedType(at.type);
  if (!isInputObjectType(named) || !isRecord(at.value)) return fixForValue(at.key, at.type, at.value, at.owner);
  const unknown = Object.keys(at.value).filter((key) => !named.getFields()[key]);
  return unknown
    .slice(0, SHOWN_ITEMS)
    .map((key) => fixForKey(key, named))
    .join(' ')
    .trim();
}
