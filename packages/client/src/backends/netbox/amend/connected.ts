import { inRange } from '@netbox-ts/catalog';
import type { Row } from '../../../base/records.js';
import { bare, both, type Query, queryOf, type Term, withIds } from '../../../query/query.js';
import { rowId } from '../ids.js';
import type { Executor } from '../session.js';
import { sideQuery } from '../side-query.js';
import { amendEndpoints, isUnlinked } from './endpoints.js';
import { linkFieldsOf, mayBeUntraced } from './link-fields.js';

/**
 * The filter `connected` goes by a port's stored path, which can outlive its cable or be missing. If that misjudges a
 * row of `among`, this gives the condition with such rows on the other side.
 */
export async function trueConnected(executor: Executor, among: Query, term: Term): Promise<Query | undefined> {
  const { type } = among;
  if (!inRange(type.model.version, { until: '4.5.3' })) return undefined;
  const suspects = (connected: boolean): Promise<Row[]> => {
    const where = sideQuery(type.model, type.label, { connected, cabled: !connected }, []);
    return executor.step(bare(both(among, where), ['id', ...linkFieldsOf(type, false)]));
  };
  const [uncabled, cabled] = await Promise.all([suspects(true), mayBeUntraced(type) ? suspects(false) : []]);
  const id = cabled.filter((row) => row.connected_endpoints_reachable === null).map(rowId);
  const ofUntraced = sideQuery(type.model, type.label, { id }, ['id', ...linkFieldsOf(type)]);
  const untraced = await executor.all(ofUntraced);
  await amendEndpoints(executor, ofUntraced, untraced);

  const unplugged = uncabled.filter(isUnlinked);
  const plugged = untraced.filter((row) => row.connected_endpoints_reachable);
  if (unplugged.length + plugged.length === 0) return undefined;
  const only = (rows: readonly Row[]): Query => withIds(queryOf(type), rows.map(rowId));
  const [added, removed] = term.values[0] === 'true' ? [plugged, unplugged] : [unplugged, plugged];
  const kept = queryOf(type, { terms: [term], joins: [{ is: 'not', query: only(removed) }] });
  return queryOf(type, { joins: [{ is: 'or', branches: [kept, only(added)] }] });
}
