import type { CustomField, TypeModel } from '@netbox-ts/catalog';
import { type Issue, NetBoxError } from '../base/netbox-error.js';
import { MOST_ISSUES, refuse } from '../base/options.js';
import type { Id } from '../base/records.js';
import { checkQuery, copyOf, type QueryOptions } from '../query/check.js';
import { unknownCustomIssue } from '../query/filters/unknown-custom.js';
import { typesToLookUp, unknownTypeIssues } from '../query/filters/unknown-types.js';
import { typeIn } from '../query/names.js';
import { changed, everyQuery, matchesNothing, type Query } from '../query/query.js';
import { namesCustomField, type PathChecks, Scope, type ServerFacts } from '../query/scope.js';
import type { Executor, Masking } from './backend.js';

/** What a method hands over: its object type and options, and what it found wrong with its own options. */
export interface Question {
  readonly type: unknown;
  readonly options: QueryOptions;
  readonly issues?: readonly Issue[];
  /** A method that takes paths brings their check along, so that a page which only lists and counts loads less. */
  readonly check?: typeof checkQuery;
}

/**
 * Turns a caller's options into a query. They are checked against the caller's types before any request, and then
 * against the server that will answer: its release, its custom fields and its object types.
 */
export async function confirmQuery(
  executor: Executor,
  { type: name, options: given, issues: optionIssues = [], check: checkAll = checkQuery }: Question,
): Promise<{ query: Query; warnings: string[] }> {
  const { backend, signal, budget } = executor;
  const { masking } = backend.secrets;
  let pathChecks: PathChecks | undefined;
  const check = (type: TypeModel, options: QueryOptions, facts?: ServerFacts): { query: Query; scope: Scope } => {
    const scope = new Scope(budget.limits, facts, pathChecks);
    const query = checkAll(type, options, scope);
    if (masking) scope.add('', ...secretIssues(masking, query));
    return { query, scope };
  };
  const first = check(typeIn(backend.typed, name), given);
  // Input that is refused may be very large, and is not worth a copy.
  const options = first.scope.issues.length > 0 ? given : copyOf(given);
  /** A remedy for the server's release or its custom fields can bring in a `WHERE` that the caller did not write. */
  const checkWhole = async (type: TypeModel, facts?: ServerFacts): Promise<typeof first> => {
    const checked = check(type, options, facts);
    if (!checked.scope.needsPathChecks) return checked;
    pathChecks = (await import('./on-demand.js')).PATH_CHECKS;
    return check(type, options, facts);
  };
  const typed = first.scope.needsPathChecks ? await checkWhole(first.query.type) : first;
  const what = `This read of ${typed.query.type.label}`;
  const typedIssues = typed.scope.mayBeNewer
    ? await withReleaseAdvice(executor, name, typed.scope.issues, (served) => check(served, options).scope.issues)
    : typed.scope.issues;
  refuse(what, [...typedIssues, ...optionIssues]);
  signal?.throwIfAborted();
  const isPlain =
    typed.scope.customKeys.length === 0 &&
    !typed.scope.needsDefinitions &&
    typed.query.joins.length === 0 &&
    typed.query.include.length === 0 &&
    !typed.query.groups;
  if (isPlain && matchesNothing(typed.query)) return { query: typed.query, warnings: [] };

  const { type, gap, ...served } = await backend.served(name, signal);
  const isAsTyped = type === typed.query.type;
  // A path may name a custom field whose definition the token may not read, so it takes what definitions there are.
  const needsDefinitions = typed.scope.needsDefinitions || namesCustomField(options.columns);
  const customFields = needsDefinitions ? [...(await backend.customFields({ signal }))] : [];
  const defined = needsDefinitions ? { customFields, contentTypeIds: new Map() } : undefined;
  let { query, scope } = isAsTyped && !defined ? typed : await checkWhole(type, defined);
  refuse(what, scope.issues, gap);
  const warnings = [
    ...served.warnings,
    ...(isAsTyped || query.fields ? [] : missingFields(typed.query.type, type, gap)),
  ];

  // A custom field can lead to another type with custom fields of its own, so this goes on until a check finds no new ones.
  const asked = new Set<string>();
  let contentTypeIds: ReadonlyMap<string, Id> | undefined;
  for (;;) {
    const keys = scope.customKeys.filter(({ path, key }) => asked.size < asked.add(path + key).size);
    const [found, ids] = await Promise.all([customFieldsFor(executor, keys), contentTypesFor(executor, query)]);
    if (found.fields.length === 0 && [...(ids?.keys() ?? [])].every((label) => contentTypeIds?.has(label))) break;
    customFields.push(...found.fields);
    warnings.push(...found.warnings);
    contentTypeIds = ids ?? contentTypeIds;
    ({ query, scope } = await checkWhole(type, { customFields, contentTypeIds: contentTypeIds ?? new Map() }));
  }
  refuse(what, [...(await unknownCustomIssues(executor, scope.customKeys)), ...scope.issues]);
  const confirmed = async (each: Query): Promise<Query> =>
    (await backend.verification?.confirm(executor, each)) ?? each;
  if (!query.groups) return { query: await confirmed(query), warnings };
  const counts = query.groups.counts.map(async (each) => ({ ...each, query: await confirmed(each.query) }));
  const groups = { ...query.groups, counts: await Promise.all(counts) };
  return { query: changed(await confirmed(changed(query, { groups: undefined })), { groups }), warnings };
}

