import type { FilterKind, FilterRule, TypeModel } from '../model.js';
import { filterOf, relationsOf } from '../relations/graph.js';
import { inRange } from '../version.js';
import { HAS_CURSOR } from './exceptions.js';
import { neverNullColumn } from './fields.js';
import type { Outline } from './outline.js';

/** How a REST filter is spelt in GraphQL. */
export interface FilterMapping {
  /** The relations that it goes through, and then the column that it compares. */
  readonly path: readonly string[];
  readonly values: 'id' | 'text' | 'number' | 'time' | 'boolean' | 'choice' | 'network';
  /** GraphQL's name for the comparison. */
  readonly lookup: string;
  /** The column takes a bare value, an object of lookups, or such an object below `comparison_lookup`. */
  readonly takes: 'bare' | 'lookups' | 'comparison';
  readonly isNegated: boolean;
  /** For a choice: the names in its enum, where they were asked for. */
  readonly names?: readonly string[] | undefined;
  /** For a relation: a column of the far row that is never null, by which the rows without one are found. */
  readonly unsetBy?: string | undefined;
  /** REST may also take other letter cases, or the descendants in a tree. The count of a read shows whether it does. */
  readonly mayBeNarrower: boolean;
}

type Column = Omit<FilterMapping, 'lookup' | 'isNegated'>;

const BOUNDS = { gt: 'gt', gte: 'gte', lt: 'lt', lte: 'lte' };

/** GraphQL's name for each of REST's lookups. */
const LOOKUPS: Record<FilterMapping['values'], Readonly<Record<string, string>>> = {
  id: { '': 'in_list', ...BOUNDS },
  text: { '': 'in_list', ic: 'i_contains', isw: 'i_starts_with', iew: 'i_ends_with', ie: 'i_exact' },
  number: { '': 'in_list', ...BOUNDS },
  time: BOUNDS,
  boolean: { '': 'exact' },
  choice: { '': 'in_list' },
  network: { '': 'in_list' },
};

/** For each kind of REST filter on a row's own column, the GraphQL inputs that take the same values. */
const INPUTS: Partial<Record<FilterKind, [FilterMapping['values'], RegExp]>> = {
  text: ['text', /^Str\w*Lookup$/],
  integer: ['number', /^(Big)?Int\w*Lookup$/],
  datetime: ['time', /^Datetime\w*Lookup$/],
  boolean: ['boolean', /^Bool\w*Lookup$/],
  choice: ['choice', /Enum(\w*Lookup)?$/],
};

/** Without an outline, GraphQL is taken to have whatever fits. `given` is the path where REST's names do not tell it. */
export function filterMapping(
  type: TypeModel,
  rule: FilterRule,
  outline: Outline | undefined,
  given: string | undefined,
): FilterMapping | undefined {
  if (rule.sendAs || rule.repeatsRows || rule.alone || rule.needs) return undefined;
  const column = given
    ? across(type, given.split('.'), false)
    : (ownColumn(type, rule, outline) ?? farColumn(type, rule));
  if (!column || outline?.filters.has(column.path[0] as string) === false) return undefined;
  const isNegated = rule.lookup.startsWith('n');
  const lookup = LOOKUPS[column.values][isNegated ? rule.lookup.slice(1) : rule.lookup];
  if (!lookup || (column.takes === 'bare' && lookup !== 'in_list')) return undefined;
  // GraphQL would test a row's tags one by one, and the opposite of a narrower match is a wider one.
  if (isNegated && (rule.base === 'tag' || (column.path.length > 1 && column.mayBeNarrower))) return undefined;
  return { ...column, lookup, isNegated, mayBeNarrower: column.mayBeNarrower && lookup === 'in_list' };
}

function ownColumn(
  type: TypeModel,
  { base, kind, lookup }: FilterRule,
  outline: Outline | undefined,
): Column | undefined {
  const path = [base];
  if (base === 'id') return { path, values: 'id', takes: idForm(type), mayBeNarrower: false };
  if (base === 'parent' && type.label === 'ipam.ipaddress')
    return { path, values: 'network', takes: 'bare', mayBeNarrower: false };
  const [values, inputs] = INPUTS[kind] ?? [];
  const input = outline?.filters.get(base)?.type ?? '';
  if (!values || !type.fields.has(base) || type.fields.get(base)?.target || (outline && !inputs?.test(input)))
    return undefined;
  // This input has lookups for text in place of bounds.
  if (input === 'IntFilterLookup' && lookup in BOUNDS) return undefined;
  const takes = input.endsWith('Enum') ? 'bare' : input.endsWith('IntegerLookup') ? 'comparison' : 'lookups';
  return { path, values, takes, names: outline?.enums.get(base), mayBeNarrower: values === 'text' };
}

/** `site_id` and `site` compare a column of the row that the field `site` names. */
function farColumn(type: TypeModel, { base, target }: FilterRule): Column | undefined {
  if (base === 'tag') return across(type, ['tags', 'slug'], false);
  const name = base.replace(/_id$/, '');
  const relation = relationsOf(type).get(name);
  const [link] = relation?.direction === 'forward' && !relation.toMany && !relation.typeField ? relation.links : [];
  const filter = link && filterOf(type.model, link);
  if (!link || filter?.key !== `${name}_id` || filter.finds === 'wider') return undefined;
  const by = base === name ? target?.by : 'id';
  if (by !== 'id' && by !== 'slug' && by !== 'name') return undefined;
  const column = across(type, [name, by], filter.finds === 'tree' || by === 'name');
  return { ...column, unsetBy: neverNullColumn(type.model.type(link.target)) };
}

function across(type: TypeModel, path: readonly string[], mayBeNarrower: boolean): Column {
  return path.at(-1) === 'id'
    ? { path, values: 'id', takes: idForm(type), mayBeNarrower }
    : { path, values: 'text', takes: 'lookups', mayBeNarrower };
}

function idForm({ model }: TypeModel): FilterMapping['takes'] {
  return inRange(model.version, HAS_CURSOR) ? 'lookups' : 'bare';
}
