import type { CatalogFilter, DeclaredType } from '../catalog.js';
import { splitKey } from '../model/lookups.js';
import type { Parameter, Schema } from './document.js';
import { choicesOf, type ListPool } from './lists.js';

const NOT_FILTERS = new Set(['limit', 'offset', 'ordering', 'fields', 'omit', 'brief', 'format']);
const LONGEST_LABEL = 80;

export function buildFilters(
  parameters: readonly Parameter[],
  pool: ListPool,
  knownChoices: ReadonlyMap<string, (string | number)[]>,
): Record<string, CatalogFilter> {
  const declared = new Map(withoutPaging(parameters).map((parameter) => [parameter.name, parameter]));
  const filters = new Map<string, CatalogFilter>();
  const lookups = new Map<string, string[]>();
  for (const key of [...declared.keys()].sort()) {
    const filter = filterOf(declared.get(key) as Parameter, pool, knownChoices);
    const { base, lookup } = splitKey(key);
    const parent = lookup ? filters.get(base) : undefined;
    if (parent && (lookup === 'empty' || (parent.type === filter.type && parent.many === filter.many))) {
      lookups.set(base, [...(lookups.get(base) ?? []), lookup]);
      if (lookup === 'empty' && filter.type !== 'boolean') parent.typedEmpty = true;
    } else {
      filters.set(key, filter);
    }
  }
  for (const [base, list] of lookups) (filters.get(base) as CatalogFilter).lookups = pool.add(list);
  return Object.fromEntries(filters);
}

/** From 4.6 `start` is the cursor. Where it has lookups it is a filter too, and they tell its real type. */
function withoutPaging(parameters: readonly Parameter[]): Parameter[] {
  const negation = parameters.find(({ name }) => name === 'start__n');
  const filters = parameters.filter(({ name }) => !NOT_FILTERS.has(name) && name !== 'start');
  return negation ? [...filters, { ...negation, name: 'start' }] : filters;
}

export function filterOf(
  { schema = {}, description }: Parameter,
  pool: ListPool,
  knownChoices: ReadonlyMap<string, (string | number)[]>,
): CatalogFilter {
  const item = schema.items ?? schema;
  const choicesId = item['x-spec-enum-id'] ?? schema['x-spec-enum-id'];
  const choices = choicesOf(item) ?? (choicesId === undefined ? undefined : knownChoices.get(choicesId));
  const hasChoices = choices !== undefined || choicesId !== undefined;
  const isLabel = !hasChoices && description && description.length <= LONGEST_LABEL && !description.includes('\n');
  return {
    type: declaredType(item),
    ...(schema.type === 'array' && { many: true }),
    ...(item.nullable && { nullable: true }),
    ...(hasChoices && { choices: choices ? pool.add(choices) : -1 }),
    ...(isLabel && { label: description }),
  };
}

function declaredType({ type, format }: Schema): DeclaredType {
  if (type === 'integer') return format ? 'int32' : 'integer';
  if (type === 'number' || type === 'boolean') return type;
  if (format === 'date' || format === 'uuid') return format;
  return format === 'date-time' ? 'datetime' : 'string';
}
