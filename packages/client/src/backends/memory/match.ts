import { type FilterRule, filterOf, isNegated, relationsOf, splitKey, type TypeModel } from '@netbox-ts/catalog';
import { NetBoxError } from '../../base/netbox-error.js';
import { isRecord, type Row } from '../../base/records.js';
import { show } from '../../base/show.js';
import type { Term } from '../../query/query.js';

type Test = (row: Row) => boolean;

const CONTAINS: Readonly<Record<string, (text: string, part: string) => boolean>> = {
  ic: (text, part) => text.includes(part),
  isw: (text, part) => text.startsWith(part),
  iew: (text, part) => text.endsWith(part),
  ie: (text, part) => text === part,
};
const UUID = /^[\da-f-]{36}$/i;
const AMOUNT_KINDS = ['integer', 'id', 'decimal', 'date', 'datetime'];
const PLAIN_KINDS = [...AMOUNT_KINDS, 'text', 'boolean', 'choice', 'uuid', 'contentType', 'contentTypeId'];
const BOUNDS: Readonly<Record<string, (gap: number) => boolean>> = {
  gt: (gap) => gap > 0,
  gte: (gap) => gap >= 0,
  lt: (gap) => gap < 0,
  lte: (gap) => gap <= 0,
};

/**
 * The test that a term makes of a row, where a row's own fields settle it. Nothing where only the server knows: a search,
 * a network, a tree, or a filter that goes through another object.
 */
export function testOf(type: TypeModel, { rule, values }: Term): Test | undefined {
  const { base, lookup } = splitKey(rule.key);
  const declared = type.filters.get(rule.key);
  const read = declared && readerOf(type, base, declared, values);
  if (!read) return undefined;
  const positive = isNegated(lookup) ? lookup.slice(1) : lookup;
  const meets = comparison(type, declared, positive);
  if (!meets) return undefined;
  return (row) => {
    const own = read(row);
    const isMet = values[declared.list === 'all' ? 'every' : 'some']((value) => meets(own, value));
    return isMet !== isNegated(lookup);
  };
}

/** Gives the values of a row that a filter compares with; none where the field is unset. */
function readerOf(
  type: TypeModel,
  base: string,
  rule: FilterRule,
  values: readonly string[],
): ((row: Row) => unknown[]) | undefined {
  const { kind, target } = type.filters.get(base) ?? rule;
  const idKey = base.endsWith('_id') ? base : `${base}_id`;
  const link = [...relationsOf(type).values()]
    .flatMap(({ direction, typeField, links }) => (direction === 'forward' && !typeField ? links : []))
    .find(
      (each) =>
        [idKey, base].includes(filterOf(type.model, each)?.key.replace('__any', '') ?? '') &&
        filterOf(type.model, each)?.finds === 'exact',
    );
  if (link && (kind === 'id' || kind === 'uuid' || (kind === 'reference' && target))) {
    // Where ids are UUIDs, a reference takes them beside names.
    const isId = (value: string): boolean =>
      kind !== 'reference' || (type.fields.get('id')?.kind === 'text' && (value === 'null' || UUID.test(value)));
    const keys = [
      ...new Set(values.map((value) => (rule.lookup === 'isnull' || isId(value) ? 'id' : (target?.by as string)))),
    ];
    return (row) =>
      [fieldOf(type, row, link.field) ?? []]
        .flat()
        .flatMap((far) => (isRecord(far) ? keys.map((key) => fieldOf(type, far, key, `${link.field}.`)) : far));
  }
  const field = type.fields.get(base);
  const isPlain = field && !['object', 'list', 'json'].includes(field.kind) && PLAIN_KINDS.includes(kind);
  return isPlain
    ? (row) => [fieldOf(type, row, base) ?? []].flat().map((value) => (isRecord(value) ? value.value : value))
    : undefined;
}

function comparison(
  type: TypeModel,
  rule: FilterRule,
  lookup: string,
): ((own: unknown[], value: string) => boolean) | undefined {
  const { kind } = rule;
  const amount = (value: unknown): number =>
    kind === 'date' || kind === 'datetime' ? Date.parse(String(value)) : Number(value);
  const [contains, bound] = [CONTAINS[lookup], BOUNDS[lookup]];
  if (lookup === 'empty') return (own, value) => own.every((each) => each === '') === (value === 'true');
  if (lookup === 'isnull') return (own, value) => (own.length === 0) === (value === 'true');
  if (contains) return (own, value) => own.some((each) => contains(String(each).toLowerCase(), value.toLowerCase()));
  if (bound) return (own, value) => own.some((each) => bound(amount(each) - amount(value)));
  if ((lookup !== '' && lookup !== 'any') || (kind === 'text' && rule.notes?.some(({ when }) => when === 'always')))
    return undefined;
  return (own, value) => {
    if (value === 'null') return own.length === 0;
    if (AMOUNT_KINDS.includes(kind)) return own.some((each) => amount(each) === amount(value));
    if (own.some((each) => String(each) === value)) return true;
    // Some of the server's filters mind case and some do not, and its schema does not say which.
    if (!own.some((each) => String(each).toLowerCase() === value.toLowerCase())) return false;
    throw cannot(
      type,
      rule.key,
      `A row differs from ${show(value)} only by case, and only ${type.model.dialect.name} knows whether this filter minds that.`,
    );
  };
}

/** A field that the test's row lacks is not known to be unset. */
export function fieldOf(type: TypeModel, row: Row, name: string, above = ''): unknown {
  if (row[name] !== undefined) return row[name];
  throw refusal(
    above + name,
    `A row of ${type.label} in the test lacks this field.`,
    'Add it, as null if it is unset.',
  );
}

export function cannot(type: TypeModel, key: string, reason: string): NetBoxError {
  const fix = `Give rows['${type.label}'] as a function of the read, which returns the rows that ${type.model.dialect.name} would.`;
  return refusal(key, reason, fix);
}

function refusal(key: string, reason: string, fix: string): NetBoxError {
  return new NetBoxError('refused', 'The test client cannot answer this read.', { issues: [{ key, reason, fix }] });
}
