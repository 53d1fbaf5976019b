import { isNonNullType } from 'graphql';
import { isRecord } from '../../../../../base/records.js';
import { outputOf } from '../condition.js';
import { childOf, columnOf, isBelow, namesakes } from '../tree.js';
import type { Detector } from './detector.js';

export const openRange: Detector = ({ value }) => isRecord(value) && !('start' in value && 'end' in value);

export const reversedRange: Detector = ({ value, type }) => {
  const ends = isRecord(value) ? [value.start, value.end] : [];
  if (!ends.every((end) => typeof end === 'string' || typeof end === 'number')) return false;
  const isInstant = type.name.startsWith('Datetime');
  // An instant without an offset is in the server's zone, so it compares only with another.
  const hasOffset = ends.map((end) => /T.{1,20}(Z|[+-][\d:]{1,8})$/.test(String(end)));
  if (isInstant && hasOffset[0] !== hasOffset[1]) return false;
  const rank = /^(Int|BigInt|Float|ID)/.test(type.name) ? Number : isInstant && hasOffset[0] ? Date.parse : String;
  const [start = 0, end = 0] = ends.map((each) => rank(String(each)));
  return start > end;
};

/** Below a relation, a null `name` is the way to ask for rows without that relation. */
export const neverNull: Detector = (operator, { schema }) => {
  const { model, key } = columnOf(operator);
  if (key === 'name' && isBelow(operator, ({ role }) => role === 'relation')) return false;
  return String(outputOf(schema, model, key)) === 'String!';
};

export const blankIsNull: Detector = (operator, { schema }) => {
  const column = columnOf(operator);
  const asksForNull = namesakes(column, [column.key]).some((each) => childOf(each, 'is_null'));
  return String(outputOf(schema, column.model, column.key)) === 'String' && !asksForNull;
};

export const ambiguousNull: Detector = (operator, { schema }) => {
  const { model, key, parent } = columnOf(operator);
  const output = outputOf(schema, model, key);
  const isGuarded = parent?.children.some((column) => childOf(column, 'is_null')?.value === false);
  return output !== undefined && !isNonNullType(output) && key !== 'created' && !isGuarded;
};

export const noLowerBound: Detector = ({ parent }) =>
  !['gt', 'gte', 'range', 'exact', 'in_list'].some((key) => childOf(parent, key)) && {
    lowest: /^Str/.test(parent?.type.name ?? '') ? '""' : '0',
  };
