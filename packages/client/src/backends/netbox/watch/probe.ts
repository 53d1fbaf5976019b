import type { TypeModel } from '@netbox-ts/catalog';
import { orIfForbidden } from '../../../base/forbidden.js';
import { changed, type Query } from '../../../query/query.js';
import { rowId } from '../ids.js';
import type { Executor } from '../session.js';
import { sideQuery } from '../side-query.js';
import type { Write } from './affected.js';

/** What one request shows of a whole type. It changes with any row that is saved, added or deleted, logged or not. */
export interface Probe {
  readonly count: number;
  readonly latest: string;
  /** The names of its custom fields, where the read has those. */
  readonly custom: readonly string[];
  /** How many rows were saved shortly before the latest. */
  readonly recent?: number;
  /** Some rows have no time. They sort first, so they are left out, which makes the request slower. */
  readonly skipsUndated?: true;
}

const EVER = '1970-01-01T00:00:00Z';

/** A transaction that commits late has older times than the latest. It is noticed if it took no longer than this. */
const LOOK_BACK = 10 * 60_000;

export interface Detail {
  readonly withCustomFields: boolean;
  /** Takes a second request, for the late transactions that leave no entry. */
  readonly looksBack?: boolean;
  readonly skipsUndated?: true | undefined;
}

/** Null for a type that the token may not view. */
export async function probe(executor: Executor, type: TypeModel, detail: Detail): Promise<Probe | null> {
  const { withCustomFields, looksBack, skipsUndated } = detail;
  const fields = ['last_updated', ...(withCustomFields ? ['custom_fields'] : [])];
  const query = skipsUndated ? updatedAfter(type, EVER, fields) : sideQuery(type.model, type.label, {}, fields);
  const page = await orIfForbidden(executor.page(changed(query, { ordering: ['-last_updated'] }), { limit: 1 }), null);
  if (!page) return null;
  const [row] = page.rows;
  if (row?.last_updated === null && !skipsUndated) return probe(executor, type, { ...detail, skipsUndated: true });
  const latest = String(row?.last_updated ?? EVER);
  const recent = looksBack && { recent: await executor.count(updatedAfter(type, shortlyBefore(latest), ['id'])) };
  const custom = Object.keys(row?.custom_fields ?? {});
  return { count: page.count, latest, custom, ...recent, ...(skipsUndated && { skipsUndated }) };
}

function shortlyBefore(time: string): string {
  return new Date(Date.parse(time) - LOOK_BACK).toISOString();
}

/** The ids of the rows that were saved between two probes. Nothing if there are more than `most`. */
export async function savedBetween(
  executor: Executor,
  type: TypeModel,
  [before, now]: readonly [Probe, Probe],
  most: number,
): Promise<number[] | undefined> {
  if (before.latest === now.latest && before.recent === now.recent) return [];
  const query = updatedAfter(type, now.recent === undefined ? before.latest : shortlyBefore(before.latest), ['id']);
  const { count, rows } = await executor.page(query, { limit: 100 });
  if (count > most) return undefined;
  return count > rows.length ? executor.ids(query) : rows.map(rowId);
}

/** Whether the logged creations and deletions of a type account for the difference between two probes. */
export function isExplained([before, now]: readonly [Probe, Probe], writes: readonly Write[]): boolean {
  const [created = 0, deleted = 0] = ['create', 'delete'].map(
    (kind) => new Set(writes.filter(({ action }) => action === kind).map(({ id }) => id)).size,
  );
  const isAlike = String(now.custom) === String(before.custom) && now.skipsUndated === before.skipsUndated;
  return isAlike && now.count === before.count + created - deleted;
}

function updatedAfter({ model, label }: TypeModel, time: string, fields: string[]): Query {
  return sideQuery(model, label, { last_updated__gt: time }, fields);
}
