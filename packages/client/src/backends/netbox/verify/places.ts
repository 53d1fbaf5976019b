import { type FilterRule, filterOf, type Link, relationsOf, type TypeModel } from '@netbox-ts/catalog';
import { NetBoxError } from '../../../base/netbox-error.js';
import { linkQuery } from '../../../engine/links.js';
import { withReach } from '../../../plan/meaning.js';
import { bare, both, not, type Query, queryOf, type Related, type Term, withIds } from '../../../query/query.js';
import { linkedIds, linkFields } from '../../../query/relations.js';
import { rowId } from '../ids.js';
import type { Executor } from '../session.js';

type Condition = Term | Related;

/**
 * Some rows keep a copy of their place, which NetBox does not update when the original moves. If a condition goes by
 * such a copy and misplaces a row, this gives one that follows the relations to the original.
 */
export async function truePlace(executor: Executor, type: TypeModel, condition: Condition): Promise<Query | undefined> {
  const path = ruleOf(type, condition)?.copiedFrom;
  if (!path || ('values' in condition && condition.values.length === 0)) return undefined;
  const own = positiveOn(type, condition);
  try {
    const [inside, outside] = (await sidesOf(executor, type, path, condition)) ?? [];
    if (!inside || !outside) return undefined;
    const strays = await Promise.all(
      [both(inside, not(own)), both(outside, own)].map((each) => executor.count(withReach(each))),
    );
    if (strays.every((count) => count === 0)) return undefined;
    const placed = queryOf(type, { joins: [{ is: 'or', branches: [inside, both(own, not(outside))] }] });
    return 'rule' in condition && condition.rule.lookup === 'n' ? not(placed) : placed;
  } catch (error) {
    // A token that may not follow the relations gets NetBox's own answer, and a wrong value is for the read to explain.
    if (error instanceof NetBoxError && (error.code === 'forbidden' || error.code === 'bad_request')) return undefined;
    throw error;
  }
}

function ruleOf(type: TypeModel, condition: Condition): FilterRule | undefined {
  if ('rule' in condition) return condition.rule;
  const filter = condition.relation.direction === 'forward' ? filterOf(type.model, condition.link) : undefined;
  return filter && type.filters.get(filter.key);
}

/** The condition without its negation, by the type's own filter or relation of that name. */
function positiveOn(type: TypeModel, condition: Condition): Query {
  if ('rule' in condition)
    return queryOf(type, {
      terms: [{ rule: type.filters.get(condition.rule.base) as FilterRule, values: condition.values }],
    });
  const relation = relationsOf(type).get(condition.relation.name) ?? condition.relation;
  return queryOf(type, { joins: [{ ...condition, relation, link: relation.links[0] as Link }] });
}

/**
 * The rows whose path ends at an object that meets the condition, and those whose path ends at one that does not. A
 * path to an object that the token cannot see is on neither side. Nothing if no row has the path, which takes one request.
 */
async function sidesOf(
  executor: Executor,
  type: TypeModel,
  [step, ...rest]: NonNullable<FilterRule['copiedFrom']>,
  condition: Condition,
): Promise<Query[] | undefined> {
  const { model } = type;
  const link = relationsOf(type)
    .get(step?.relation ?? '')
    ?.links.find(({ target }) => target === step?.type);
  const far = link && model.type(link.target);
  if (!far) return undefined;
  if (rest.length > 0) {
    const sides = await sidesOf(executor, far, rest, condition);
    // The last step's sides are lists of ids already.
    const idsOf = (side: Query): number[] | Promise<number[]> =>
      rest.length === 1 ? (side.terms[0]?.values.map(Number) ?? []) : executor.ids(side);
    return sides && Promise.all(sides.map(async (side) => linkQuery(executor, model, link, await idsOf(side))));
  }
  const holders = await executor.step(bare(await linkQuery(executor, model, link), ['id', ...linkFields(link)]));
  if (holders.length === 0) return undefined;
  const ends = withIds(queryOf(far), new Set(holders.flatMap((row) => linkedIds(row, link))));
  const [visible, meeting] = await Promise.all([
    executor.ids(ends),
    executor.ids(withReach(both(ends, positiveOn(far, condition)))),
  ]);
  const [isVisible, meets] = [new Set<unknown>(visible), new Set<unknown>(meeting)];
  return [true, false].map((wanted) => {
    const rows = holders.filter((row) =>
      linkedIds(row, link).some((id) => isVisible.has(id) && meets.has(id) === wanted),
    );
    return withIds(queryOf(type), rows.map(rowId));
  });
}
