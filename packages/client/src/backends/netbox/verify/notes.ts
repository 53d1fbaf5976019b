import { advice, type Note, type Text } from '@netbox-ts/catalog';
import { PAGE_SIZE } from '../../../http/lists.js';
import { bare, changed, type Query, queryOf, rawTerm, type Term } from '../../../query/query.js';
import { rowId } from '../ids.js';
import type { Executor } from '../session.js';
import { orIfFails } from '../side-query.js';

const DAY_MS = 86_400_000;
/** NetBox's default for CHANGELOG_RETENTION and JOB_RETENTION. */
const USUAL_RETENTION_MS = 90 * DAY_MS;

/** A note that the query has, and what it hangs on: a term, or a field that is selected. */
interface Noted {
  readonly key: string;
  readonly note: Note;
  readonly term?: Term;
}

/** The warnings among a query's notes. Most are given only where a small side read shows that the read can be wrong. */
export async function noteWarnings(executor: Executor, query: Query, isEmpty: boolean): Promise<Text[]> {
  const notes = notesOf(query);
  const verdicts = await Promise.all(
    notes.map((noted) => (noted.note.when === 'empty' ? isEmpty : orIfFails(applies(executor, query, noted), false))),
  );
  return notes.filter((_noted, at) => verdicts[at]).map(({ key, note }) => advice`${key}: ${note.text}`);
}

function notesOf(query: Query): Noted[] {
  const { type, terms, fields, brief } = query;
  // How a custom field compares its values says nothing of a test for null.
  const compared = terms.filter(({ rule, values }) => !rule.key.startsWith('cf_') || values.join() !== 'null');
  const ofTerms = compared.flatMap((term) =>
    (term.rule.notes ?? []).map((note) => ({ key: term.rule.key, note, term })),
  );
  const ofFields = [...type.fields].flatMap(([key, { notes = [] }]) =>
    (fields?.includes(key) ?? !brief) ? notes.map((note) => ({ key, note })) : [],
  );
  return [...ofTerms, ...ofFields];
}

async function applies(executor: Executor, query: Query, noted: Noted): Promise<boolean> {
  const { term } = noted;
  const { when } = noted.note;
  const has = (bases: readonly string[]): boolean => query.terms.some(({ rule }) => bases.includes(rule.base));
  if (typeof when === 'string')
    return when === 'sharedName' ? isNameShared(executor, query, term as Term) : when === 'always';
  if ('value' in when) return term?.values.some((value) => new RegExp(when.value).test(value)) ?? false;
  if ('beside' in when) return has(when.beside);
  if ('without' in when) return !has(when.without);
  if ('olderThanKept' in when) return isPruned(executor, query, term as Term, when.olderThanKept);
  const type = when.type ? query.type.model.type(when.type) : query.type;
  return type !== undefined && (await import('../on-demand.js')).findsRow(executor, type, when.finds, term);
}

/** The objects that a term names, as a query of their own type. */
function targetQuery({ type }: Query, { rule: { target }, values }: Term): Query | undefined {
  const targetType = target && type.model.type(target.type);
  const names = values.filter((value) => value !== 'null');
  return targetType && queryOf(targetType, { terms: [rawTerm(target.by, names, 'any')] });
}

async function isNameShared(executor: Executor, query: Query, term: Term): Promise<boolean> {
  const target = targetQuery(query, term);
  if (!target) return false;
  // `interface: 'eth0'` beside `device: 'a'` names one interface, though many have that name.
  const narrowing = query.terms.filter((other) => {
    const own = other !== term && other.rule.target && target.type.filters.get(other.rule.key)?.target;
    return own && own.type === other.rule.target?.type && own.by === other.rule.target.by;
  });
  const by = term.rule.target?.by as string;
  const { rows } = await executor.page(bare(changed(target, { terms: [...target.terms, ...narrowing] }), [by]), {
    limit: Math.min(term.values.length + 1, PAGE_SIZE),
  });
  return rows.length > term.values.length || new Set(rows.map((row) => row[by])).size < rows.length;
}

/** NetBox does not state its retention. Rows have been deleted if the oldest is not the first ever made, or may have been after the usual time. */
async function isPruned(executor: Executor, { type, terms }: Query, term: Term, field: string): Promise<boolean> {
  const from = terms.find(({ rule }) => rule.key.endsWith('_after'));
  if (from && from !== term) return false;
  const start = Date.parse(term.values[0] ?? '');
  if (!(start < Date.now() - DAY_MS)) return false;
  const [oldest] = (await executor.page(queryOf(type, { fields: ['id', field] }), { limit: 1 })).rows;
  const kept = oldest ? Date.parse(String(oldest[field])) : Date.now();
  const hasPruned = oldest !== undefined && rowId(oldest) > 1 && kept < Date.now() - DAY_MS;
  return start < kept && (hasPruned || start < Date.now() - USUAL_RETENTION_MS);
}
