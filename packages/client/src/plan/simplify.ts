import { isNegated, positiveKey, type TypeModel } from '@netbox-ts/catalog';
import { sharedKeys } from '../query/filters/collisions.js';
import { isNeededFor } from '../query/filters/remedies.js';
import {
  changed,
  type Join,
  type Query,
  queryOf,
  type Related,
  rawTerm,
  type Term,
  type Where,
} from '../query/query.js';
import { bytesOf } from './split.js';

/** A query in the form that the executor runs. */
export interface Conjunction {
  /** The query with the terms that the server can take in one request, and no joins. */
  readonly base: Query;
  /** Terms that must be read in a request of their own, since another has their parameter or the server misreads them together. */
  readonly apart: readonly Term[];
  readonly related: readonly Related[];
  /** Each entry is one `OR`. */
  readonly alternatives: readonly (readonly Query[])[];
  readonly excluded: readonly Query[];
  readonly wheres: readonly Where[];
}

/** Flattens every `AND`, and uses the server's own lists and negations where they mean the same. `room` is the URL's. */
export function simplify(query: Query, room: number): Conjunction {
  const all: Term[] = [];
  const related: Related[] = [];
  const alternatives: (readonly Query[])[] = [];
  const excluded: Query[] = [];
  const wheres: Where[] = [];
  const { type } = query;

  function addTerm(term: Term): void {
    const opposite = isNegated(term.rule.lookup) && bytesOf(term) > room / 2 ? oppositeOf(type, term) : undefined;
    // A long list of values to leave out cannot be sent in parts, but its opposite can.
    if (opposite) excluded.push(queryOf(type, { terms: [opposite] }));
    else all.push(term);
  }
  function addNot(inner: Query): void {
    const [join] = inner.joins;
    const isOneJoin = inner.terms.length === 0 && inner.joins.length === 1;
    const negation = negationOf(inner);
    if (isOneJoin && join?.is === 'not') add(join.query);
    else if (negation) addTerm(negation);
    else excluded.push(inner);
  }
  function addOr(given: readonly Query[]): void {
    const branches = withMergedLists(given);
    if (branches.length === 0) all.push(rawTerm('id', [], 'any'));
    else if (branches.length === 1) add(branches[0] as Query);
    else alternatives.push(branches);
  }
  function add({ terms, joins }: Query): void {
    terms.forEach(addTerm);
    for (const join of joins) {
      if (join.is === 'and') add(join.query);
      else if (join.is === 'not') addNot(join.query);
      else if (join.is === 'or') addOr(join.branches);
      else if (join.is === 'where') wheres.push(join);
      else related.push(join);
    }
  }

  add(query);
  const { terms, apart } = sendable(all);
  return { base: changed(query, { terms, joins: [] }), apart, related, alternatives, excluded, wheres };
}

/** The query that a conjunction stands for. */
export function queryFrom({ base, apart, related, alternatives, excluded, wheres }: Conjunction): Query {
  return changed(base, {
    terms: [...base.terms, ...apart],
    joins: [
      ...related,
      ...wheres,
      ...alternatives.map((branches): Join => ({ is: 'or', branches })),
      ...excluded.map((query): Join => ({ is: 'not', query })),
    ],
  });
}

function sendable(all: readonly Term[]): { terms: Term[]; apart: Term[] } {
  const terms: Term[] = [];
  const apart: Term[] = [];
  for (const term of all) {
    const at = terms.findIndex((other) => sharedKeys([other, term]).length > 0);
    const other = terms[at];
    if (term.rule.alone && all.length > 1) apart.push(term);
    else if (!other) terms.push(term);
    else if (term.rule.key === 'id' && other.rule.key === 'id') {
      const wanted = new Set(term.values);
      terms[at] = rawTerm(
        'id',
        other.values.filter((id) => wanted.has(id)),
        'any',
      );
    } else if (other.rule.key !== term.rule.key || other.values.join('\0') !== term.values.join('\0')) apart.push(term);
  }
  return { terms, apart };
}

function soleTerm({ terms, joins }: Query): Term | undefined {
  return terms.length === 1 && joins.length === 0 && terms[0]?.rule.list === 'any' ? terms[0] : undefined;
}

/** Branches that differ only in the values of one filter are one list. */
function withMergedLists(branches: readonly Query[]): Query[] {
  const merged = new Map<unknown, Query>();
  for (const branch of branches) {
    const term = soleTerm(branch);
    // The server misreads some mixed lists of addresses, and 'null' beside a choice.
    const key = term && term.rule.kind !== 'address' && !term.values.includes('null') ? term.rule.key : {};
    const earlier = merged.get(key)?.terms[0]?.values;
    merged.set(
      key,
      term && earlier
        ? changed(branch, { terms: [{ ...term, values: [...new Set([...earlier, ...term.values])] }] })
        : branch,
    );
  }
  return [...merged.values()];
}

/** The server's own negation of a single filter, where it leaves exactly the rows that the filter does not match. */
function negationOf(query: Query): Term | undefined {
  const term = soleTerm(query);
  if (!term || term.values.includes('null') || term.rule.sendAs || term.rule.alone) return undefined;
  const { base, lookup } = term.rule;
  const rule = query.type.filters.get(`${base}__n${lookup}`);
  // A fault that both forms share has been dealt with before a query is planned.
  const isFaulty = rule?.remedies?.some((each) => !each.suspects && term.values.some((one) => isNeededFor(each, one)));
  return rule?.list === 'none' && !isFaulty ? { rule, values: term.values } : undefined;
}

export function oppositeOf({ filters }: TypeModel, { rule: negated, values }: Term): Term | undefined {
  const rule = filters.get(positiveKey(negated));
  return rule?.list === 'any' ? { rule, values } : undefined;
}
