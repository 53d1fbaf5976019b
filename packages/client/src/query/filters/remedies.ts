import {
  type Condition,
  type FilterRemedy,
  type FilterRule,
  isNegated,
  positiveKey,
  splitKey,
  type TypeModel,
} from '@netbox-ts/catalog';
import { isRecord } from '../../base/records.js';
import type { Term } from '../query.js';

const SAME_KEY: Condition = { '{key}': '{values}' };

export function isNeededFor({ values: pattern }: FilterRemedy, value: string): boolean {
  return pattern?.test(value) ?? true;
}

/**
 * The condition that takes a term's place without a side read, if there is one. `keys` are those of the object that the
 * term stands in.
 */
export function remedyFor(term: Term, keys: readonly string[]): object | undefined {
  const { rule, values } = term;
  const remedy = rule.remedies?.find(
    (each) =>
      !each.suspects &&
      (!each.inLists || values.length > 1) &&
      values.some((value) => isNeededFor(each, value)) &&
      !each.unlessBeside?.some((lookup) => keys.includes(`${rule.base}__${lookup}`)),
  );
  if (!remedy) return undefined;
  const others = values.filter((value) => !isNeededFor(remedy, value));
  const asked = filledIn(remedy.ask ?? SAME_KEY, {
    rule,
    values: values.filter((value) => isNeededFor(remedy, value)),
  });
  const positive = others.length > 0 ? { OR: [asked, filledIn(SAME_KEY, { rule, values: others })] } : asked;
  return isComplement(remedy, term) ? { NOT: positive } : positive;
}

/** The filters `attr_ports` and `attr_ports__n`, for a key that starts as those of one of the type's families do. */
export function familyFilters({ families }: TypeModel, key: string): Map<string, FilterRule> | undefined {
  const { base } = splitKey(key);
  const remedy = families.get(/^([a-z]+_)\w+$/.exec(base)?.[1] ?? '');
  if (!remedy) return undefined;
  const rule: FilterRule = {
    key: base,
    base,
    lookup: '',
    kind: 'text',
    list: 'any',
    takesNull: true,
    isJson: true,
    remedies: [remedy],
  };
  const negated: FilterRule = { ...rule, key: `${base}__n`, lookup: 'n', list: 'none' };
  return new Map([rule, negated].map((each) => [each.key, each]));
}

/** Whether the term means the rows that do not meet the remedy's condition. */
export function isComplement({ ask = SAME_KEY }: FilterRemedy, { rule, values }: Term): boolean {
  const isFalse = rule.kind === 'boolean' && values[0] === 'false' && !JSON.stringify(ask).includes('{value');
  return isNegated(rule.lookup) !== isFalse;
}

/** A remedy's condition with the term's key and values in its blanks. */
export function filledIn(template: Condition, { rule, values }: Term): object {
  const key = positiveKey(rule);
  const words = {
    key,
    ...splitKey(key),
    stem: rule.base.replace(/_id$/, ''),
    name: rule.base.replace(/^.*?_/, ''),
    id: rule.base.endsWith('_id') ? '_id' : '',
    by: rule.target?.by ?? 'id',
  };
  const named = (text: string): string => text.replace(/\{(\w+)\}/g, (_, name: keyof typeof words) => words[name]);
  // A term holds text, whereas WHERE compares values as rows have them.
  const inRows = (value: string): unknown[] => {
    if (value === 'null') return [null];
    const isLiteral = /^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$/.test(value);
    if (isLiteral && rule.isJson) return [JSON.parse(value), value];
    return [isLiteral && /^(id|integer|decimal|boolean)$/.test(rule.kind) ? JSON.parse(value) : value];
  };
  const fill = (part: unknown, some: readonly string[], isJudged: boolean): unknown => {
    const list = isJudged ? some.flatMap(inRows) : some.map((value) => (rule.base === 'q' ? value.trim() : value));
    if (part === '{values}') return list;
    if (part === '{value}') return list[0];
    if (Array.isArray(part)) return part.map((item) => fill(item, some, isJudged));
    if (!isRecord(part)) return isJudged && part === 'null' ? null : part;
    return Object.fromEntries(
      Object.entries(part).map(([name, inner]) => [named(name), fill(inner, some, isJudged || name === 'WHERE')]),
    );
  };
  return values.length > 1 && JSON.stringify(template).includes('{value}')
    ? { OR: values.map((value) => fill(template, [value], false)) }
    : (fill(template, values, false) as object);
}
