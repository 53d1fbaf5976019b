import { type FilterRule, isNegated, splitKey, type TypeModel } from '@netbox-ts/catalog';
import { not, type Query, queryOf, type Term } from '../query.js';

/**
 * NetBox finds the unset rows by `'null'` only on some custom fields. For the others, this gives the condition that
 * does. `owner` is the type with the filters of the key's field, and `check` takes the values beside `'null'`.
 */
export function customNull(
  type: TypeModel,
  owner: TypeModel,
  key: string,
  value: unknown,
  check: (filters: object) => Query,
): Query | undefined {
  const { base, lookup } = splitKey(key);
  const values = [value].flat();
  const rule = owner.filters.get(key);
  const isRight = rule?.takesNull && (!rule.dropsUnset || lookup === 'n');
  if (isRight || (lookup !== '' && lookup !== 'n') || !values.includes('null')) return undefined;
  const others = values.filter((each) => each !== 'null');
  const branches = [unsetRows(type, owner, base), ...(others.length > 0 ? [check({ [base]: others })] : [])];
  const any = branches.length === 1 ? (branches[0] as Query) : queryOf(type, { joins: [{ is: 'or', branches }] });
  return lookup === 'n' ? not(any) : any;
}

function unsetRows(type: TypeModel, { filters }: TypeModel, base: string): Query {
  const set = filters.get(`${base}__n`);
  if (set?.takesNull) return not(queryOf(type, { terms: [{ rule: set, values: ['null'] }] }));
  const key = `${base}__empty`;
  const byValue: FilterRule = {
    key,
    base,
    lookup: 'empty',
    kind: 'boolean',
    list: 'one',
    takesNull: false,
    readsValues: 'all',
  };
  return queryOf(type, { terms: [{ rule: filters.get(key) ?? byValue, values: ['true'] }] });
}

/** A negation that can drop unset rows, as the complement of its positive form. */
export function asComplement(type: TypeModel, { filters }: TypeModel, { rule, values }: Term): Query | undefined {
  if (!rule.dropsUnset || !isNegated(rule.lookup) || values.includes('null')) return undefined;
  const positive = filters.get(rule.lookup === 'n' ? rule.base : `${rule.base}__${rule.lookup.slice(1)}`);
  return positive && not(queryOf(type, { terms: [{ rule: positive, values }] }));
}
