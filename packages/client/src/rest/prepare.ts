import type { TypeModel } from '@netbox-ts/catalog';
import type { Session } from '../context.js';
import type { Issue } from '../errors/netbox-error.js';
import { conditionsOf, type Term } from '../filters/condition.js';
import { termWarnings } from '../filters/warnings.js';
import { isSecretField, redactionNeeds, redactRow } from '../redaction/rest.js';
import { type CheckedRead, checkRead, matchesNothing, type Question } from './check-read.js';
import type { ListRead, Row } from './list-read.js';
import { isPlainObject, refuse } from './options.js';
import { REGENERATE, resolveType, typeIn, versionGap } from './resolve.js';
import { pick, stripNestedCounts } from './shape.js';
import { withContentTypes } from './verify/content-types.js';
import { withCustomFields } from './verify/custom-fields.js';

/** A read that is ready to send. */
export interface Prepared {
  readonly read: ListRead;
  readonly terms: readonly Term[];
  /** Turns a row from NetBox into the row that the caller asked for. */
  present(row: Row): Row;
}

/** Checks a read against the caller's types, before any request, and then against the server that will answer. */
export async function prepare(
  session: Session,
  name: unknown,
  asked: Question & { signal?: AbortSignal | undefined },
  optionIssues: readonly Issue[] = [],
): Promise<Prepared> {
  const { signal } = asked;
  const question = copyOf(asked);
  const typed = checkRead(typeIn(session.typed, name), question);
  const what = `This read of ${typed.type.label}`;
  refuse(what, [...typed.issues, ...optionIssues, ...(session.redactSecrets ? secretIssues(typed) : [])]);
  signal?.throwIfAborted();
  if (matchesNothing(typed.terms)) return prepared(session, typed, question, []);

  const { type, server } = await resolveType(session, name, signal);
  const served = type === typed.type ? typed : checkRead(type, question);
  refuse(what, served.issues, versionGap(session, server));
  const custom = await withCustomFields(session, served, question, signal);
  const terms = await withContentTypes(session, custom.checked, signal);
  const gaps =
    type === typed.type || question.fields ? [] : missingFields(typed.type, type, versionGap(session, server));
  return prepared(session, { ...custom.checked, type, terms }, question, [...custom.warnings, ...gaps]);
}

/** The caller may reuse its objects while we wait for the server. */
function copyOf({ filters, unchecked, fields, brief, ordering }: Question): Question {
  const copy = (value: unknown): unknown =>
    Array.isArray(value) ? [...value] : value instanceof Date ? new Date(value) : value;
  const copyEach = (object: unknown): unknown =>
    isPlainObject(object)
      ? Object.fromEntries(Object.entries(object).map(([key, value]) => [key, copy(value)]))
      : object;
  return {
    filters: copyEach(filters),
    unchecked: copyEach(unchecked),
    fields: copy(fields),
    brief,
    ordering: copy(ordering),
  };
}

function prepared(
  session: Session,
  { type, terms, raw, ordering }: CheckedRead,
  question: Question,
  warnings: string[],
): Prepared {
  const fields = question.fields as string[] | undefined;
  const needed = session.redactSecrets ? redactionNeeds(type.label, fields) : [];
  return {
    terms,
    read: {
      type,
      serverVersion: type.model.version,
      conditions: [...terms.flatMap(conditionsOf), ...raw],
      matchesNothing: matchesNothing(terms),
      repeatsRows: terms.some(({ rule }) => rule.repeatsRows),
      fields: fields && [...fields, ...needed],
      brief: question.brief === true,
      ordering,
      warnings: [...terms.flatMap(termWarnings), ...warnings],
    },
    present(row) {
      const shown = session.redactSecrets ? redactRow(type.label, row) : row;
      return stripNestedCounts(fields ? pick(shown, fields) : shown);
    },
  };
}

function secretIssues({ type, terms, raw, ordering }: CheckedRead): Issue[] {
  return [...terms.map(({ rule }) => rule.key), ...raw.map(({ key }) => key), ...ordering]
    .filter((key) => typeof key === 'string' && isSecretField(type.label, key))
    .map((key) => ({ key, reason: 'Filtering or sorting by a redacted field would reveal it.', fix: 'Leave it out.' }));
}

function missingFields(typed: TypeModel, served: TypeModel, gap: string): string[] {
  const missing = [...typed.fields.keys()].filter((name) => !served.fields.has(name));
  return missing.length > 0 ? [`${gap} Its rows lack ${missing.join(', ')}. ${REGENERATE}`] : [];
}
