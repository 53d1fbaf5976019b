import { advice, type Note, type Text } from '@netbox-ts/catalog';
import { type Query, queryOf, rawTerm, type Term } from '../../../query/query.js';
import { findsRow } from '../../common/remedies.js';
import { orIfFails } from '../../common/side-query.js';
import type { Executor } from '../session.js';
import { namesIn } from './side-reads.js';

/** The warnings among a query's notes. Most are given only where a small side read shows that they matter. */
export async function noteWarnings(executor: Executor, query: Query): Promise<Text[]> {
  const noted = query.terms.flatMap((term) => (term.rule.notes ?? []).map((note) => ({ term, note })));
  const verdicts = await Promise.all(
    noted.map(({ term, note }) => orIfFails(applies(executor, query, term, note), false)),
  );
  return noted.filter((_noted, at) => verdicts[at]).map(({ term, note }) => advice`${term.rule.key}: ${note.text}`);
}

async function applies(executor: Executor, query: Query, term: Term, { when }: Note): Promise<boolean> {
  if (typeof when === 'string') return when === 'sharedName' ? isNameShared(executor, query, term) : when === 'always';
  if ('value' in when) return term.values.some((value) => new RegExp(when.value).test(value));
  if (!('finds' in when)) return false;
  const type = when.type ? query.type.model.type(when.type) : query.type;
  return type !== undefined && findsRow(executor, type, when.finds, term);
}

async function isNameShared(executor: Executor, { type, terms }: Query, term: Term): Promise<boolean> {
  const { type: label = '', by = 'id' } = term.rule.target ?? {};
  const target = type.model.type(label);
  const names = namesIn(term);
  if (!target?.filters.has(by) || by === 'id' || names.length === 0) return false;
  // `rack: 'R1'` beside `location: 'Ashvale'` names one rack, though many have that name.
  const narrowing = terms.filter(({ rule }) => {
    const own = rule !== term.rule && rule.target && target.filters.get(rule.key)?.target;
    return own && own.type === rule.target?.type && own.by === rule.target.by;
  });
  return (await executor.count(queryOf(target, { terms: [rawTerm(by, names, 'any'), ...narrowing] }))) > names.length;
}
