import type { Opening, Source } from '../../engine/source.js';
import type { Transport } from '../../http/types.js';
import { isDeleted } from '../common/deleted-ids.js';
import type { Routing } from '../common/routing.js';
import { fetchPage, fetchRow } from './rest/pages.js';
import { roomIn } from './rest/parameters.js';
import { routedRows, routeOf } from './route/rows.js';

/** One call's way to Nautobot: REST, and for a large read GraphQL. */
export function openSource(shared: Transport, routing: Routing, { signal, budget, streams }: Opening): Source {
  const transport: Transport = {
    ...shared,
    async get(...request) {
      budget.spendRequest();
      return shared.get(...request);
    },
    async postGraphql(...request) {
      budget.spendRequest();
      return shared.postGraphql(...request);
    },
  };
  return {
    page: (query, slice) => fetchPage(transport, query, slice, signal),
    rows: (parts, pageSize) => routedRows({ transport, routing, pageSize, streams, signal }, parts),
    byId: (query, id) => fetchRow(transport, query, id, signal),
    room: (query) => roomIn(transport, query),
    isDeleted: ({ type }, id) => isDeleted(transport, type, id),
    route:
      async () =>
      ([query]) =>
        query && typeof routeOf(routing, query) !== 'string' ? ', by GraphQL if it is large' : ', by REST',
  };
}
