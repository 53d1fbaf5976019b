import {
  A_AND_B,
  ANY_KEYS,
  advice,
  condition,
  isNegated,
  type Link,
  type Relation,
  splitKey,
  type TypeModel,
} from '@netbox-ts/catalog';
import { isPlainObject, type Row } from '../../base/records.js';
import { show } from '../../base/show.js';
import { DEFAULT_LIMITS } from '../limits.js';
import { type Join, type Query, queryOf, type Term } from '../query.js';
import { farType, linksNamed, relationAdvice } from '../relations.js';
import { below, customName, type Position, Scope } from '../scope.js';
import { collisionIssues } from './collisions.js';
import { objectAdvice } from './nested-advice.js';
import { familyFilters, remedyFor } from './remedies.js';
import { withOtherSpellings } from './spellings.js';
import { checkTerm } from './term.js';
import { mayBeNewer, unknownKey } from './unknown-key.js';
import { withAbsoluteTimes } from './values/time.js';

const LONGEST_KEY = 200;
const MOST_KEYS = 500;
const LOGIC = ['OR', 'AND', 'NOT', 'WHERE'];
const STILL_NEGATED = 'That leaves out the negation around this key, so keep it.';

/** Checks one object of conditions, without I/O. Problems go to the scope. */
export function checkFilters(
  type: TypeModel,
  filters: unknown,
  position: Position = { scope: new Scope(), path: '', depth: 1 },
): Query {
  const { scope, path } = position;
  const terms: Term[] = [];
  const joins: Join[] = [];
  const keys = isPlainObject(filters) ? Object.keys(filters) : undefined;
  if (!keys || keys.length > MOST_KEYS) {
    const reason = keys
      ? `There are ${keys.length} keys, and the limit is ${MOST_KEYS}.`
      : `${show(filters)} is not a plain object.`;
    scope.add('', {
      key: path.slice(0, -1) || 'filters',
      reason,
      fix: advice`Give an object such as { ${condition({ name: 'x' })} }, or leave it out.`,
    });
    return queryOf(type);
  }
  for (const whole of keys) {
    if (scope.isFull) break;
    const key = whole.slice(0, LONGEST_KEY);
    const value = (filters as Row)[whole];
    if (key === 'OWN' && scope.isRemedy) {
      terms.push(...ownTerms(type, value as Row, position));
      continue;
    }
    const owner = withCustomFilters(type, key, scope);
    const rule = owner?.filters.get(key);
    // Some names are both: `site: 'ams1'` is NetBox's filter, and `site: { name }` the relation.
    const relation =
      (rule && !isPlainObject(value)) || LOGIC.includes(key) ? undefined : scope.relationsOf(type).get(key);
    if (LOGIC.includes(key)) joins.push(...checkLogic(type, key, value, position));
    else if (relation && (isPlainObject(value) || !owner)) joins.push(...checkRelated(type, relation, value, position));
    else if (!owner && scope.defers(type, key, path)) continue;
    else if (!rule) {
      scope.add(path, { key, ...unknownKey(owner ?? type, key) });
      scope.mayBeNewer ||= mayBeNewer(type, key);
    } else {
      const term =
        (isPlainObject(value) && objectAdvice(type, rule)) ||
        checkTerm(withAbsoluteTimes(value, rule, scope.now), rule, owner ?? type);
      const remedy = 'rule' in term && remedyFor(term, keys);
      if (!('rule' in term)) scope.add(path, { key, ...term });
      else if (rule.needs && !rule.needs.keys.some((other) => keys.includes(other)))
        scope.add(path, { key, reason: rule.needs.reason, fix: rule.needs.fix });
      else if (remedy) joins.push({ is: 'and', query: checkRemedy(type, remedy, key, position) });
      else {
        const branches = withOtherSpellings(type, withTypeIds(term, scope));
        const queries = branches.map((each) => queryOf(type, { terms: [each] }));
        if (branches.length === 1) terms.push(...branches);
        else if (isNegated(rule.lookup)) joins.push(...queries.map((query): Join => ({ is: 'and', query })));
        else joins.push({ is: 'or', branches: queries });
      }
    }
  }
  return queryOf(type, { terms, joins });
}

/** Checks an object of conditions that stands inside another. */
export function checkNested(type: TypeModel, filters: unknown, position: Position): Query {
  if (!position.scope.enter(position.depth)) return queryOf(type);
  const query = checkFilters(type, filters, position);
  position.scope.add(position.path, ...collisionIssues(query.terms));
  return query;
}

/** A remedy counts towards none of the caller's limits, and a value that it cannot take is a fault of the caller's key. */
export function checkRemedy(type: TypeModel, remedy: object, key: string, { scope, path }: Position): Query {
  const inner = new Scope(
    { ...DEFAULT_LIMITS, maxBranches: Infinity, maxDepth: Infinity },
    scope.facts,
    scope.pathChecks,
    true,
  );
  const query = checkFilters(type, remedy, { scope: inner, path: '', depth: 1 });
  scope.add(path, ...inner.issues.slice(0, 1).map((issue) => ({ ...issue, key })));
  scope.customKeys.push(...inner.customKeys);
  scope.needsPathChecks ||= inner.needsPathChecks;
  return query;
}

