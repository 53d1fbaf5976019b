import { orIfForbidden } from '../../../base/forbidden.js';
import type { Row } from '../../../base/records.js';
import { queryOf, rawTerm } from '../../../query/query.js';
import { fetchParent, fetchRelated, fetchWhole, rowsOf, type Target } from '../../common/related/target.js';

/** A job's variables and a job result's log come whole, whatever the server's page size. */
export async function readUnpaged(target: Target): Promise<{ results: Row[] }> {
  return { results: rowsOf(target, await fetchRelated(target)) };
}

/**
 * Nautobot's own list of a group's members cannot be sorted, so its pages can lose rows, and it is empty for a type that
 * the token may not view. The members' own list has neither fault.
 */
export async function readMembers(target: Target): Promise<{ results: Row[] }> {
  const { executor, type, id } = target;
  const members = type.model.type(String((await fetchParent(target, ['content_type'])).content_type));
  if (members?.filters.has('dynamic_groups'))
    return { results: await executor.all(queryOf(members, { terms: [rawTerm('dynamic_groups', [id])] })) };
  const results = await fetchWhole(target, []);
  // This fails if the type is forbidden.
  if (members && results.length === 0) await executor.count(queryOf(members));
  return { results };
}

/** Nautobot counts 0 of a type that the token may not view. */
export async function readStats(target: Target): Promise<{ results: Row[] }> {
  const { backend, signal } = target.executor;
  const stats = rowsOf(target, await fetchRelated(target)).map(async (stat) => {
    const endpoint = /^.*\/api\/([\w/-]+)\/\?/.exec(String(stat.api_url))?.[1];
    if (stat.count !== 0 || !endpoint) return stat;
    const page = await orIfForbidden(backend.transport.get(endpoint, [['limit', '1']], { signal }), undefined);
    return page ? stat : { ...stat, count: null };
  });
  return { results: await Promise.all(stats) };
}
