import type { TypeModel } from '@netbox-ts/catalog';
import { NetBoxError } from '../../base/netbox-error.js';
import { idOf, isRecord } from '../../base/records.js';
import { pageOf, type RawPage } from '../../http/lists.js';
import type { Transport, UrlParameters } from '../../http/types.js';
import { changed, type Query, type Term } from '../../query/query.js';

interface Lookup {
  readonly signal: AbortSignal | undefined;
  /** The parameters that make a list cheapest where only its ids are wanted. */
  readonly idsOnly: UrlParameters;
}

/** By transport, which is one call's own: the ids of each type that have been found deleted. */
const deletedIds = new WeakMap<Transport, Set<string>>();

export function isDeleted(transport: Transport, { label }: TypeModel, id: number | string): boolean {
  return deletedIds.get(transport)?.has(`${label} ${id}`) ?? false;
}

/**
 * The server rejects a filter that names a row which does not exist. Where an earlier step of the call found that id, the
 * row has been deleted since, so the page is read without it.
 */
export async function withoutDeletedIds(
  transport: Transport,
  query: Query,
  fetch: (query: Query) => Promise<RawPage>,
  lookup: Lookup,
): Promise<RawPage> {
  for (;;) {
    const terms = query.terms.map((term) => {
      const { foundIn, values } = term;
      return foundIn ? { ...term, values: values.filter((id) => !isDeleted(transport, foundIn, id)) } : term;
    });
    if (terms.some(({ foundIn, values }) => foundIn && values.length === 0))
      return { count: 0, rows: [], hasNext: false };
    try {
      return await fetch(changed(query, { terms }));
    } catch (error) {
      const rejected = error instanceof NetBoxError && error.status === 400 && isRecord(error.body) ? error.body : {};
      const suspects = terms.filter(
        ({ rule, foundIn }) => foundIn && (rule.sendAs ?? [rule.key]).some((key) => key in rejected),
      );
      const gone = (await Promise.all(suspects.map((term) => goneFrom(transport, term, lookup)))).flat();
      if (gone.length === 0) throw error;
      deletedIds.set(transport, new Set([...(deletedIds.get(transport) ?? []), ...gone]));
    }
  }
}

async function goneFrom(
  transport: Transport,
  { foundIn, values }: Term,
  { signal, idsOnly }: Lookup,
): Promise<string[]> {
  const { endpoint = '', label } = foundIn ?? {};
  let unseen = values;
  // The server may cap the page, so what is left is asked for again.
  for (let hasNext = true; hasNext && unseen.length > 0; ) {
    const parameters = [
      ...unseen.map((id) => ['id', id] as const),
      ...idsOnly,
      ['limit', String(unseen.length)] as const,
    ];
    const page = pageOf(await transport.get(endpoint, parameters, { signal }), transport, endpoint);
    const seen = new Set(page.rows.map(idOf).map(String));
    const left = unseen.filter((id) => !seen.has(id));
    hasNext = page.hasNext && left.length < unseen.length;
    unseen = left;
  }
  return unseen.map((id) => `${label} ${id}`);
}
