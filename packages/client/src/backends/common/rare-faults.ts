import { type FilterRemedy, type FilterRule, filterOf, type Link, type Model } from '@netbox-ts/catalog';
import { everyQuery, type Query } from '../../query/query.js';

/** Whether a filter of the query, or one that its joins use, has a remedy that hangs on a side read. */
export function mayMeetRareFault(query: Query): boolean {
  return [...everyQuery(query)].some(
    ({ type, terms, joins }) =>
      terms.some(({ rule }) => rareOf(rule).length > 0) ||
      joins.some((join) => join.is === 'related' && linkRule(type.model, join.link)),
  );
}

export function rareOf({ remedies = [] }: FilterRule): FilterRemedy[] {
  return remedies.filter(({ suspects }) => suspects);
}

/** The server's filter for a link, if it has a rare fault. */
export function linkRule(model: Model, link: Link): FilterRule | undefined {
  const filter = filterOf(model, link);
  const rule = filter?.finds === 'exact' ? model.type(link.holder)?.filters.get(filter.key) : undefined;
  return rule && rareOf(rule).length > 0 ? rule : undefined;
}
