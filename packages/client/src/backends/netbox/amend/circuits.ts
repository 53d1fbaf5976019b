import { orIfForbidden } from '../../../base/forbidden.js';
import type { Row } from '../../../base/records.js';
import { bare, type Query } from '../../../query/query.js';
import { rowId } from '../ids.js';
import type { Executor } from '../session.js';
import { idOf, readSide, sideQuery } from '../side-query.js';

/** A site's `circuit_count` counts terminations, so a circuit with both ends there counts twice. */
export async function amendCircuitCounts(executor: Executor, { type }: Query, rows: readonly Row[]): Promise<void> {
  const sites = rows.filter(({ circuit_count }) => Number(circuit_count) > 1);
  if (sites.length === 0) return;
  const endsAt = (some: readonly Row[], fields: string[]): Promise<Row[]> =>
    executor.all(bare(sideQuery(type.model, 'circuits.circuittermination', { site_id: some.map(rowId) }, []), fields));
  // NetBox's own counts take no notice of rights, so a token that may not view terminations keeps NetBox's figure.
  const ends = await orIfForbidden(endsAt(sites, ['id', 'circuit', 'termination_type', 'termination_id']), []);
  const pairs = pairsIn(ends);
  const id = pairs.flat().flatMap((end) => (end.termination_type === 'dcim.location' ? [end.termination_id] : []));
  const locations = await orIfForbidden(readSide({ executor, type }, 'dcim.location', { id }, ['id', 'site']), []);
  const siteOfLocation = new Map(locations.map((location) => [location.id, idOf(location.site)]));
  const siteOf = (end: Row): unknown =>
    end.termination_type === 'dcim.location' ? siteOfLocation.get(end.termination_id) : end.termination_id;
  const byId = new Map(sites.map((site) => [site.id, site]));
  for (const [one, other] of pairs) {
    const site = siteOf(one) === siteOf(other) ? byId.get(siteOf(one)) : undefined;
    if (site) site.circuit_count = Number(site.circuit_count) - 1;
  }
}

/** The two ends of each circuit that has both among these. */
function pairsIn(ends: readonly Row[]): [Row, Row][] {
  const first = new Map<number | null, Row>();
  return ends.flatMap((end): [Row, Row][] => {
    const other = first.get(idOf(end.circuit));
    first.set(idOf(end.circuit), end);
    return other ? [[other, end]] : [];
  });
}

/** A circuit still names a termination that has moved to its other side, or to another circuit. */
export async function amendCircuitEnds(
  _call: Executor,
  { type }: Query,
  rows: readonly Row[],
  executor: Executor,
): Promise<void> {
  const named = rows.flatMap((row) =>
    ['A', 'Z'].map((side) => {
      const field = `termination_${side.toLowerCase()}`;
      return { row, side, field, end: row[field] as Row | null | undefined };
    }),
  );
  // A termination's `display` tells where it is now, so sound rows cost no request.
  const doubtful = named.filter(({ row, side, end }) => end && end.display !== `${row.cid}: Termination ${side}`);
  const id = doubtful.map(({ end }) => idOf(end));
  const ends = await readSide({ executor, type }, 'circuits.circuittermination', { id }, [
    'id',
    'circuit',
    'term_side',
  ]);
  const byId = new Map(ends.map((end) => [end.id, end]));
  for (const { row, side, field, end } of doubtful) {
    const now = byId.get(idOf(end));
    // One that the token cannot see has only its `display` to go by.
    const hasLeft = now ? idOf(now.circuit) !== row.id || now.term_side !== side : end?.display !== undefined;
    if (hasLeft) row[field] = null;
  }
}
