import { getNamedType } from 'graphql';
import type { Condition } from '../condition.js';
import { areConjoined, childOf, conjuncts, flatten, isNegated, namesakes } from '../tree.js';
import type { Detector } from './detector.js';

const LONGEST_READING = 300;

export const loneOr: Detector = (or) => conjuncts(or.parent as Condition).length === 0 && conjuncts(or).length > 1;

/** Noted once, on the whole filter. A chain of ORs over one key, and `{a, OR: {b}}`, read only one way. */
export const mixedLogic: Detector = (root) => {
  if (root.role !== 'root') return false;
  const isUnclear = (step: Condition): boolean => {
    if (step.key === 'NOT') return conjuncts(step).length > 1;
    if (step.key !== 'OR') return false;
    const [beside, inside, next] = [conjuncts(step.parent as Condition), conjuncts(step), childOf(step, 'OR')];
    return (
      beside.length > 1 || inside.length > 1 || (next !== undefined && beside.some(({ key }) => key !== inside[0]?.key))
    );
  };
  return flatten(root).some(isUnclear) && { reading: reading(root).slice(0, LONGEST_READING) };
};

function reading(filter: Condition): string {
  const terms = conjuncts(filter).map((term) => {
    if (term.role === 'column') return term.key;
    return `${term.key === 'AND' ? '' : term.key === 'NOT' ? 'not ' : term.key}(${reading(term)})`;
  });
  const or = childOf(filter, 'OR');
  const all = or && terms.length > 1 ? `(${terms.join(' and ')})` : terms.join(' and ');
  const alternative = or && (conjuncts(or).length > 1 && !childOf(or, 'OR') ? `(${reading(or)})` : reading(or));
  return [all, alternative].filter(Boolean).join(' or ');
}

/** Reported on the later of two. A join outside NOT is reused even by the subquery of a NOT, in any branch. */
export const joinedTwice: Detector = (relation) => {
  if (!relation.isToMany) return false;
  const all = namesakes(relation, [relation.key]);
  const negated = isNegated(relation);
  return all
    .slice(0, all.indexOf(relation))
    .some((earlier) => negated !== isNegated(earlier) || (!negated && areConjoined(earlier, relation)));
};

/** A range, a tree filter and a JSON path each make one comparison out of two keys. */
export const splitByNot: Detector = (relation) =>
  relation.isToMany &&
  flatten(relation).some(
    (step) => conjuncts(step).length > 1 && !/RangeLookup$|^(TreeNode|JSON)Filter$/.test(step.type.name),
  );

export const lacksItsType: Detector = (id) => {
  const fields = id.model.getFields();
  const name = id.model.name.startsWith('FHRP') ? 'interface_type' : id.key.replace(/_id$/, '_type');
  if (!fields[name] || flatten(id).some(({ key }) => key === 'is_null')) return false;
  if (namesakes(id, [name, `${name}_id`]).some((type) => areConjoined(type, id))) return false;
  if (getNamedType(fields[name].type).name !== 'ContentTypeFilter') {
    return { form: fields[`${name}_id`] ? `${name}_id: …` : `${name}: {id: …}` };
  }
  const model = id.key.startsWith('device') ? 'interface' : id.key.startsWith('virtual_machine') ? 'vminterface' : '…';
  return { form: `${name}: {model: {exact: "${model}"}}` };
};
