import { filterOf, type Link } from '@netbox-ts/catalog';
import { type Id, idOf, type Row } from '../base/records.js';
import { areFewRequests, areLinksCheaper, isFarSideLarge, isNearSideNarrow } from '../plan/costs.js';
import type { Matches } from '../plan/parts.js';
import { nonesAfterRows, type Plan, planOf, type Step, soleNegation, without } from '../plan/select.js';
import { bytesOf, sum } from '../plan/split.js';
import { bare, both, changed, type Query, queryOf, type Related, withIds } from '../query/query.js';
import { linkFields, visibleLinksOf } from '../query/relations.js';
import type { Executor } from './backend.js';
import { linkedIn, linkQuery } from './links.js';
import { withNeededFields } from './needs.js';
import { amongExisting, countWithout, stillThere, undisturbed } from './writes.js';

/** Works out a query's joins by running their plan, one round after the other. */
export function select(executor: Executor, query: Query): Promise<Matches> {
  const plan = planOf(query, executor.ground(query).room);
  return plan.judgesEarly ? amongExisting(executor, query, () => run(executor, plan)) : run(executor, plan);
}

/** The same, run again if a write fell among the steps. */
export function selectUndisturbed(executor: Executor, query: Query): Promise<Matches> {
  return undisturbed(executor, query, () => select(executor, query));
}

/** The count of a query that has only a negated join, as a difference of two. Nothing for any other query. */
export async function countByNegation(executor: Executor, query: Query): Promise<number | undefined> {
  const excluded = soleNegation(query);
  return excluded && countWithout(executor, changed(query, { joins: [] }), excluded);
}

async function run(executor: Executor, plan: Plan): Promise<Matches> {
  if (plan.is === 'read') return plan.matches;
  if (plan.is === 'union') {
    const each = plan.branches.map(async (branch) => {
      const matches = await select(executor, both(plan.base, branch));
      return matches.keeps ? [withIds(plan.base, await executor.idsIn(matches))] : matches.queries;
    });
    return { queries: (await Promise.all(each)).flat() };
  }
  const { near, steps, rest } = plan;
  const { room } = executor.ground(rest);
  if (plan.is === 'leaveOut') {
    const unwanted = await Promise.all(steps.map((step) => idsBy(executor, near, step)));
    return without(await run(executor, planOf(rest, room)), new Set(unwanted.flat()), room);
  }
  const found = steps.map(async (step) =>
    step.by === 'filter' ? byOwnFilter(executor, near, step.join) : withIds(near, await idsBy(executor, near, step)),
  );
  const narrowed = (await Promise.all(found)).reduce((all, each) => both(all, each), rest);
  return run(executor, planOf(narrowed, room));
}

/** A to-one join as plain terms: the server's filter with the far ids, or the near ids where those are cheaper to find. */
async function byOwnFilter(executor: Executor, near: Query, { link, far }: Related): Promise<Query> {
  const { model } = near.type;
  const ids = await executor.ids(far);
  const naming = await linkQuery(executor, model, link, ids);
  const filtered = changed(naming, {
    terms: naming.terms.map((term) => (term.foundIn ? { ...term, foundBy: far } : term)),
  });
  const requests = sum(filtered.terms.map(bytesOf)) / executor.ground(near).room;
  if (areFewRequests(requests) || filterOf(model, link)?.finds !== 'exact') return filtered;
  const linked = both(near, await linkQuery(executor, model, link));
  const isCheaper = areLinksCheaper(await executor.count(linked), requests);
  return isCheaper ? withIds(near, await holdersOf(executor, linked, link, ids)) : filtered;
}

