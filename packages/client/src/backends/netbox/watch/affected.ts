import { filterOf, type Link, type Model, type TypeModel } from '@netbox-ts/catalog';
import type { Row } from '../../../base/records.js';
import { linkQuery } from '../../../engine/links.js';
import { bare, queryOf, withIds } from '../../../query/query.js';
import { linkedIds, linkFields } from '../../../query/relations.js';
import { holdsState } from '../../common/change-diff.js';
import { linkRule } from '../../common/rare-faults.js';
import type { Executor } from '../session.js';
import type { Dependency, Hop } from './dependencies.js';

/** A row that was written. A write that the log missed has no states. */
export interface Write {
  readonly label: string;
  readonly id: number;
  readonly action: unknown;
  readonly states?: readonly unknown[];
}

/** The ids of some rows, or nothing where it may be any row. */
type Found = readonly number[] | undefined;

/**
 * The rows of a query that these writes may have changed, added or removed. It goes back along each dependency's way as
 * the links are now. A link that has changed is a write of its own, to a row nearer the start.
 */
export async function affectedRows(
  executor: Executor,
  model: Model,
  dependencies: readonly Dependency[],
  writes: readonly Write[],
  most: number,
): Promise<Found> {
  async function back(way: readonly Hop[], ids: Found): Promise<Found> {
    const hop = way.at(-1);
    if (!ids || ids.length > most) return undefined;
    if (!hop || ids.length === 0) return ids;
    const { link, direction } = hop;
    if (direction === 'backward') {
      const holders = withIds(queryOf(model.type(link.holder) as TypeModel), ids);
      const rows = await executor.all(bare(holders, linkFields(link)));
      return back(
        way.slice(0, -1),
        rows.flatMap((row) => linkedIds(row, link) as number[]),
      );
    }
    if (!filterOf(model, link) || linkRule(model, link)) return undefined;
    const naming = await linkQuery(executor, model, link, ids);
    return (await executor.count(naming)) > most ? undefined : back(way.slice(0, -1), await executor.ids(naming));
  }

  const hit = dependencies.filter(({ label }) => writes.some((write) => write.label === label));
  if (hit.some(({ way }) => !way)) return undefined;
  const distinct = new Map(hit.map((each) => [JSON.stringify(each), each]));
  const found = await Promise.all(
    [...distinct.values()].map(({ label, way = [] }) => {
      const own = writes.filter((write) => write.label === label);
      const hop = way.at(-1);
      if (!hop) return own.map(({ id }) => id);
      return hop.direction === 'backward'
        ? back(way.slice(0, -1), namedBy(own, hop.link))
        : back(way, stillNamed(model, own, hop.link));
    }),
  );
  const ids = found.includes(undefined) ? undefined : [...new Set(found.flat() as number[])];
  return ids && ids.length <= most ? ids : undefined;
}

/** The rows that the written ones named before or name now. */
function namedBy(writes: readonly Write[], { field, isList }: Link): Found {
  const states = writes.flatMap(({ action, states: [before, after] = [] }) => [
    ...(action === 'create' ? [] : [before]),
    ...(action === 'delete' ? [] : [after]),
  ]);
  if (isList || !states.every((state) => holdsState(state) && field in state)) return undefined;
  return [...new Set((states as Row[]).flatMap((state) => (state[field] as number | null) ?? []))];
}

/** A deletion either deletes the rows that name it, which is logged, or empties their links, which may not be. */
function stillNamed(model: Model, writes: readonly Write[], { holder, field, isList, typeField }: Link): Found {
  const mayEmpty = isList || typeField || model.type(holder)?.fields.get(field)?.nullable;
  if (mayEmpty && writes.some(({ action }) => action === 'delete')) return undefined;
  return [...new Set(writes.filter(({ action }) => action === 'update').map(({ id }) => id))];
}