/** Where the types refuse a key that the server's own release has, the fix is other types. */
async function withReleaseAdvice(
  { backend, signal }: Executor,
  name: unknown,
  issues: readonly Issue[],
  issuesOn: (served: TypeModel) => readonly Issue[],
): Promise<readonly Issue[]> {
  try {
    const { type, gap, otherTypes } = await backend.served(name, signal);
    const remaining = new Set(issuesOn(type).map(({ key }) => key));
    const reason = `${gap} The server has this filter, and the types lack it.`;
    return issues.map((issue) => (remaining.has(issue.key) ? issue : { key: issue.key, reason, fix: otherTypes }));
  } catch (error) {
    // The refusal stands whether or not the server can be asked.
    if (error instanceof NetBoxError) return issues;
    throw error;
  }
}

async function customFieldsFor(
  executor: Executor,
  keys: Scope['customKeys'],
): Promise<{ fields: readonly CustomField[]; warnings: string[] }> {
  const { backend, signal } = executor;
  if (keys.length === 0) return { fields: [], warnings: [] };
  return (
    backend.verification?.customFields(executor, keys) ?? {
      fields: await backend.customFields({ signal }),
      warnings: [],
    }
  );
}

/** The server's ids of object types, if a term needs one or names a type that the catalog does not know. */
async function contentTypesFor(
  { backend, signal }: Executor,
  query: Query,
): Promise<ReadonlyMap<string, Id> | undefined> {
  const named = typesToLookUp(query);
  if (named.length === 0) return undefined;
  const ids = await backend.contentTypeIds(
    named.map(({ label }) => label),
    signal,
  );
  refuse(`This read of ${query.type.label}`, unknownTypeIssues(named, ids));
  return ids;
}

async function unknownCustomIssues(executor: Executor, keys: Scope['customKeys']): Promise<Issue[]> {
  if (keys.length === 0) return [];
  const { backend, signal } = executor;
  const definitions = await backend.customFields({ signal });
  const issues: Issue[] = [];
  const namesByType = new Map<TypeModel, string[]>();
  for (const key of keys.slice(0, MOST_ISSUES)) {
    const onRows = namesByType.get(key.type) ?? (await backend.verification?.customNames(executor, key.type)) ?? [];
    namesByType.set(key.type, onRows);
    const defined = definitions.filter(
      ({ objectTypes, type, far }) => objectTypes.includes(key.type.label) && type !== 'computed' && !far,
    );
    issues.push(unknownCustomIssue(key, [...onRows, ...defined.map(({ name }) => name)]));
  }
  return issues;
}

function secretIssues(masking: Masking, whole: Query): Issue[] {
  const queries = [...everyQuery(whole)];
  const tested = queries.flatMap(({ joins, sort }) =>
    [...joins.filter((join) => join.is === 'where'), ...(sort ? [sort] : [])].flatMap(({ query }) => [
      ...everyQuery(query),
    ]),
  );
  const paths = [
    ...queries.flatMap(({ joins }) =>
      joins.flatMap((join) => (join.is === 'where' ? join.tests.flatMap(({ path, against }) => [path, against]) : [])),
    ),
    ...Object.values(whole.groups ?? {}).flat(),
  ].flatMap((path) => ('steps' in path ? [path.name.split('.')] : []));
  const placesIn = (field: string): string[] =>
    paths.flatMap((path) => (path.includes(field) ? path.slice(path.indexOf(field)).join('.') : []));
  return queries.flatMap((query) => {
    const { type, terms, ordering, fields = [] } = query;
    const read = whole.groups || tested.includes(query) ? fields : [];
    return [
      ...[...terms.map(({ rule }) => rule.key), ...ordering].filter(
        (key) => typeof key === 'string' && masking.reveals(type.label, key),
      ),
      ...read.flatMap(
        (field) => [field, ...placesIn(field)].find((place) => masking.reveals(type.label, place, true)) ?? [],
      ),
    ].map((key) => ({
      key,
      reason: 'Filtering, sorting or grouping by a redacted field would reveal it.',
      fix: 'Leave it out.',
    }));
  });
}

function missingFields(typed: TypeModel, served: TypeModel, gap: string): string[] {
  const missing = [...typed.fields.keys()].filter((name) => !served.fields.has(name));
  return missing.length > 0 ? [`${gap} Its rows lack ${missing.join(', ')}. Generate the types from this server.`] : [];
}
