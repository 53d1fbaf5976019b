import { anySignal } from '../../../../base/abort.js';
import type { Query } from '../../../../query/query.js';
import { byFilters } from './by-filters.js';
import { byRelation } from './by-relation.js';
import { byRestIds } from './by-rest-ids.js';
import { columnsOf, selectionOf } from './columns.js';
import { OVERLAP, withCountsChecked, withOverlapChecked } from './evidence.js';
import { finisher } from './finish.js';
import type { PartDelivery, Read, Work } from './read.js';

export { mappingsOn } from './outline.js';

/**
 * Goes on with a whole read from where its sample ends, with the rows that REST would give and in the same order. The
 * parts differ only in their terms, and the mapping has all their fields. It throws at any doubt.
 */
export async function* graphqlRows(
  read: Read,
  parts: readonly Query[],
  chosenBy: 'graphql' | 'rest',
  outer: AbortSignal | undefined,
): AsyncGenerator<PartDelivery> {
  const leaving = new AbortController();
  const signal = outer ? anySignal([outer, leaving.signal]) : leaving.signal;
  const first = parts[0] as Query;
  const columns = columnsOf(first, read.mapping);
  const work: Work = {
    parts,
    after: (read.sample.rows.slice(-OVERLAP)[0]?.id as number) - 1,
    selection: selectionOf(columns),
    finish: finisher(read, first.type, columns, read.sample.count * parts.length, signal),
    signal,
  };
  try {
    if (chosenBy === 'rest') return yield* withOverlapChecked(byRestIds(read, work), read, columns);
    const deliveries = (await byRelation(read, work)) ?? byFilters(read, work);
    yield* withCountsChecked(withOverlapChecked(deliveries, read, columns), read, work);
  } finally {
    leaving.abort();
  }
}