/** Filters that a remedy wants sent as they are. */
function ownTerms(type: TypeModel, filters: Row, { scope, path }: Position): Term[] {
  return Object.entries(filters).flatMap(([key, value]) => {
    const owner = withCustomFilters(type, key, scope) ?? type;
    const rule = owner.filters.get(key);
    const term = rule ? checkTerm(value, { ...rule, remedies: [] }, owner) : unknownKey(owner, key);
    if ('rule' in term) return withOtherSpellings(type, withTypeIds(term, scope)).slice(0, 1);
    scope.add(path, { key, ...term });
    return [];
  });
}

/** The type that declares the key: itself, or itself with the filters of the custom field that the key names. */
function withCustomFilters(type: TypeModel, key: string, { facts }: Scope): TypeModel | undefined {
  if (type.filters.has(key) || type.refused.has(key)) return type;
  const family = familyFilters(type, key);
  if (family) return { ...type, filters: family };
  const { dialect, version } = type.model;
  const { base } = splitKey(key);
  const own = facts?.customFields
    .filter(({ name, objectTypes }) => name === customName(key) && objectTypes.includes(type.label))
    .map((definition) => {
      const { filters, refused } = dialect.customFilters(definition, version);
      return { filters: new Map([...filters].map(([name, rule]) => [name, { ...rule, definition }])), refused };
    })
    .find(({ filters, refused }) => filters.has(key) || filters.has(base) || refused.has(base));
  return own && { ...type, ...own };
}

/** Swaps a label for this instance's id, where NetBox wants one. */
function withTypeIds(term: Term, { facts }: Scope): Term {
  if (term.rule.kind !== 'contentTypeId' || !facts) return term;
  return { ...term, values: term.values.map((value) => String(facts.contentTypeIds.get(value) ?? value)) };
}

function checkLogic(type: TypeModel, key: string, value: unknown, position: Position): Join[] {
  if (key === 'WHERE')
    return position.scope.paths?.checkWhere(type, value, { ...below(position, key), depth: position.depth }) ?? [];
  if (key === 'NOT' && !Array.isArray(value)) return [{ is: 'not', query: checkNegated(type, value, position) }];
  if (key === 'NOT' || !Array.isArray(value)) {
    const fix =
      key === 'NOT'
        ? advice`Give one object. For none of several, use ${condition({ NOT: { OR: A_AND_B } })}.`
        : advice`Give ${condition({ [key]: [ANY_KEYS, ANY_KEYS] })}.`;
    position.scope.add(position.path, {
      key,
      reason: `${show(value)} is not ${key === 'NOT' ? 'one condition' : 'a list of conditions'}.`,
      fix,
    });
    return [];
  }
  const branches: Query[] = [];
  for (let at = 0; at < value.length && !position.scope.isFull; at++)
    branches.push(checkNested(type, value[at], below(position, `${key}.${at}`)));
  return key === 'OR' ? [{ is: 'or', branches }] : branches.map((query) => ({ is: 'and', query }));
}

/** Advice is about one key. A reader who put it in place of the whole negation would ask the opposite. */
function checkNegated(type: TypeModel, filters: unknown, position: Position): Query {
  const { issues } = position.scope;
  const earlier = issues.length;
  const query = checkNested(type, filters, below(position, 'NOT'));
  const inside = `${position.path}NOT.`;
  const isOutermost = !position.path.split('.').includes('NOT') && !position.scope.isRemedy;
  const kept = issues
    .splice(earlier)
    .map((issue) =>
      isOutermost && issue.key.startsWith(inside) ? { ...issue, fix: advice`${issue.fix} ${STILL_NEGATED}` } : issue,
    );
  issues.push(...kept);
  return query;
}

function checkRelated(type: TypeModel, relation: Relation, value: unknown, outer: Position): Join[] {
  const { name, toMany, typeField } = relation;
  const position = below(outer, name);
  const keys = isPlainObject(value) ? Object.keys(value) : undefined;
  const isQuantified = toMany && keys?.length && keys.every((key) => key === 'some' || key === 'none');
  // A list of several types may leave out `some`, and name the types at once.
  if (!(isQuantified || (typeField ? keys?.length : !toMany && keys))) {
    outer.scope.add(outer.path, { key: name, ...relationAdvice(type, relation) });
    return [];
  }
  const inside = (at: Position, key: string): Position => below({ ...at, depth: outer.depth }, key);
  const related = (link: Link, filters: unknown, at: Position): Join => {
    return { is: 'related', relation, link, far: checkNested(farType(type, relation, link), filters, at) };
  };
  function meeting(filters: unknown, at: Position): Join {
    if (!typeField || !isPlainObject(filters)) return related(relation.links[0] as Link, filters, at);
    // Whether there is any far row at all shows in the row itself.
    if (Object.keys(filters).length === 0)
      return { is: 'and', query: checkRemedy(type, { WHERE: { [typeField]: { isNull: false } } }, name, outer) };
    const each = linksNamed(type, relation, filters, at).map(({ link, key }) =>
      related(link, filters[key], inside(at, key)),
    );
    return each.length === 1
      ? (each[0] as Join)
      : { is: 'or', branches: each.map((join) => queryOf(type, { joins: [join] })) };
  }
  if (!isQuantified) return [meeting(value, position)];
  return Object.entries(value as Row).map(([key, filters]) => {
    const some = meeting(filters, inside(position, key));
    return key === 'some' ? some : { is: 'not', query: queryOf(type, { joins: [some] }) };
  });
}
