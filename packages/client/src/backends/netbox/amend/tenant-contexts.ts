import type { TypeModel } from '@netbox-ts/catalog';
import type { Row } from '../../../base/records.js';
import { changed, type Query } from '../../../query/query.js';
import type { Executor } from '../session.js';
import { idOf, orIfFails, readSide, sideQuery, type Where } from '../side-query.js';
import { searchForRare } from './rare.js';
import { rowNames } from './warnings.js';

/* NetBox hands a config context down from a parent region, site group or role, but not from a parent tenant group. */

/** A context, and the tenants below its groups that do not get it. */
interface LeftOut {
  readonly context: Row;
  readonly tenants: ReadonlySet<number | null>;
}

/** What else a context can be assigned to, and the filter that finds the devices or virtual machines there. */
export const ASSIGNMENTS = {
  regions: 'region_id',
  site_groups: 'site_group_id',
  sites: 'site_id',
  locations: 'location_id',
  device_types: 'device_type_id',
  roles: 'role_id',
  platforms: 'platform_id',
  cluster_groups: 'cluster_group_id',
  clusters: 'cluster_id',
};

// It only leads to a warning, so no failure of it fails the read.
const leftOutOf = searchForRare((executor, query) => orIfFails(findLeftOut(executor, query), []));

/** Warns of the rows that a context would apply to if it were handed down. */
export async function checkTenantContexts(
  call: Executor,
  query: Query,
  rows: readonly Row[],
  executor: Executor,
): Promise<void> {
  const { type } = query;
  if (!rows.some(({ tenant, config_context }) => tenant && config_context)) return;
  const leftOut = await leftOutOf(call, query, executor);
  const missing = leftOut.map(({ context, tenants }) => {
    const below = rows.filter((row) => tenants.has(idOf(row.tenant)));
    return below.length > 0 ? orIfFails(meetingTheRest(executor, type, context, below), []) : [];
  });
  for (const [at, concerned] of (await Promise.all(missing)).entries()) {
    if (concerned.length === 0) continue;
    const { id, name } = (leftOut[at] as LeftOut).context;
    call.warn(
      `config_context: For ${rowNames(type, concerned)}, NetBox leaves out the context ${JSON.stringify(name)}, which is assigned to a parent of the tenant's group. Read extras.configcontext ${id} for its data, or assign it to the tenant's own group.`,
    );
  }
}

async function findLeftOut(executor: Executor, { type }: Query): Promise<LeftOut[]> {
  const asker = { executor, type };
  const fields = ['name', 'tenant_groups', 'tenants', 'cluster_types', 'tags', ...Object.keys(ASSIGNMENTS)];
  const contexts = await readSide(
    asker,
    'extras.configcontext',
    { tenant_group_id__n: 'null', is_active: true },
    fields,
  );
  const ancestor_id = [...new Set(contexts.flatMap((context) => idsOf(context.tenant_groups)))];
  const groups = await readSide(asker, 'tenancy.tenantgroup', { ancestor_id }, ['parent']);
  const tenants = await readSide(asker, 'tenancy.tenant', { group_id: groups.map(idOf) }, ['group']);
  const parents = new Map(groups.map((group) => [idOf(group), idOf(group.parent)]));

  return contexts.flatMap((context) => {
    const [assigned, only] = [idsOf(context.tenant_groups), idsOf(context.tenants)];
    const reaches = (group: number | null): boolean =>
      group !== null && (assigned.includes(group) || reaches(parents.get(group) ?? null));
    const below = tenants
      .filter(({ group }) => !assigned.includes(idOf(group)) && reaches(idOf(group)))
      .map(idOf)
      .filter((id) => only.length === 0 || only.includes(id));
    return below.length > 0 ? { context, tenants: new Set(below) } : [];
  });
}

/** The rows that meet the context's other assignments, as NetBox's filters judge them. */
export async function meetingTheRest(executor: Executor, type: TypeModel, context: Row, rows: Row[]): Promise<Row[]> {
  const { model, label } = type;
  const lists = Object.entries(ASSIGNMENTS).map(([field, key]): [string, unknown[]] => [key, idsOf(context[field])]);
  const assigned = lists.filter(([, ids]) => ids.length > 0);
  // A virtual machine has no location and no device type.
  if (assigned.some(([key]) => !type.filters.has(key))) return [];
  const conditions = assigned.map(([key, ids]): Where[] => [{ [key]: ids }]);
  const type_id = idsOf(context.cluster_types);
  if (type_id.length > 0)
    conditions.push([{ cluster_id: await executor.ids(sideQuery(model, 'virtualization.cluster', { type_id }, [])) }]);
  // One of a context's tags is enough, whereas the filter wants all that it is given.
  const tags = (context.tags ?? []) as string[];
  if (tags.length > 0) conditions.push(tags.map((tag) => ({ tag })));
  if (conditions.length === 0) return rows;

  const where = (each: Where): Query => sideQuery(model, label, each, []);
  const joins = conditions.map((branches) => ({ is: 'or', branches: branches.map(where) }) as const);
  const ids = new Set(await executor.ids(changed(where({ id: rows.map(idOf) }), { joins })));
  return rows.filter((row) => ids.has(row.id as number));
}

export function idsOf(nested: unknown): (number | null)[] {
  return Array.isArray(nested) ? nested.map(idOf) : [];
}
