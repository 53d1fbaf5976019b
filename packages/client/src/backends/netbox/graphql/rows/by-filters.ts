import { inOrder, type Task } from '../../../../base/paging/in-order.js';
import type { Query, Term } from '../../../../query/query.js';
import { mostHeld } from '../../route/plan.js';
import { isOfIds } from './evidence.js';
import { filterOf } from './filters.js';
import { listTask } from './list.js';
import { countByRest, doubt, type PartDelivery, type Read, type Work } from './read.js';

/** Each part's rows by GraphQL's own spelling of its terms. */
export function byFilters(read: Read, work: Work): AsyncGenerator<PartDelivery> {
  const tasks = work.parts.map((query, part) => partTask(read, work, query, part));
  return inOrder(tasks.values(), read.transport.concurrency, work.signal);
}

function partTask(
  read: Read,
  { parts, after, selection, finish }: Work,
  query: Query,
  part: number,
): Task<PartDelivery> {
  const { mapping, sample, streams } = read;
  return async (signal) => {
    const ids = query.terms.find(({ rule }) => rule.key === 'id')?.values.map(Number);
    const isBounded = mapping.paging === 'cursor' || !streams || ids !== undefined;
    const needsCount =
      !isBounded || !isOfIds(query, mapping) || (!query.idsOnly && mayNameMissing(query, parts[0] as Query));
    const count = part === 0 ? sample.count : needsCount ? await countByRest(read.rest, query, signal) : undefined;
    if (mapping.paging === 'snapshot' && (count ?? 0) > mostHeld(streams))
      throw doubt('A part of the read has too many rows to hold.');
    const filter = filterOf(query.terms, mapping);
    const listing = {
      selection,
      filter,
      count,
      about: count ?? ids?.length ?? sample.count,
      upTo: ids ? ids.reduce((a, b) => Math.max(a, b)) : Infinity,
      // Several parts already keep NetBox busy, and each is then cheapest in few, large requests.
      concurrency: Math.ceil(read.transport.concurrency / parts.length),
      ...(part === 0 && { after, earlierIds: sample.rows.map(({ id }) => id as number) }),
    };
    return listTask(read, listing, async (raw, own) => ({ rows: await finish(raw, filter, own), part, count }))(signal);
  };
}

/**
 * REST rejects a filter that names a missing object, and GraphQL does not, so such a part is counted by REST. REST has
 * already taken the terms of the first part.
 */
function mayNameMissing({ terms }: Query, first: Query): boolean {
  const textOf = ({ rule, values }: Term): string => JSON.stringify([rule.key, values]);
  const taken = new Set(first.terms.map(textOf));
  return terms.some((term) => !term.foundIn && term.rule.key !== 'id' && !taken.has(textOf(term)));
}
