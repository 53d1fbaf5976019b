import { type FilterRule, filterOf, type Link, type Model, type TypeModel } from '@netbox-ts/catalog';
import type { Id, Row } from '../base/records.js';
import { areFewRequests, isWholeReadCheaper } from '../plan/costs.js';
import { takesList } from '../plan/select.js';
import { type Query, queryOf, type Term, withIds } from '../query/query.js';
import { linkedIds } from '../query/relations.js';
import type { Executor } from './backend.js';
import { derivedIds, insideOf } from './derived.js';

/** The ids that a row names through a link. */
export type Linked = (row: Row) => Id[];

/** For these rows of the link's holder. A derived link takes reads of its own. */
export async function linkedIn(executor: Executor, model: Model, link: Link, rows: readonly Row[]): Promise<Linked> {
  if (!link.derived) return (row) => linkedIds(row, link);
  return derivedIds(executor, model.type(link.target) as TypeModel, link.derived, rows);
}

/**
 * The rows of a link's holder that name one of `ids`, as far as the server's filters can tell: there may be others among
 * them. Without `ids`, those that name anything.
 */
export async function linkQuery(executor: Executor, model: Model, link: Link, ids?: readonly Id[]): Promise<Query> {
  const holder = model.type(link.holder) as TypeModel;
  const filter = filterOf(model, link);
  if (ids?.length === 0) return withIds(queryOf(holder), []);
  if (link.derived && ids) {
    return (
      (await insideOf(executor, holder, model.type(link.target) as TypeModel, link.derived, ids)) ?? queryOf(holder)
    );
  }
  // Only the far end of a virtual circuit needs neither a cable nor a wireless link.
  const linking =
    link.isFarEnd &&
    !link.target.includes('virtual') &&
    (holder.filters.get('occupied') ?? holder.filters.get('has_cable'));
  if (!filter) return queryOf(holder, { terms: linking ? [{ rule: linking, values: ['true'] }] : [] });
  const { key, typeKey, finds } = filter;
  const term = (name: string, values: readonly unknown[]): Term => ({
    rule: (link.rule ?? holder.filters.get(name)) as FilterRule,
    values: values.map(String),
  });
  const takesTypeId = holder.filters.get(typeKey ?? '')?.kind === 'contentTypeId';
  const typeIds = takesTypeId ? await executor.backend.contentTypeIds([link.target], executor.signal) : undefined;
  const ofType = typeKey ? [term(typeKey, [typeIds?.get(link.target) ?? link.target])] : [];
  const naming = (some: readonly Id[]): Query =>
    queryOf(holder, { terms: [...ofType, { ...term(key, some), foundIn: model.type(link.target) }] });
  if (ids && (link.rule || takesList(holder, key))) return naming(ids);

  const mayBeUnset = link.isList || holder.fields.get(link.field)?.nullable;
  const negation = holder.filters.get(`${key}__n`);
  // A remedy for 'null' on a list means that the server misjudges it.
  const isFaulty = link.isList && negation?.remedies?.some(({ values }) => values?.test('null'));
  const canAskForSet = mayBeUnset && finds === 'exact' && negation?.takesNull && !isFaulty;
  const linked = queryOf(holder, { terms: canAskForSet ? [term(`${key}__n`, ['null'])] : ofType });
  // The filter takes one id at a time, as `tag_id` does. For many, reading every linked row can be cheaper.
  if (!ids || (!areFewRequests(ids.length) && isWholeReadCheaper(await executor.count(linked), ids.length)))
    return linked;
  return queryOf(holder, { joins: [{ is: 'or', branches: ids.map((id) => naming([id])) }] });
}
