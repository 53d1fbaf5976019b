import type { Row } from '../../../../base/records.js';
import { isMostOfType } from '../../../../plan/costs.js';
import { type Query, queryOf, type Term } from '../../../../query/query.js';
import { isMapped } from '../../route/plan.js';
import { filterOf } from './filters.js';
import { idsWith, listAll } from './list.js';
import { countByRest, type Filter, type PartDelivery, type RawRow, type Read, type Work } from './read.js';

/**
 * The rows of a join whose far ids take many parts, from one list. GraphQL filters through the relation, with as much of
 * the far condition as it can spell. That may let further rows through, such as those of a far row that the token may
 * not view, so only the rows that name one of the ids are kept. Nothing if the parts are cheaper.
 */
export async function byRelation(read: Read, work: Work): Promise<PartDelivery[] | undefined> {
  const { parts, after, selection, finish, signal } = work;
  const [{ terms, fields }] = parts as [Query];
  const [term, other] = terms;
  const { path = [], mayBeNarrower } = read.mapping.filter(term?.rule.key ?? '') ?? {};
  const [relation = ''] = path;
  // The rows are held until they can be given part by part. A link that is not wanted anyway costs more than the parts.
  if (!term?.foundBy || other || mayBeNarrower || parts.length < 2 || read.streams || !fields?.includes(relation))
    return undefined;
  const partOf = new Map(parts.flatMap((query, part) => (query.terms[0] as Term).values.map((id) => [id, part])));
  const far = await farFilter(read, term.foundBy, new Set(partOf.keys()), signal);
  if (!far) return undefined;

  const filter = far.filter && { [relation]: far.filter };
  const partIn = (row: Row): number | undefined => partOf.get(String((row[relation] as Row | null)?.id));
  const keep = (raw: RawRow[], own: AbortSignal): Promise<Row[]> =>
    // A null may stand for a hidden row, which the finish notices.
    finish(
      raw.filter((row) => row[relation] === null || partIn(row) !== undefined),
      filter,
      own,
    );
  const about = Math.round((read.sample.count * partOf.size) / term.values.length);
  const earlierIds = read.sample.rows.map(({ id }) => id as number);
  const deliveries = parts.map((_, part) => ({
    rows: [] as Row[],
    part,
    count: part === 0 ? read.sample.count : undefined,
  }));
  for (const row of await listAll(read, { selection, filter, about, earlierIds }, keep, signal)) {
    const part = partIn(row);
    if (part !== undefined && (part > 0 || (row.id as number) > after)) deliveries[part]?.rows.push(row);
  }
  return deliveries;
}

/** A filter that is seen to match all of `ids` and few other rows. */
async function farFilter(
  read: Read,
  { type, terms }: Query,
  ids: ReadonlySet<string>,
  signal: AbortSignal,
): Promise<{ filter: Filter | undefined } | undefined> {
  if (isMostOfType(ids.size, await countByRest(read.rest, queryOf(type), signal))) return { filter: undefined };
  const mapping = await read.mappingOf(
    type,
    terms.map(({ rule }) => rule.key),
  );
  const spelt = terms.filter((term) => mapping && isMapped(term, mapping));
  if (!mapping || spelt.length === 0) return undefined;
  const filter = filterOf(spelt, mapping);
  const found = await idsWith({ ...read, mapping }, filter, signal);
  const hasAll = found.filter((id) => ids.has(String(id))).length === ids.size;
  return hasAll && isMostOfType(ids.size, found.length) ? { filter } : undefined;
}
