import { filterOf, type Link, type TypeModel } from '@netbox-ts/catalog';
import { idOf, type Row } from '../base/records.js';
import { typesToWatch } from '../plan/moments.js';
import { bytesOf, sum } from '../plan/split.js';
import { bare, both, changed, type Query, queryOf, type Related, withIds } from '../query/query.js';
import { linkedIds, linkFields } from '../query/relations.js';
import type { Executor } from './executor.js';
import { FEW_REQUESTS, linkQuery, pagesOf, takesList } from './links.js';
import { stillThere } from './writes.js';

/** Reading the near side first can pay off only where the far side has more rows than this. */
const CHEAP_FAR_ROWS = 1000;

/** A condition on a to-one relation means what NetBox's own id filter means, descendants and all. */
export function takesOwnFilter(type: TypeModel, { relation, link, reach = 'descendants' }: Related): boolean {
  if (reach !== 'descendants') return false;
  const filter = filterOf(type.model, link);
  return !relation.toMany && filter !== undefined && filter.finds !== 'wider' && takesList(type, filter.key);
}

/** A to-one join as plain terms: NetBox's filter with the far ids, or the near ids where those are cheaper to find. */
export async function byOwnFilter(executor: Executor, near: Query, { link, far }: Related): Promise<Query> {
  const { model } = near.type;
  const ids = await executor.ids(far);
  const filtered = await linkQuery(executor, model, link, ids);
  const requests = sum(filtered.terms.map(bytesOf)) / executor.room(near);
  if (requests <= FEW_REQUESTS || filterOf(model, link)?.finds !== 'exact') return filtered;
  const linked = both(near, await linkQuery(executor, model, link));
  // Their ids must be sent back afterwards, in about three requests for each page of them.
  const isCheaper = (await pagesOf(executor, linked)) * 4 <= Math.ceil(requests);
  return isCheaper ? withIds(near, await holdersOf(executor, linked, link, ids)) : filtered;
}

/** The ids of the rows that a join keeps, going by the values of the link's field. They may include rows outside `near`. */
export async function nearIds(executor: Executor, near: Query, join: Related): Promise<number[]> {
  const { relation, link, far } = join;
  const { model } = near.type;
  if (join.reach === 'any') return linkedAtAll(executor, near, join);
  if (relation.direction === 'forward') {
    const ids = await executor.ids(far);
    return holdersOf(executor, both(near, await linkQuery(executor, model, link, ids)), link, ids);
  }
  const isNarrow = near.terms.length > 0 && filterOf(model, link) && (await paysToNarrow(executor, near, far));
  return namedBy(executor, far, link, isNarrow ? await executor.ids(near) : undefined);
}

async function linkedAtAll(executor: Executor, near: Query, { relation, link, far }: Related): Promise<number[]> {
  // The changelog keeps the id of an object that has been deleted. Only its nested object is null.
  const nested = link.holder === 'core.objectchange' && link.typeField ? [relation.name] : [];
  const linked = both(near, await linkQuery(executor, near.type.model, link));
  const [rows] = await Promise.all([
    executor.step(bare(linked, ['id', ...linkFields(link), ...nested])),
    // A type that the token may not view fails the call, as it does under any other condition.
    executor.count(far),
  ]);
  return rows.filter((row) => linkedIds(row, link).length > 0 && row[relation.name] !== null).map(idOf);
}

/** The join of a query that is only `some` on a relation to many rows, as the inside of a `none` is. */
export function soleSome({ terms, joins: [join, more] }: Query): Related | undefined {
  return terms.length === 0 && !more && join?.is === 'related' && join.relation.toMany ? join : undefined;
}

/**
 * Every row of a narrow query whose only joins are `none`, or nothing if it is not such. Its rows are read first, so
 * that they need not be read once for their ids and again for their fields.
 */
export async function rowsWithNone(executor: Executor, query: Query): Promise<Row[] | undefined> {
  if (query.joins.length === 0 || query.terms.length === 0 || typesToWatch(query).length > 0) return undefined;
  const near = changed(query, { joins: [] });
  const joins = query.joins.map((join) => (join.is === 'not' ? soleSome(join.query) : undefined));
  const isFollowed = (join: Related | undefined): join is Related =>
    join?.relation.direction === 'backward' && filterOf(query.type.model, join.link) !== undefined;
  if (!joins.every(isFollowed)) return undefined;
  if ((await Promise.all(joins.map(({ far }) => paysToNarrow(executor, near, far)))).includes(false)) return undefined;
  const rows = await executor.all(near);
  const named = await Promise.all(joins.map(({ far, link }) => namedBy(executor, far, link, rows.map(idOf))));
  const unwanted = new Set(named.flat());
  // A row that was deleted before its far rows were read would seem to have none.
  const existing = await stillThere(executor, near, rows.map(idOf));
  return rows.filter((row) => existing.has(idOf(row)) && !unwanted.has(idOf(row)));
}

/** The ids that the rows of `far` name through the link. With `among`, only rows that may name one of those are read. */
async function namedBy(
  executor: Executor,
  far: Query,
  link: Link,
  among: readonly number[] | undefined,
): Promise<number[]> {
  const holders = both(far, await linkQuery(executor, far.type.model, link, among));
  const rows = await executor.step(bare(holders, linkFields(link)));
  return [...new Set(rows.flatMap((row) => linkedIds(row, link)))];
}

async function holdersOf(executor: Executor, among: Query, link: Link, ids: readonly number[]): Promise<number[]> {
  const wanted = new Set(ids);
  const rows = await executor.step(bare(among, ['id', ...linkFields(link)]));
  return rows.filter((row) => linkedIds(row, link).some((id) => wanted.has(id))).map(idOf);
}

/** Whether to read only the far rows of the near ones: the far side is large, and the near one a small share of its type. */
async function paysToNarrow(executor: Executor, near: Query, far: Query): Promise<boolean> {
  // Counting a join costs as much as reading it, so only the far side's own terms are counted.
  if ((await executor.count(changed(far, { joins: [] }))) <= CHEAP_FAR_ROWS) return false;
  const [some, all] = await Promise.all([executor.count(near), executor.count(queryOf(near.type))]);
  return some * 2 < all;
}
