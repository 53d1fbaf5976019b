import type { Opening, Source } from '../../engine/source.js';
import type { Transport } from '../../http/types.js';
import { isDeleted } from '../common/deleted-ids.js';
import { restSource } from './rest/source.js';
import type { Routes } from './route/rows.js';

/** One call's way to NetBox: REST, and for a large read GraphQL. */
export function openSource(routes: Routes, { signal, budget, streams }: Opening): Source {
  const counted: Transport = {
    ...routes.transport,
    async get(...request) {
      budget.spendRequest();
      return routes.transport.get(...request);
    },
  };
  const rest = restSource(counted);
  return {
    page: (query, slice) => rest.page(query, slice, signal),
    async *rows(parts, pageSize) {
      yield* (await import('./on-demand.js')).routedRows(routes, rest, { parts, pageSize, streams, signal });
    },
    byId: (query, id) => rest.byId(query, id, signal),
    room: rest.room,
    isDeleted: ({ type }, id) => isDeleted(counted, type, id),
    route: async () => (await import('./on-demand.js')).routeInWords.bind(undefined, routes.routing),
  };
}
