import { NetBoxError } from '../../../base/netbox-error.js';
import { isRecord, type Row } from '../../../base/records.js';
import { bare, changed, type Query } from '../../../query/query.js';
import { rowId } from '../ids.js';
import type { Executor } from '../session.js';
import { type Asker, idOf, readSide, sideQuery } from '../side-query.js';
import { contextParents } from './context-parents.js';
import { searchForRare } from './rare.js';
import { ASSIGNMENTS, idsOf, meetingTheRest } from './tenant-contexts.js';
import { rowNames } from './warnings.js';

/* Earlier releases do not hand a config context down from a parent location or platform. Later ones do, and so do we. */

const CONTEXTS = 'extras.configcontext';

/** `children` finds those that lie directly below one which has a context. */
function tree(name: string) {
  const children = searchForRare(async (executor, { type: { model } }) => {
    const assigned = sideQuery(model, CONTEXTS, { [`${name}_id__n`]: 'null', is_active: true }, []);
    const parent_id = (await executor.step(bare(assigned, [`${name}s`]))).flatMap((context) =>
      idsOf(context[`${name}s`]),
    );
    return executor.ids(sideQuery(model, `dcim.${name}`, { parent_id: [...new Set(parent_id)] }, []));
  });
  return { name, children };
}

const TREES = [tree('location'), tree('platform')];

export async function amendContexts(
  call: Executor,
  query: Query,
  rows: readonly Row[],
  executor: Executor,
): Promise<void> {
  const { type } = query;
  const asker = { executor, type };
  const names = contextParents(query);
  const trees = TREES.filter(({ name }) => names.includes(name));
  const found = trees.map(async ({ name, children }) => {
    const id = rows.filter((row) => row[name]).map(rowId);
    if (id.length === 0) return [];
    const where = { id, [`${name}_id`]: await children(call, query, executor) };
    return readSide(asker, type.label, where, ['id', 'tenant', 'local_context_data', ...names]);
  });
  const below = [...new Map((await Promise.all(found)).flat().map((row) => [row.id, row])).values()];
  if (below.length === 0) return;

  const fields = ['data', 'tenant_groups', 'tenants', 'cluster_types', 'tags', ...Object.keys(ASSIGNMENTS)];
  const all = sideQuery(type.model, CONTEXTS, { is_active: true }, fields);
  const contexts = await executor.all(changed(all, { ordering: ['weight', 'name'] }));
  const reached = await Promise.all(contexts.map(async (context) => new Set(await reachedBy(asker, context, below))));
  const byId = new Map(rows.map((row) => [row.id, row]));
  for (const row of below) {
    const applying = contexts.filter((_context, at) => reached[at]?.has(row));
    const isOwn = (context: Row): boolean =>
      names.every(
        (name) => idsOf(context[`${name}s`]).length === 0 || idsOf(context[`${name}s`]).includes(idOf(row[name])),
      );
    if (applying.every(isOwn)) continue;
    const render = (some: readonly Row[]): Row =>
      [...some.map(({ data }) => data), row.local_context_data].reduce<Row>(merged, {});
    const shown = byId.get(row.id) as Row;
    // If the other contexts do not give what NetBox sent, the token cannot see them all.
    if (!isSame(render(applying.filter(isOwn)), shown.config_context)) throw cannotMerge(query, row);
    shown.config_context = structuredClone(render(applying));
  }
}

/** A context of a tenant group reaches only that group's own tenants. */
async function reachedBy(asker: Asker, context: Row, rows: readonly Row[]): Promise<Row[]> {
  const [tenants, group_id] = [idsOf(context.tenants), idsOf(context.tenant_groups)];
  const members = await readSide(asker, 'tenancy.tenant', { group_id }, ['id', 'group']);
  const direct = members.filter(({ group }) => group_id.includes(idOf(group))).map(idOf);
  const left = rows.filter(
    ({ tenant }) =>
      (tenants.length === 0 || tenants.includes(idOf(tenant))) &&
      (group_id.length === 0 || direct.includes(idOf(tenant))),
  );
  return left.length > 0 ? meetingTheRest(asker.executor, asker.type, context, left) : [];
}

/** Objects are merged key by key, but an empty one takes the place of what was there. */
function merged(earlier: Row, later: unknown): Row {
  const entries = Object.entries(later ?? {}).map(([key, value]) => {
    const before = Object.hasOwn(earlier, key) ? earlier[key] : undefined;
    return [key, isObject(before) && isObject(value) && Object.keys(value).length > 0 ? merged(before, value) : value];
  });
  return { ...earlier, ...Object.fromEntries(entries) };
}

function isObject(value: unknown): value is Row {
  return isRecord(value) && !Array.isArray(value);
}

function isSame(one: unknown, other: unknown): boolean {
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return one === other;
  const entries = Object.entries(one);
  return (
    entries.length === Object.keys(other).length && entries.every(([key, value]) => isSame(value, (other as Row)[key]))
  );
}

function cannotMerge({ type }: Query, row: Row): NetBoxError {
  const reason = `For ${rowNames(type, [row])}, NetBox leaves out a context of a parent location or platform, and the contexts that the token may view do not give the rest.`;
  return new NetBoxError('forbidden', `This read of ${type.label} could not be corrected.`, {
    issues: [
      { key: 'config_context', reason, fix: 'Use a token that may view every config context, or leave the field out.' },
    ],
  });
}
