import type { Parameter } from '../build/document.js';
import { filterOf } from '../build/filters.js';
import type { ListPool } from '../build/lists.js';
import type { CatalogFilter } from '../catalog.js';
import { splitKey } from '../model/lookups.js';

const NOT_FILTERS = new Set(['api_version', 'depth', 'exclude_m2m', 'format', 'include', 'limit', 'offset', 'sort']);
/** A few filters have two underscores in their own names, such as `software_version__platform`. */
const LOOKUP = /^(n|n?i(c|e|sw|ew)|n?i?re|[gl]te?|isnull)$/;

/** `args` are those of the type's root list in GraphQL, which has the same filters. */
export function buildFilters(
  parameters: readonly Parameter[],
  args: Readonly<Record<string, string>>,
  pool: ListPool,
): Record<string, CatalogFilter> {
  const declared = parameters.filter(({ name }) => !NOT_FILTERS.has(name)).sort((a, b) => (a.name < b.name ? -1 : 1));
  const filters = new Map<string, CatalogFilter>();
  const lookups = new Map<CatalogFilter, string[]>();
  for (const parameter of declared) {
    const { base, lookup } = splitKey(parameter.name);
    const { label, ...filter } = filterOf(parameter, pool, new Map());
    const parent = LOOKUP.test(lookup) ? filters.get(base) : undefined;
    if (parent && (lookup === 'isnull' || parent.many === filter.many)) {
      lookups.set(parent, [...(lookups.get(parent) ?? []), lookup]);
    } else {
      const graphql = Object.hasOwn(args, parameter.name) && args[parameter.name];
      // Every type describes its id at length.
      filters.set(parameter.name, { ...filter, ...(label && base !== 'id' && { label }), ...(graphql && { graphql }) });
    }
  }
  for (const [filter, list] of lookups) filter.lookups = pool.add(list);
  return Object.fromEntries(filters);
}
