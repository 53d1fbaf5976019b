import type { Row } from '../../../base/records.js';
import { bare, type Query } from '../../../query/query.js';
import type { Executor } from '../session.js';
import { idOf, sideQuery } from '../side-query.js';
import { searchForRare } from './rare.js';

/** Each cluster that is scoped to a location, with the site where that location is now. */
export const sitesOfClusters = searchForRare(async (executor, { type: { model } }) => {
  const scoped = sideQuery(model, 'virtualization.cluster', { scope_type: 'dcim.location' }, []);
  const clusters = await executor.all(bare(scoped, ['id', 'scope_id']));
  const id = [...new Set(clusters.map(({ scope_id }) => scope_id))];
  const locations = await executor.all(sideQuery(model, 'dcim.location', { id }, ['id', 'site']));
  const sites = new Map(locations.map((location) => [location.id, location.site]));
  return clusters.map((cluster) => [cluster.id, sites.get(cluster.scope_id)] as const);
});

/** A virtual machine copies its cluster's site when it is saved, and keeps it when the cluster's location moves. */
export async function amendSites(call: Executor, query: Query, rows: readonly Row[], aside: Executor): Promise<void> {
  if (!rows.some(({ cluster }) => cluster)) return;
  const sites = new Map(await sitesOfClusters(call, query, aside));
  for (const row of rows) {
    const site = sites.get(idOf(row.cluster));
    if (site && idOf(site) !== idOf(row.site)) row.site = structuredClone(site);
  }
}
