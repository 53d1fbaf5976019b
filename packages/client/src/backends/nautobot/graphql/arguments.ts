import { splitKey } from '@netbox-ts/catalog';
import { getNamedType, getNullableType, isListType } from 'graphql';
import type { Id } from '../../../base/records.js';
import { sentAs } from '../../../query/filters/term.js';
import type { Term } from '../../../query/query.js';
import { argumentOf, type Selected } from '../../common/graphql/document/selection.js';
import type { Arguments } from './check.js';

/** A UUID that no row has. */
export const NO_ID = '00000000-0000-0000-0000-000000000000';

/** Each bound of zero as another bound that the same whole numbers meet. */
const PAST_ZERO: Readonly<Record<string, readonly [lookup: string, value: number]>> = {
  gt: ['gte', 1],
  gte: ['gt', -1],
  lt: ['lte', -1],
  lte: ['lt', 1],
};

/** An empty list would drop the condition. */
export function byIds(ids: readonly Id[]): Arguments {
  return { id: ids.length > 0 ? ids.map(String) : [NO_ID] };
}

/** Checked terms as the arguments of a list; nothing if GraphQL would not take one of them as REST does. */
export function argumentsFor(list: Selected, terms: readonly Term[]): Arguments | undefined {
  const entries = terms.flatMap(sentAs).map(({ key, values }) => entryFor(list, key, values));
  if (!entries.every((entry) => entry !== undefined)) return undefined;
  const args = Object.fromEntries(entries);
  return Object.keys(args).length === entries.length ? args : undefined;
}

function entryFor(list: Selected, key: string, texts: readonly string[]): [string, unknown] | undefined {
  const type = argumentOf(list, key)?.type;
  const takesList = isListType(getNullableType(type));
  if (!type || (texts.length > 1 && !takesList)) return undefined;
  const scalar = getNamedType(type).name;
  const isNumeric = /^(Int|BigInt|Float)$/.test(scalar);
  const values = texts.map((text) => (isNumeric ? Number(text) : scalar === 'Boolean' ? text === 'true' : text));
  if (isNumeric && !values.every((value) => Math.abs(Number(value)) <= Number.MAX_SAFE_INTEGER)) return undefined;
  if (!values.includes(0)) return [key, takesList ? values : values[0]];
  const { base, lookup } = splitKey(key);
  const bound = scalar !== 'Float' && values.length === 1 ? PAST_ZERO[lookup] : undefined;
  return bound && entryFor(list, `${base}__${bound[0]}`, [String(bound[1])]);
}
