import { type FilterRule, filterOf, type Link, type TypeModel } from '@netbox-ts/catalog';
import { type Query, queryOf, type Term, withIds } from '../query/query.js';
import type { Executor } from './executor.js';

const MOST_BRANCHES = 20;

/**
 * The rows of a link's holder that name one of `ids`, as far as NetBox's filters can tell: there may be others among
 * them. Without `ids`, those that name anything.
 */
export async function linkQuery(
  executor: Executor,
  { model }: TypeModel,
  link: Link,
  ids: readonly number[] | undefined,
): Promise<Query> {
  const holder = model.type(link.holder) as TypeModel;
  const filter = filterOf(model, link);
  const term = (key: string, values: readonly unknown[]): Term => ({
    rule: holder.filters.get(key) as FilterRule,
    values: values.map(String),
  });
  if (ids?.length === 0) return withIds(queryOf(holder), []);
  if (!filter) return queryOf(holder);
  const terms: Term[] = [];
  if (filter.typeKey) {
    const takesId = holder.filters.get(filter.typeKey)?.kind === 'contentTypeId';
    terms.push(
      term(filter.typeKey, [
        takesId
          ? (await executor.session.contentTypeIds([link.target], executor.signal)).get(link.target)
          : link.target,
      ]),
    );
  }
  if (!ids) {
    const isSet =
      holder.filters.get(`${filter.key}__n`)?.takesNull &&
      holder.fields.get(link.field)?.nullable &&
      filter.finds === 'exact';
    return queryOf(holder, { terms: isSet ? [term(`${filter.key}__n`, ['null'])] : terms });
  }
  if (holder.filters.get(filter.key)?.list === 'any')
    return queryOf(holder, { terms: [...terms, term(filter.key, ids)] });
  // This filter takes one id at a time, as `tag_id` does. For many, one read of all the rows is cheaper.
  const branches = ids.map((id) => queryOf(holder, { terms: [term(filter.key, [id])] }));
  return ids.length > MOST_BRANCHES && link.isList
    ? queryOf(holder)
    : queryOf(holder, { joins: [{ is: 'or', branches }] });
}
