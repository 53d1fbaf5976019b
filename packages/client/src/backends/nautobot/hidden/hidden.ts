import { farLabel, filterOf } from '@netbox-ts/catalog';
import { NetBoxError } from '../../../base/netbox-error.js';
import { idOf, type Row } from '../../../base/records.js';
import type { Executor } from '../../../engine/backend.js';
import { withReach } from '../../../plan/meaning.js';
import { soleSome } from '../../../plan/select.js';
import {
  bare,
  both,
  changed,
  type Include,
  isEmpty,
  type Join,
  type Query,
  queryOf,
  type Related,
  withIds,
} from '../../../query/query.js';
import { type Way, withHiddenRows } from './find.js';
import { presenceTerm } from './witnesses.js';

/* A row that the token may not view must not read as none. A read without `none` or an included list costs nothing here. */

/**
 * What to put in place of a condition on a list that stands under a negation, or with `isNone`, in place of that
 * condition and its own negation together. `near` has the rows that it matters for.
 */
type Replace = (join: Related, near: Query, isNone: boolean) => Promise<Join | undefined>;

/**
 * The query with each `none` of any row put to Nautobot's own filter, which sees hidden rows too. It fails as `forbidden`
 * where hidden rows could change the answer of another `none`.
 */
export async function confirmNones(executor: Executor, query: Query): Promise<Query> {
  const exact = await replaced(query, async (join, { type }, isNone) => {
    const term = isEmpty(join.far) ? presenceTerm(type, join.relation, !isNone) : undefined;
    if (!term) return undefined;
    // A type that the token may not view fails the call, as it does under any other condition.
    await executor.count(join.far);
    return { is: 'and', query: queryOf(type, { terms: [term] }) };
  });
  await refuseIfInDoubt(executor.aside(), exact);
  const include = query.include.map(async ({ relation, targets }) => {
    const each = targets.map(async ({ link, query: far }) => ({ link, query: await confirmNones(executor, far) }));
    return { relation, targets: await Promise.all(each) };
  });
  return include.length > 0 ? changed(exact, { include: await Promise.all(include) }) : exact;
}

/** Answers the query as if no hidden row met a condition, and as if every one did. */
async function refuseIfInDoubt(executor: Executor, query: Query): Promise<void> {
  const doubtful: Way[] = [];
  const ifMet = await replaced(query, async (join, near, isNone) => {
    // The near row names its far rows, hidden or not.
    if (join.relation.direction === 'forward' && isEmpty(join.far)) return undefined;
    const ids = await withHiddenRows(executor, near, join);
    if (ids.length === 0) return undefined;
    doubtful.push(join);
    const { type } = near;
    const met: Join = { is: 'or', branches: [queryOf(type, { joins: [join] }), withIds(queryOf(type), ids)] };
    return isNone ? negated(met, near) : met;
  });
  const [way] = doubtful;
  if (!way) return;
  const answers = [query, ifMet].map(async (each) => (await executor.ids(withReach(bare(each)))).sort().join());
  if (new Set(await Promise.all(answers)).size === 1) return;
  const label = farLabel(way.relation, way.link);
  const reason = `Some rows have ${way.relation.name} that the token may not view, and those may meet the condition.`;
  const fix = `Keep to other rows with a filter, or use a token whose permission to view ${label} has no constraints.`;
  throw new NetBoxError('forbidden', 'A related row could not be read.', {
    issues: [{ key: way.relation.name, reason, fix }],
  });
}

/** `around` has the terms that enclose the query, or is null where those do not bound the rows that matter. */
async function replaced(
  query: Query,
  replace: Replace,
  isNegated = false,
  around: Query | null = queryOf(query.type),
): Promise<Query> {
  if (query.joins.length === 0) return query;
  const { type, terms } = query;
  const near = around && terms.length > 0 ? both(queryOf(type, { terms }), around) : around;
  const joins = query.joins.map(async (join): Promise<Join> => {
    if (join.is === 'where') return join;
    if (join.is === 'or') {
      const branches = join.branches.map((branch) => replaced(branch, replace, isNegated, near));
      return { is: 'or', branches: await Promise.all(branches) };
    }
    const some = join.is === 'not' ? soleSome(join.query) : undefined;
    if (some) {
      const inner = { ...some, far: await replaced(some.far, replace, true) };
      return (await replace(inner, near ?? queryOf(type), true)) ?? negated(inner, query);
    }
    if (join.is !== 'related')
      return { is: join.is, query: await replaced(join.query, replace, isNegated || join.is === 'not', near) };
    // In a tree, one part of a condition may be met by a row and another by its ancestor.
    const isTree = !join.relation.toMany && filterOf(type.model, join.link)?.finds === 'tree';
    const far = await replaced(join.far, replace, isNegated, isTree ? null : queryOf(join.far.type));
    const own = { ...join, far };
    return (isNegated && join.relation.toMany && (await replace(own, near ?? queryOf(type), false))) || own;
  });
  return changed(query, { joins: await Promise.all(joins) });
}

function negated(join: Join, { type }: Query): Join {
  return { is: 'not', query: queryOf(type, { joins: [join] }) };
}

/** Fails as `forbidden` where an included list that has no filter is known to lack a hidden row. */
export async function confirmLists(
  executor: Executor,
  { type }: Query,
  { relation, targets: [target] }: Include,
  rows: readonly Row[],
  lists: readonly (readonly Row[])[],
): Promise<void> {
  if (!target || !isEmpty(target.query)) return;
  const seen = new Map(rows.map((row, at) => [idOf(row), lists[at]?.length ?? 0]));
  const [id] = await withHiddenRows(executor.aside(), queryOf(type), { relation, link: target.link }, seen);
  if (id === undefined) return;
  const reason = `${type.label} ${id} has ${relation.name} that the token may not view. A list without them would seem whole.`;
  const fix = 'Give the include a filter, to list the visible ones that meet it.';
  throw new NetBoxError('forbidden', 'A related row could not be read.', {
    issues: [{ key: `include.${relation.name}`, reason, fix }],
  });
}
