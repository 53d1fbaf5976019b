import type { TypeModel } from '@netbox-ts/catalog';
import { orIfForbidden } from '../../../../base/forbidden.js';
import { isRecord, type Row } from '../../../../base/records.js';
import { bare, queryOf, rawTerm, withIds } from '../../../../query/query.js';
import type { Selected } from '../../../common/graphql/document/selection.js';
import { byIds } from '../arguments.js';
import type { Prepared } from '../prepare.js';
import { isVacant } from '../rows.js';
import { readLists } from '../send.js';
import type { Witness } from './witness.js';

/** A field, and the rows in which it may stand for a hidden row. */
export interface Suspect {
  readonly field: Selected;
  readonly witness: Witness;
  readonly ids: readonly string[];
}

/** Django takes long over a filter with more ids. */
const MOST_IN_FILTER = 1000;
/** About as many ids as a URL holds. */
const FEW = 80;

/** The fields that are empty in some row only because the token may not view what they lead to. */
export async function hiddenLinks(query: Prepared, all: readonly Suspect[]): Promise<Selected[]> {
  const isMany = ({ ids }: Suspect): boolean => ids.length > MOST_IN_FILTER;
  const fewer = await byFilter(query, all.filter(isMany), false);
  const left = await byFilter(query, [...all.filter((each) => !isMany(each)), ...fewer], true);
  const sure = left.filter(({ witness }) => !witness.rest);
  if (sure.length > 0) return sure.map(({ field }) => field);
  const narrowed = await Promise.all(left.map((suspect) => withFewerRows(query, suspect)));
  const types = new Set(narrowed.flatMap(({ witness }) => witness.rest?.type ?? []));
  const found = [...types].map((type) =>
    byRest(
      query,
      type,
      narrowed.filter(({ witness }) => witness.rest?.type === type),
    ),
  );
  return (await Promise.all(found)).flat();
}

/**
 * Keeps the rows that each witness's filter finds, with one request for all fields. It selects the link again, so that
 * one which was made a moment ago does not pass for hidden. A first look at many rows reads only ids.
 */
async function byFilter(query: Prepared, suspects: readonly Suspect[], selectsAgain: boolean): Promise<Suspect[]> {
  const asked = suspects.flatMap(({ witness: { filter }, ids }) => {
    if (!filter) return [];
    const args = { ...filter.args, ...(ids.length <= MOST_IN_FILTER && byIds(ids)) };
    const select = selectsAgain ? `id link: ${filter.select}` : 'id';
    return [{ filter, list: filter.list, args, select }];
  });
  const lists = await readLists(query, 'query', asked);
  return suspects.flatMap((suspect) => {
    const rows = lists[asked.findIndex(({ filter }) => filter === suspect.witness.filter)];
    const kept = rows
      ? among(
          suspect,
          rows.filter(({ link = null }) => isVacant(link)).map(({ id }) => id),
        )
      : suspect;
    return kept.ids.length > 0 ? kept : [];
  });
}

function among(suspect: Suspect, ids: readonly unknown[]): Suspect {
  const kept = new Set(ids);
  return { ...suspect, ids: suspect.ids.filter((id) => kept.has(id)) };
}

/** A row costs REST some milliseconds, so of many suspects only those are read that have such a link at all. */
async function withFewerRows(query: Prepared, suspect: Suspect): Promise<Suspect> {
  const { rest } = suspect.witness;
  if (!rest || suspect.ids.length <= FEW) return suspect;
  const { type, field } = rest;
  const { kind, readOnly } = type.model.catalog.types[type.label]?.fields[field] ?? {};
  let linked: unknown[] | undefined;
  if (field.startsWith('rel_')) linked = await orIfForbidden(associated(query, type, field), undefined);
  else if (kind === 'object' && !readOnly) linked = await firstInOrder(query, type, field, suspect.ids.length);
  return linked ? among(suspect, linked) : suspect;
}

/** The ids at both ends of a relationship; nothing where the name of the field does not give its key for sure. */
async function associated({ executor }: Prepared, { model }: TypeModel, field: string): Promise<unknown[] | undefined> {
  const type = model.type('extras.relationshipassociation');
  if (!type || /_(source|destination)$/.test(field)) return undefined;
  const ends = ['source_id', 'destination_id'];
  const terms = [rawTerm('relationship', [field.slice('rel_'.length)])];
  const rows = await executor.all(bare(queryOf(type, { terms }), ['id', ...ends]));
  return rows.flatMap((row) => ends.map((end) => row[end]));
}

/**
 * The ids of the rows whose foreign key is set; nothing if they are more than `most`. A sort by the key puts them at
 * one end of the list, and which end depends on the database.
 */
async function firstInOrder(
  { executor }: Prepared,
  type: TypeModel,
  field: string,
  most: number,
): Promise<unknown[] | undefined> {
  for (const sort of [field, `-${field}`]) {
    const sorted = queryOf(type, { fields: ['id', field], ordering: [sort], idsOnly: true });
    const ids: unknown[] = [];
    for (let isSet = true; isSet; ) {
      if (ids.length > most) return undefined;
      const { rows } = await executor.source.page(sorted, {
        offset: ids.length,
        limit: Math.min(ids.length + 20, 250),
      });
      const linked = rows.filter((row) => row[field] !== null);
      ids.push(...linked.map(({ id }) => id));
      isSet = rows.length > 0 && linked.length === rows.length;
    }
    if (ids.length > 0) return ids;
  }
  return [];
}

/** One read of a type for all its fields. It stops at the first page that shows a hidden row. */
async function byRest({ executor }: Prepared, type: TypeModel, suspects: readonly Suspect[]): Promise<Selected[]> {
  const ids = new Set(suspects.flatMap(({ ids }) => ids));
  if (ids.size === 0) return [];
  const fields = new Set(suspects.flatMap(({ witness }) => witness.rest?.field ?? []));
  for await (const rows of executor.rowsInAnyOrder(bare(withIds(queryOf(type), ids), ['id', ...fields]))) {
    const hidden = suspects.filter((suspect) => {
      const linked = rows.filter((row) => isLinked(row, suspect.witness));
      return (
        among(
          suspect,
          linked.map(({ id }) => id),
        ).ids.length > 0
      );
    });
    if (hidden.length > 0) return hidden.map(({ field }) => field);
  }
  return [];
}

function isLinked(row: Row, { rest }: Witness): boolean {
  const value = row[rest?.field ?? ''] ?? null;
  return rest?.target ? isRecord(value) && value.object_type === rest.target : !isVacant(value);
}
