import { LOOKUPS, type RowMapping } from '@netbox-ts/catalog/graphql-rows';
import type { Term } from '../../../../query/query.js';

/** A value of a list's `filters` argument. */
export type Filter = Readonly<Record<string, unknown>>;

/** NetBox walks a filter by recursion, so a long list of alternatives is a tree of chains this long. */
const LONGEST_CHAIN = 20;

/** The filter for terms that the mapping has. It follows only relations to one row, so no row is repeated. */
export function filterOf(terms: readonly Term[], mapping: RowMapping): Filter | undefined {
  const filters = terms.map((term) => termFilter(term, mapping));
  // OR is an alternative to all the keys beside it, so a filter that has it comes last, with an object to itself.
  const [first, second] = filters.filter((filter) => 'OR' in filter);
  if (second) throw new TypeError('Two lists of ids cannot be put in one filter.');
  return filters.filter((filter) => filter !== first).reduceRight<Filter | undefined>(both, first);
}

/** `filter` must have neither AND nor OR of its own. */
export function both(rest: Filter | undefined, filter: Filter): Filter {
  return rest ? { ...filter, AND: rest } : filter;
}

function termFilter({ rule, values }: Term, { fields, filters, paging }: RowMapping): Filter {
  const path = filters.get(rule.key) as readonly string[];
  const column = path.at(-1) as string;
  const [value = ''] = values;
  const takesLookups = paging === 'cursor';
  const condition = (): Filter => {
    const lookup = LOOKUPS[fields.get(column)?.is ?? 'link']?.[rule.lookup];
    if (lookup) return { [column]: { [lookup]: value } };
    if (column === 'slug') return { slug: { in_list: values } };
    if (column === 'parent') return { parent: values };
    if (column === 'id') {
      const [, bound] = rule.key.split('__');
      if (bound) return { id: { [bound]: value } };
      const ids = values.filter((id) => id !== 'null');
      const named = takesLookups ? { id: { in_list: ids } } : ids.length > 0 && anyId(ids);
      // A column that is never null is so only where the relation is unset.
      const unset = { description: { is_null: true }, ...(ids.length > 0 && { OR: named }) };
      return named && ids.length === values.length ? named : unset;
    }
    if (rule.kind !== 'choice') return { [column]: { exact: value === 'true' } };
    const name = `${column}_${value}`.toUpperCase().replace(/\W/g, '_');
    return { [column]: takesLookups ? { exact: name } : name };
  };
  return path.slice(0, -1).reduceRight((inner, relation) => ({ [relation]: inner }), condition());
}

function anyId(ids: readonly string[]): Filter {
  if (ids.length === 1) return { id: ids[0] };
  if (ids.length <= LONGEST_CHAIN) return { id: ids[0], OR: anyId(ids.slice(1)) };
  const half = Math.ceil(ids.length / 2);
  return { AND: anyId(ids.slice(0, half)), OR: anyId(ids.slice(half)) };
}
