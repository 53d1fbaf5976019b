import { filterOf, type Link, relationsOf, splitKey } from '@netbox-ts/catalog';
import type { Id } from '../base/records.js';
import { sharedKeys } from '../query/filters/collisions.js';
import { idDirection, matchesNothing, type Query, sortField, type Term } from '../query/query.js';
import type { Abilities, Ground } from './abilities.js';
import { bytesOf, splitQuery, sum } from './split.js';

/** The rows of a query once its joins are worked out: those of any of `queries` whose id `keeps` accepts. */
export interface Matches {
  /** They have no joins, and may be too long for one URL. */
  readonly queries: readonly Query[];
  readonly keeps?: ((id: Id) => boolean) | undefined;
}

/** The requests that cover the matches. */
export interface Parts {
  readonly parts: readonly Query[];
  /** The server counts each row of the matches once among the parts, and no other, so their counts add up. */
  readonly addsUp: boolean;
}

/** The server can take the query's conditions as they are, so there is nothing to plan. */
export function isPlain({ terms, joins }: Query, room: number): boolean {
  const areApart = sharedKeys(terms).length > 0 || terms.some(({ rule }) => rule.alone);
  return joins.length === 0 && !areApart && sum(terms.map(bytesOf)) <= room / 2;
}

export function planParts({ queries, keeps }: Matches, { room, compareIds }: Ground): Parts {
  const wanted = queries.filter((query) => !matchesNothing(query));
  const parts = wanted.flatMap((query) => splitQuery(query, room, compareIds));
  const [first] = wanted;
  const isWhole = ({ rule, values }: Term): boolean =>
    parts.every(({ terms }) =>
      terms.some((term) => term.rule.key === rule.key && term.values.length >= new Set(values).size),
    );
  const countsOnce = (term: Term): boolean =>
    !term.rule.repeatsRows && (parts.length === 1 || hasOneValuePerRow(first as Query, term) || isWhole(term));
  return { parts, addsUp: !first || (!keeps && wanted.length === 1 && first.terms.every(countsOnce)) };
}

/** Whether no row can match two values of the term. Ids of trees are not such, since a row matches its ancestors too. */
function hasOneValuePerRow({ type }: Query, { rule: { key } }: Term): boolean {
  if (key === 'id' || type.fields.get(key)?.kind === 'number') return true;
  const relation = relationsOf(type).get(key.replace(/_id$/, ''));
  const filter = relation && !relation.toMany ? filterOf(type.model, relation.links[0] as Link) : undefined;
  return filter?.key === key && filter.finds === 'exact';
}

/** Whether reading the parts one after the other gives the rows in the query's order. */
export function areInOrder(parts: readonly Query[], { compareIds }: Abilities): boolean {
  const direction = parts[0] && idDirection(parts[0]);
  if (parts.length <= 1 || !direction) return parts.length <= 1;
  const lists = parts.map(({ terms }) => terms.find(({ rule }) => rule.key === 'id')?.values);
  const ids = lists.flatMap((own) => own ?? []);
  return (
    !lists.includes(undefined) && ids.every((id, at) => at === 0 || direction * compareIds(id, ids[at - 1] as Id) > 0)
  );
}

/** A filter that joins another table multiplies some of the server's counts and sums. Those are right only when read by id. */
export function mustReadById(query: Query): boolean {
  const { type, fields, ordering, terms, joins } = query;
  const isWanted = (name: string): boolean =>
    !fields || fields.includes(name) || ordering.map(sortField).includes(name);
  const isFiltered = joins.length > 0 || terms.some(({ rule }) => splitKey(rule.key).base !== 'id');
  return isFiltered && [...type.fields].some(([name, { multiplied }]) => multiplied && isWanted(name));
}
