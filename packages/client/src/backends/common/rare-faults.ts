import { filterOf } from '@netbox-ts/catalog';
import { everyQuery, type Query } from '../../query/query.js';

/** Whether a filter of the query, or one that its joins use, has a remedy that hangs on a side read. */
export function mayMeetRareFault(query: Query): boolean {
  return [...everyQuery(query)].some(({ type, terms, joins }) => {
    const ofLinks = joins.map((join) =>
      join.is === 'related' && join.relation.direction === 'forward'
        ? type.filters.get(filterOf(type.model, join.link)?.key ?? '')
        : undefined,
    );
    return [...terms.map(({ rule }) => rule), ...ofLinks].some((rule) =>
      rule?.remedies?.some(({ suspects }) => suspects),
    );
  });
}
