import type { FieldMapping, FilterMapping, RowMapping } from '@netbox-ts/catalog/graphql-rows';
import type { Term } from '../../../../query/query.js';
import { doubt, type Filter } from './read.js';

/** NetBox walks a filter by recursion, so a long list of alternatives is a tree of chains this long. */
const LONGEST_CHAIN = 20;

/** The filter for terms that the mapping has. No row is repeated, since a row has each tag only once. */
export function filterOf(terms: readonly Term[], mapping: RowMapping): Filter | undefined {
  const filters = terms.map(({ rule, values }) => termFilter(mapping.filter(rule.key) as FilterMapping, values));
  // OR is an alternative to all the keys beside it, so a filter that has it comes last, with an object to itself.
  const [first, second] = filters.filter((filter) => 'OR' in filter);
  if (second) throw doubt("This release's GraphQL cannot take two lists of a row's own values.");
  return filters.filter((filter) => filter !== first).reduceRight<Filter | undefined>(both, first);
}

/** `filter` must have neither AND nor OR of its own. */
export function both(rest: Filter | undefined, filter: Filter): Filter {
  return rest ? { ...filter, AND: rest } : filter;
}

/** The rows whose relation is set. Filters take no notice of rights, so this sees the objects that are hidden too. */
export function isSet([relation, column]: NonNullable<FieldMapping['setIf']>): Filter {
  return { [relation]: { [column]: { is_null: false } } };
}

function termFilter(mapping: FilterMapping, values: readonly string[]): Filter {
  const { path, isNegated, unsetBy } = mapping;
  const named = unsetBy ? values.filter((value) => value !== 'null') : values;
  const compared = named.length > 0 && comparison(mapping, named);
  const condition =
    compared && named.length === values.length
      ? compared
      : { [unsetBy as string]: { is_null: true }, ...(compared && { OR: compared }) };
  const filter = path.slice(0, -1).reduceRight((inner, relation) => ({ [relation]: inner }), condition);
  return isNegated ? { NOT: filter } : filter;
}

function comparison(
  { path, values: kind, lookup, takes, names = [] }: FilterMapping,
  given: readonly string[],
): Filter {
  const column = path.at(-1) as string;
  const values = given.map((value) => {
    if (kind === 'choice') return nameIn(names, value);
    return kind === 'boolean' ? value === 'true' : kind === 'number' ? Number(value) : value;
  });
  if (kind === 'network') return { [column]: values };
  if (takes === 'bare') return anyOf(column, values);
  const lookups = { [lookup]: lookup === 'in_list' ? values : values[0] };
  return { [column]: takes === 'comparison' ? { comparison_lookup: lookups } : lookups };
}

/** An enum has a choice in capitals, most often after a word of its own. */
function nameIn(names: readonly string[], choice: string): string {
  const ending = `_${choice.toUpperCase().replace(/\W/g, '_')}`;
  const [shortest] = names.filter((name) => `_${name}`.endsWith(ending)).sort((a, b) => a.length - b.length);
  if (!shortest) throw doubt('GraphQL has no name for a choice.');
  return shortest;
}

function anyOf(column: string, values: readonly unknown[]): Filter {
  if (values.length === 1) return { [column]: values[0] };
  if (values.length <= LONGEST_CHAIN) return { [column]: values[0], OR: anyOf(column, values.slice(1)) };
  const half = Math.ceil(values.length / 2);
  return { AND: anyOf(column, values.slice(0, half)), OR: anyOf(column, values.slice(half)) };
}
