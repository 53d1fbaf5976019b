import type { TypeModel } from '@netbox-ts/catalog';
import type { Issue } from '../base/netbox-error.js';
import { refuse } from '../base/options.js';
import { isPlainObject } from '../base/records.js';
import type { Session } from '../instance/context.js';
import { REGENERATE, resolveType, versionGap } from '../instance/served-type.js';
import { checkQuery, type QueryOptions } from '../query/check.js';
import { termWarnings } from '../query/filters/warnings.js';
import { typeIn } from '../query/names.js';
import { matchesNothing, type Query } from '../query/query.js';
import type { Executor } from './executor.js';
import { isSecretField } from './redact.js';
import { withContentTypes } from './verify/content-types.js';
import { withCustomFields } from './verify/custom-fields.js';
/**
 * Turns a caller's options into a query. They are checked against the caller's types before any request, and then
 * against the server that will answer: its release, its custom fields and its object types.
 */
export async function confirmQuery(
  session: Session,
  executor: Executor,
  name: unknown,
  given: QueryOptions,
  optionIssues: readonly Issue[],
): Promise<{ query: Query; warnings: string[] }> {
  const { signal } = executor;
  const options = copyOf(given);
  const typed = checkQuery(typeIn(session.typed, name), options);
  const what = `This read of ${typed.query.type.label}`;
  refuse(what, [...typed.issues, ...optionIssues, ...(session.redactSecrets ? secretIssues(typed.query) : [])]);
  signal?.throwIfAborted();
  if (matchesNothing(typed.query)) return { query: typed.query, warnings: [] };

  const { type, server } = await resolveType(session, name, signal);
  const isAsTyped = type === typed.query.type;
  const served = isAsTyped ? typed : checkQuery(type, options);
  const gap = versionGap(session, server);
  refuse(what, served.issues, gap);
  const custom = await withCustomFields(session, executor, served, options);
  const query = await withContentTypes(session, custom.query, signal);
  const gaps = isAsTyped || query.fields ? [] : missingFields(typed.query.type, type, gap);
  return { query, warnings: [...query.terms.flatMap(termWarnings), ...custom.warnings, ...gaps] };
}

/** The caller may reuse its objects while we wait for the server. */
function copyOf({ filters, unchecked, fields, brief, ordering }: QueryOptions): QueryOptions {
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

function secretIssues({ type, terms, ordering }: Query): Issue[] {
  return [...terms.map(({ rule }) => rule.key), ...ordering]
    .filter((key) => typeof key === 'string' && isSecretField(type.label, key))
    .map((key) => ({ key, reason: 'Filtering or sorting by a redacted field would reveal it.', fix: 'Leave it out.' }));
}

function missingFields(typed: TypeModel, served: TypeModel, gap: string): string[] {
  const missing = [...typed.fields.keys()].filter((name) => !served.fields.has(name));
  return missing.length > 0 ? [`${gap} Its rows lack ${missing.join(', ')}. ${REGENERATE}`] : [];
}