/** The ids of the rows that a step keeps. They may include rows outside `near`. */
async function idsBy(executor: Executor, near: Query, step: Step): Promise<Id[]> {
  if (step.by === 'ids') return executor.ids(step.query);
  const { link, far } = step.join;
  const { model } = near.type;
  if (step.by === 'anyLink') return linkedAtAll(executor, near, step.join);
  if (step.by === 'holders') {
    const isNarrow = near.terms.length > 0 && filterOf(model, link) && (await paysToNarrow(executor, near, far));
    return namedBy(executor, far, link, isNarrow ? await executor.ids(near) : undefined);
  }
  const ids = await executor.ids(far);
  const holders = both(near, await linkQuery(executor, model, link, ids));
  return link.rule ? executor.ids(holders) : holdersOf(executor, holders, link, ids);
}

async function linkedAtAll(executor: Executor, near: Query, { relation, link, far }: Related): Promise<Id[]> {
  const linked = both(near, await linkQuery(executor, near.type.model, link));
  const [rows] = await Promise.all([
    linksOf(executor, bare(linked, ['id', ...linkFields(link), ...(link.outlivesTarget ? [relation.name] : [])]), link),
    // A type that the token may not view fails the call, as it does under any other condition.
    executor.count(far),
  ]);
  const named = await linkedIn(executor, near.type.model, link, rows);
  return rows.filter((row) => named(row).length > 0 && row[relation.name] !== null).map(idOf);
}

/** Every row of a query whose plan is {@link nonesAfterRows}, or nothing if that would not pay. */
export async function rowsWithNone(executor: Executor, query: Query, pageSize?: number): Promise<Row[] | undefined> {
  const joins = nonesAfterRows(query);
  if (!joins) return undefined;
  const near = changed(query, { joins: [] });
  if ((await Promise.all(joins.map(({ far }) => paysToNarrow(executor, near, far)))).includes(false)) return undefined;
  const rows = await executor.all(near, { pageSize });
  const ids = rows.map(idOf);
  const unwanted = new Set((await Promise.all(joins.map(({ far, link }) => namedBy(executor, far, link, ids)))).flat());
  // A row that was deleted before its far rows were read would seem to have none.
  const existing = await stillThere(executor, near, ids);
  return rows.filter((row) => existing.has(idOf(row)) && !unwanted.has(idOf(row)));
}

/** The ids that the rows of `far` name through the link. With `among`, only rows that may name one of those are read. */
async function namedBy(executor: Executor, far: Query, link: Link, among: readonly Id[] | undefined): Promise<Id[]> {
  const holders = both(far, await linkQuery(executor, far.type.model, link, among));
  const rows = await executor.step(visibleLinksOf(holders, linkFields(link)));
  return [...new Set(rows.flatMap(await linkedIn(executor, far.type.model, link, rows)))];
}

async function holdersOf(executor: Executor, among: Query, link: Link, ids: readonly Id[]): Promise<Id[]> {
  const wanted = new Set(ids);
  const rows = await linksOf(executor, visibleLinksOf(among, ['id', ...linkFields(link)]), link);
  const named = await linkedIn(executor, among.type.model, link, rows);
  return rows.filter((row) => named(row).some((id) => wanted.has(id))).map(idOf);
}

/** The rows of a query for their links. The far ends that the server has stored can be out of date, so those are corrected. */
async function linksOf(executor: Executor, query: Query, link: Link): Promise<Row[]> {
  if (!link.isFarEnd) return executor.step(query);
  const nested = changed(query, { idsOnly: false });
  const rows = await executor.step(withNeededFields(nested, executor.backend));
  await executor.backend.verification?.amend(executor, nested, rows);
  return rows;
}

/** Whether to read only the far rows of the near ones. */
async function paysToNarrow(executor: Executor, near: Query, far: Query): Promise<boolean> {
  // Counting a join costs as much as reading it, so only the far side's own terms are counted.
  if (!isFarSideLarge(await executor.count(changed(far, { joins: [] })))) return false;
  const [some, all] = await Promise.all([executor.count(near), executor.count(queryOf(near.type))]);
  return isNearSideNarrow(some, all);
}
