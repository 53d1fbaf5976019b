import { filterOf, isNegated, isUnsetTest, positiveKey } from '@netbox-ts/catalog';
import { changed, isEmpty, type Join, type Query, queryOf, type Related, type Term } from '../query/query.js';
import type { Test } from '../query/where/test.js';
import { oppositeOf } from './simplify.js';

/**
 * The query with the reach of each relation spelt out, where the server's own filter for it would mean something else.
 *
 * - That filter takes in the descendants of a row of a tree. Only a positive match may do so: a null test judges the
 *   linked row itself, and a negation is the complement of its positive form.
 * - Under a negation, `site: {}` asks whether the row has a site at all. A site that the token cannot see counts too.
 */
export function withReach(query: Query, isNegative = false): Query {
  const joins = query.joins.flatMap((join): Join | readonly Join[] => {
    if (join.is === 'or') return { is: 'or', branches: join.branches.map((branch) => withReach(branch, isNegative)) };
    if (join.is === 'where') return join;
    if (join.is !== 'related') return { is: join.is, query: withReach(join.query, isNegative !== (join.is === 'not')) };
    const { relation, link, far, reach } = join;
    if (isNegative && relation.direction === 'forward' && isEmpty(far)) return { ...join, reach: 'any' };
    const isTree = !reach && !relation.toMany && filterOf(query.type.model, link)?.finds === 'tree';
    if (isTree && !isPositive(far)) return withReach(throughTree(query, join, far), isNegative).joins;
    return { ...join, far: withReach(far, isNegative) };
  });
  const include = query.include.map(({ relation, targets }) => ({
    relation,
    targets: targets.map(({ link, query: inner }) => ({ link, query: withReach(inner) })),
  }));
  const groups = query.groups && {
    ...query.groups,
    counts: query.groups.counts.map((each) => ({ ...each, query: withReach(each.query) })),
  };
  return joins.length + include.length > 0 || groups ? changed(query, { joins, include, groups }) : query;
}

/** The rows of `near` whose link leads to a row of a tree that meets `far`. */
function throughTree(near: Query, join: Related, far: Query): Query {
  const { positive, nullTests, negated, alternatives } = sorted(far);
  const each = (condition: Query): Query => throughTree(near, join, condition);
  const joins: Join[] = [
    ...(isEmpty(positive) && !isEmpty(nullTests) ? [] : [{ ...join, far: positive, reach: 'descendants' } as const]),
    ...(isEmpty(nullTests) ? [] : [{ ...join, far: nullTests, reach: 'itself' } as const]),
    ...negated.map((condition): Join => ({ is: 'not', query: each(condition) })),
    ...alternatives.map((branches): Join => ({ is: 'or', branches: branches.map(each) })),
  ];
  return queryOf(near.type, { joins });
}

/** A condition on a row of a tree, as parts that must all be met. */
interface Parts {
  /** The row or one of its ancestors must meet this. */
  readonly positive: Query;
  /** The row itself must meet this. */
  readonly nullTests: Query;
  /** The positive form of each negation. */
  readonly negated: Query[];
  /** Each `OR` that has a null test or a negation in it. */
  readonly alternatives: (readonly Query[])[];
}

function sorted({ type, terms, joins }: Query): Parts {
  const positive = { terms: [] as Term[], joins: [] as Join[] };
  const nullTests = { terms: [] as Term[], joins: [] as Join[] };
  const negated: Query[] = [];
  const alternatives: (readonly Query[])[] = [];
  const ofTerm = (term: Term): Query => queryOf(type, { terms: [term] });
  const ofJoin = (join: Join): Query => queryOf(type, { joins: [join] });

  function addTerm(term: Term): void {
    const { rule, values } = term;
    const named = rule.takesNull ? values.filter((value) => value !== 'null') : values;
    if (isUnsetTest(rule.lookup) || (named.length === 0 && values.length > 0)) nullTests.terms.push(term);
    else if (named.length < values.length) {
      const halves = [named, ['null']].map((half) => ({ rule, values: half }));
      if (rule.list === 'any') alternatives.push(halves.map(ofTerm));
      else halves.forEach(addTerm);
    } else if (!isNegated(rule.lookup)) positive.terms.push(term);
    else if (rule.list === 'none' && values.length !== 1 && !oppositeOf(type, term))
      for (const value of values) addTerm({ rule, values: [value] });
    else negated.push(ofTerm(oppositeOf(type, term) ?? positiveOf(term)));
  }

  function addJoin(join: Join): void {
    if (join.is === 'not') negated.push(join.query);
    else if (join.is === 'and') add(join.query);
    else if (join.is === 'where') {
      for (const test of join.tests) {
        const only = { ...join, tests: [{ ...test, isNegated: false }] };
        if (test.isNegated) negated.push(ofJoin(only));
        else (isNullTest(test) ? nullTests : positive).joins.push(only);
      }
    } else if (join.is === 'or') {
      if (join.branches.every(isPositive)) positive.joins.push(join);
      else alternatives.push(join.branches);
    } else if (isEmpty(join.far)) nullTests.joins.push(join);
    else if (join.relation.toMany || isPositive(join.far)) positive.joins.push(join);
    else {
      // A relation to one row passes each part of its condition on as a part of the same kind.
      const inner = sorted(join.far);
      const across = (far: Query): Join => ({ ...join, far });
      if (!isEmpty(inner.positive)) positive.joins.push(across(inner.positive));
      nullTests.joins.push(across(inner.nullTests));
      negated.push(...inner.negated.map(across).map(ofJoin));
      alternatives.push(...inner.alternatives.map((branches) => branches.map(across).map(ofJoin)));
    }
  }

  function add(part: Pick<Query, 'terms' | 'joins'>): void {
    part.terms.forEach(addTerm);
    part.joins.forEach(addJoin);
  }

  add({ terms, joins });
  return { positive: queryOf(type, positive), nullTests: queryOf(type, nullTests), negated, alternatives };
}

/** For a negation whose opposite is not among the type's own filters with a list, such as a custom field's. */
function positiveOf({ rule, values }: Term): Term {
  const lookup = rule.lookup.slice(1);
  const key = positiveKey(rule);
  return { rule: { key, base: rule.base, lookup, kind: rule.kind, list: 'one', takesNull: false }, values };
}

function isNullTest({ operator, against }: Test): boolean {
  return operator === 'isNull' || (!('steps' in against) && against.includes(null));
}

function isPositive(query: Query): boolean {
  const { nullTests, negated, alternatives } = sorted(query);
  return isEmpty(nullTests) && negated.length + alternatives.length === 0;
}
