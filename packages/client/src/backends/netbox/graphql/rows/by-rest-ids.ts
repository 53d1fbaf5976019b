import { PAGE_SIZE } from '../../../../plan/costs.js';
import { bare, changed } from '../../../../query/query.js';
import { withBound } from '../../rest/id-bounds.js';
import { listAll } from './list.js';
import type { PartDelivery, Read, Work } from './read.js';

/** REST, which knows every filter, chooses the ids, and GraphQL gives their fields. Both read a page ahead. */
export async function* byRestIds(read: Read, work: Work): AsyncGenerator<PartDelivery> {
  const { parts, after, selection, finish, signal } = work;
  let pending: Promise<PartDelivery> | undefined;
  for (const [part, query] of parts.entries()) {
    const asked = changed(bare(query), { terms: part === 0 ? withBound(query.terms, 'id__gt', after) : query.terms });
    let count = part === 0 ? read.sample.count : undefined;
    for await (const { rows: named, expected } of read.rest.rows([asked], PAGE_SIZE, signal)) {
      count ??= expected;
      const ids = named.map(({ id }) => id as number);
      if (ids.length === 0) continue;
      const filter = { id: { in_list: ids } };
      const listing = { selection, filter, upTo: ids.at(-1) as number };
      const next = listAll(read, listing, (raw, own) => finish(raw, filter, own), signal).then((rows) => ({
        rows,
        part,
        count,
      }));
      // Its failure reaches the caller in its turn.
      next.catch(() => {});
      if (pending) yield await pending;
      pending = next;
    }
  }
  if (pending) yield await pending;
}
