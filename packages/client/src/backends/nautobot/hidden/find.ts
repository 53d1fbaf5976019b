import type { Link, Relation, TypeModel } from '@netbox-ts/catalog';
import { orIfForbidden } from '../../../base/forbidden.js';
import { type Id, idOf, type Row } from '../../../base/records.js';
import type { Executor } from '../../../engine/backend.js';
import { linkQuery } from '../../../engine/links.js';
import { bare, both, changed, isEmpty, type Query, queryOf, rawTerm, withIds } from '../../../query/query.js';
import { linkedIds, linkFields, visibleLinksOf } from '../../../query/relations.js';
import { LARGEST_PAGE } from '../rest/rows.js';
import { counterOf, presenceTerm } from './witnesses.js';

/** One link of a relation to many rows. */
export interface Way {
  readonly relation: Relation;
  readonly link: Link;
}

/** A write between two reads looks like a hidden row, so a finding must last through this many more looks. */
const FURTHER_LOOKS = 2;

/**
 * The rows of `near` that are known to have a far row which the token may not view. `seen` has the number of visible far
 * rows of each, where those have been read.
 *
 * Only REST sends counts and whole lists, and it is slow. So beyond one page of rows, this finds just those whose far
 * rows are all hidden.
 */
export async function withHiddenRows(
  executor: Executor,
  near: Query,
  way: Way,
  seen?: ReadonlyMap<Id, number>,
): Promise<Id[]> {
  const look = way.relation.direction === 'forward' ? namingHidden : namedByHidden;
  let ids = await (seen ? shortOf(executor, near.type, way, seen) : look(executor, near, way));
  for (let again = 0; again < FURTHER_LOOKS && ids.length > 0; again++)
    ids = await look(executor, withIds(near, ids), way);
  return ids;
}

function havingAny(near: Query, { relation }: Way): Query | undefined {
  const term = presenceTerm(near.type, relation, true);
  return term && both(near, queryOf(near.type, { terms: [term] }));
}

async function namedByHidden(executor: Executor, near: Query, way: Way): Promise<Id[]> {
  const { type } = near;
  const linked = havingAny(near, way);
  if (!linked && !counterOf(type, way.relation)) return [];
  const ids = await executor.ids(linked ?? near);
  const holders = await linkQuery(executor, type.model, way.link, isEmpty(near) && ids.length > 0 ? undefined : ids);
  const seen = new Map(ids.map((id) => [id, 0]));
  for (const row of await executor.step(visibleLinksOf(holders, linkFields(way.link)))) {
    for (const id of linkedIds(row, way.link)) if (seen.has(id)) seen.set(id, (seen.get(id) as number) + 1);
  }
  return shortOf(executor, type, way, seen);
}

/** The rows that have more far rows than were seen. */
async function shortOf(executor: Executor, type: TypeModel, way: Way, seen: ReadonlyMap<Id, number>): Promise<Id[]> {
  const all = [...seen.keys()];
  const withNone = withIds(
    queryOf(type),
    all.filter((id) => seen.get(id) === 0),
  );
  const [linked, counter] = [havingAny(withNone, way), counterOf(type, way.relation)];
  const areFew = all.length <= LARGEST_PAGE;
  if (!counter || (linked && !areFew)) return linked ? executor.ids(linked) : [];
  const rows = await executor.step(bare(areFew ? withIds(withNone, all) : withNone, ['id', counter]));
  return rows.filter((row) => Number(row[counter]) > (seen.get(idOf(row)) as number)).map(idOf);
}

async function namingHidden(executor: Executor, near: Query, way: Way): Promise<Id[]> {
  const { link } = way;
  const { model } = near.type;
  const hiddenAmong = async (ids: readonly Id[]): Promise<Set<Id>> => {
    const visible = new Set(await executor.ids(withIds(queryOf(model.type(link.target) as TypeModel), new Set(ids))));
    return new Set(ids.filter((id) => !visible.has(id)));
  };
  const associated = await orIfForbidden(associatedIds(executor, near.type, link), undefined);
  if (associated)
    return executor.ids(both(near, await linkQuery(executor, model, link, [...(await hiddenAmong(associated))])));

  const linked = havingAny(near, way);
  const fields = ['id', link.field];
  const areMany = linked && (await executor.count(linked)) > LARGEST_PAGE;
  const rows = await executor.step(areMany ? visibleLinksOf(linked, fields) : bare(linked ?? near, fields));
  const named = (row: Row): Id[] => linkedIds(row, link);
  const hidden = await hiddenAmong(rows.flatMap(named));
  return rows.filter((row) => (linked && named(row).length === 0) || named(row).some((id) => hidden.has(id))).map(idOf);
}

/** Every id on the far side of a relationship. Its associations are far cheaper to read than the rows that they join. */
async function associatedIds(executor: Executor, { model }: TypeModel, { rule }: Link): Promise<Id[] | undefined> {
  const [, key, side] = /^cr_(\w+)__(\w+)$/.exec(rule?.key ?? '') ?? [];
  const type = model.type('extras.relationshipassociation');
  if (!key || !type) return undefined;
  const fields = side === 'peer' ? ['source_id', 'destination_id'] : [`${side}_id`];
  const rows = await executor.step(changed(bare(queryOf(type), fields), { terms: [rawTerm('relationship', [key])] }));
  return rows.flatMap((row) => fields.map((field) => row[field] as Id));
}
