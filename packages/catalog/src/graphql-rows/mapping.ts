import type { TypeModel } from '../model.js';
import { inRange } from '../version.js';
import { CHEAP_INTERFACE_IDS, EXCEPTIONS, HAS_CURSOR, SLOW_BY_REST } from './exceptions.js';
import { type FieldMapping, fieldMapping } from './fields.js';
import { type FilterMapping, filterMapping } from './filters.js';
import type { Outline } from './outline.js';

export { type Member, type Members, type Outline, type RootList, rootListOf } from './outline.js';
export type { FieldMapping, FilterMapping };

/** The fields and filters of one type that GraphQL can answer as REST does. */
export interface RowMapping {
  readonly list: string;
  readonly input: string;
  /**
   * How lists can be read in the order of ids.
   *
   * - `snapshot`: lists have no cap, no cursor and no bounds on ids, and a filter takes one bare id or choice.
   * - `cursor`: lists are capped and have a cursor, and ids and choices take lookups.
   */
  readonly paging: 'snapshot' | 'cursor';
  readonly slowByRest: boolean;
  /** REST gives ids alone for much less than it gives fields. */
  readonly hasCheapIds: boolean;
  field(name: string): FieldMapping | undefined;
  filter(key: string): FilterMapping | undefined;
}

/**
 * Derives the mapping from REST's catalog and GraphQL's outline. Without the outline it has all that GraphQL might
 * answer, which tells whether loading the outline can be of use.
 */
export function rowMapping(type: TypeModel, outline?: Outline): RowMapping {
  const { version } = type.model;
  const own = EXCEPTIONS.filter(({ types, versions = {} }) => types.test(type.label) && inRange(version, versions));
  const slowByRest = type.label === SLOW_BY_REST;
  return {
    list: outline?.list ?? '',
    input: outline?.input ?? '',
    paging: inRange(version, HAS_CURSOR) ? 'cursor' : 'snapshot',
    slowByRest,
    hasCheapIds: !slowByRest || inRange(version, CHEAP_INTERFACE_IDS),
    field: (name) =>
      own.some(({ wrongFields }) => wrongFields?.includes(name)) ? undefined : fieldMapping(type, name, outline),
    filter(key) {
      const rule = type.filters.get(key);
      if (!rule || own.some(({ wrongFilters }) => wrongFilters?.includes(rule.base))) return undefined;
      return filterMapping(type, rule, outline, own.map(({ paths }) => paths?.[rule.base]).find(Boolean));
    },
  };
}
