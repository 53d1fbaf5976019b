import { inRange } from '@netbox-ts/catalog';
import type { Row } from '../../../base/records.js';
import { bare, both, type Query, type Term } from '../../../query/query.js';
import type { Misjudged, OwnChecks } from '../../common/remedies.js';
import { rowId } from '../ids.js';
import type { Executor } from '../session.js';
import { sideQuery, type Where } from '../side-query.js';
import { amendEndpoints, isUnlinked } from './endpoints.js';
import { linkFieldsOf, mayBeUntraced } from './link-fields.js';

const REACHABLE = 'connected_endpoints_reachable';

/** The filter `connected` goes by a port's stored path, which can end nowhere, outlive its cable or be missing. */
export const CONNECTED: OwnChecks = {
  concerns: ({ fields, model }, { rule }) =>
    rule.key === 'connected' && fields.has(REACHABLE) && inRange(model.version, { until: '4.5.10' }),
  misjudged,
};

async function misjudged(executor: Executor, near: Query, term: Term): Promise<Misjudged> {
  const { type } = near;
  const fields = [...new Set(['id', REACHABLE, ...linkFieldsOf(type, false)])];
  const rowsWith = (where: Where): Promise<Row[]> =>
    executor.step(bare(both(near, sideQuery(type.model, type.label, where, [])), fields));
  const [claimed, cabled] = await Promise.all([
    rowsWith({ connected: true }),
    mayBeUntraced(type) ? rowsWith({ connected: false, cabled: true }) : [],
  ]);
  const id = cabled.filter((row) => row[REACHABLE] === null).map(rowId);
  const ofUntraced = sideQuery(type.model, type.label, { id }, ['id', ...linkFieldsOf(type)]);
  const untraced = await executor.all(ofUntraced);
  await amendEndpoints(executor, ofUntraced, untraced);

  const unplugged = claimed.filter((row) => isUnlinked(row) || !row[REACHABLE]).map(rowId);
  const plugged = untraced.filter((row) => row[REACHABLE]).map(rowId);
  return term.values[0] === 'true' ? { missed: plugged, extra: unplugged } : { missed: unplugged, extra: plugged };
}
