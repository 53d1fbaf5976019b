import { type FilterRule, inRange, type VersionRange } from '@netbox-ts/catalog';
import { orIfForbidden } from '../../../base/forbidden.js';
import type { Row } from '../../../base/records.js';
import { bare, both, type Query, queryOf, withIds } from '../../../query/query.js';
import { withRemedies } from '../../common/remedies.js';
import { rowId } from '../ids.js';
import type { Executor } from '../session.js';
import { idOf, readSide, sideQuery } from '../side-query.js';
import { sitesOfClusters } from './machine-sites.js';
import { searchForRare } from './rare.js';

/* NetBox counts rows at the place that they have copied, which they keep when their location moves to another site. */

/** The ids of the rows whose copy is out of date. */
type LeftBehind = (call: Executor, query: Query, aside: Executor) => Promise<number[]>;

const VM = 'virtualization.virtualmachine';
const END = 'circuits.circuittermination';

const PLACE_KEYS: Readonly<Record<string, string>> = {
  'dcim.site': 'site_id',
  'dcim.region': 'region_id',
  'dcim.sitegroup': 'site_group_id',
};

/** A row's `last_updated` is a moment after its `created` from the start. */
const FIRST_SAVE_MS = 5;

const savedAt = ({ last_updated }: Row): number => Date.parse(String(last_updated)) || 0;

/** Only a row that is older than an edit of a location at its site can be behind: children move with their parent. */
function behindItsLocation(label: string, via: string): LeftBehind {
  return searchForRare(async (executor, { type }) => {
    const asker = { executor, type };
    const located = sideQuery(type.model, label, { [`${via}_type`]: 'dcim.location' }, []);
    const rows = await executor.step(bare(located, ['id', `${via}_id`, 'last_updated']));
    if (rows.length === 0) return [];
    const fields = ['id', 'site', 'created', 'last_updated'];
    const locations = await executor.step(bare(sideQuery(type.model, 'dcim.location', {}, []), fields));
    const siteOf = new Map(locations.map(({ id, site }) => [id, idOf(site)]));
    const editedAt = new Map<unknown, number>();
    for (const location of locations) {
      if (savedAt(location) - Date.parse(String(location.created)) <= FIRST_SAVE_MS) continue;
      editedAt.set(idOf(location.site), Math.max(editedAt.get(idOf(location.site)) ?? 0, savedAt(location)));
    }
    const older = new Map<unknown, number[]>();
    for (const row of rows) {
      const site = siteOf.get(row[`${via}_id`]);
      if (savedAt(row) < (editedAt.get(site) ?? 0)) older.get(site)?.push(rowId(row)) ?? older.set(site, [rowId(row)]);
    }
    const behind = [...older].map(([site_id__n, id]) => readSide(asker, label, { id, site_id__n }, ['id']));
    return (await Promise.all(behind)).flat().map(rowId);
  });
}

const behindItsCluster: LeftBehind = async (call, query, aside) => {
  const sites = new Map(await sitesOfClusters(call, query, aside));
  const inThose = sideQuery(query.type.model, VM, { cluster_id: [...sites.keys()] }, []);
  const machines = await aside.step(bare(inThose, ['id', 'site', 'cluster']));
  return machines.filter(({ site, cluster }) => idOf(site) !== idOf(sites.get(idOf(cluster)) ?? site)).map(rowId);
};

/** `copies` is the type that holds the copy, where that is not the one that is counted. */
const COUNTS: readonly { field: string; of: string; copies?: string; versions: VersionRange; find: LeftBehind }[] = [
  {
    field: 'prefix_count',
    of: 'ipam.prefix',
    versions: { until: '4.6.7' },
    find: behindItsLocation('ipam.prefix', 'scope'),
  },
  {
    field: 'circuit_count',
    of: 'circuits.circuit',
    copies: END,
    versions: { until: '4.6.9' },
    find: behindItsLocation(END, 'termination'),
  },
  { field: 'virtualmachine_count', of: VM, versions: {}, find: behindItsCluster },
];

/** Counts again, in place, at the places that such rows have left or come to. */
export async function amendMovedCounts(
  call: Executor,
  query: Query,
  rows: readonly Row[],
  aside: Executor,
): Promise<void> {
  const { label, model } = query.type;
  const key = PLACE_KEYS[label];
  const shown = COUNTS.filter(
    ({ field, versions }) => typeof rows[0]?.[field] === 'number' && inRange(model.version, versions),
  );
  if (!key) return;
  const at = (counted: string, places: readonly Row[]): Query => {
    const { type } = sideQuery(model, counted, {}, []);
    const rule = type.filters.get(key) as FilterRule;
    return queryOf(type, { terms: [{ rule, values: places.map(({ id }) => String(id)) }] });
  };
  const trueCount = async (counted: Query): Promise<number> => aside.count(await withRemedies(aside, counted));

  const amendOne = async ({ field, of, copies = of, find }: (typeof COUNTS)[number]): Promise<void> => {
    const behind = await find(call, query, aside);
    // Halving finds the few places concerned without a request for each.
    const visit = async (places: readonly Row[]): Promise<void> => {
      const there = at(copies, places);
      const moved = both(there, withIds(queryOf(there.type), behind));
      if ((await aside.count(moved)) === 0 && (await trueCount(moved)) === 0) return;
      const half = places.length >> 1;
      if (half === 0) (places[0] as Row)[field] = await trueCount(at(of, places));
      else await Promise.all([visit(places.slice(0, half)), visit(places.slice(half))]);
    };
    if (behind.length > 0) await visit(rows);
  };
  // NetBox's own counts take no notice of rights, so a token that may not count keeps NetBox's figure.
  await Promise.all(shown.map((each) => orIfForbidden(amendOne(each), undefined)));
}
