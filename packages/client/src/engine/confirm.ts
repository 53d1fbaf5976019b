import type { CustomField, TypeModel } from '@netbox-ts/catalog';
import { REGENERATE, releaseWarnings, resolveType, versionGap } from '../backends/netbox/instance/served-type.js';
import { isSecretField } from '../backends/netbox/redact.js';
import { contentTypesFor } from '../backends/netbox/verify/content-types.js';
import { customFieldsFor, droppedRowIssues, unknownCustomIssues } from '../backends/netbox/verify/custom-fields.js';
import { replaceMisread } from '../backends/netbox/verify/replace.js';
import { type Issue, NetBoxError } from '../base/netbox-error.js';
import { refuse } from '../base/options.js';
import { checkQuery, copyOf, type QueryOptions } from '../query/check.js';
import { typeIn } from '../query/names.js';
import { everyQuery, matchesNothing, type Query } from '../query/query.js';
import { Scope, type ServerFacts } from '../query/scope.js';
import type { Call } from './call.js';
import type { Executor } from './executor.js';

/**
 * Turns a caller's options into a query. They are checked against the caller's types before any request, and then
 * against the server that will answer: its release, its custom fields and its object types.
 */
export async function confirmQuery(
  executor: Executor,
  { type: name, options: given, issues: optionIssues = [], shape }: Call,
): Promise<{ query: Query; warnings: string[] }> {
  const { session, signal, limits } = executor;
  const check = (type: TypeModel, options: QueryOptions, facts?: ServerFacts): { query: Query; scope: Scope } => {
    const scope = new Scope(limits, facts);
    const query = checkQuery(type, { ...options, ...shape?.(type, scope) }, scope);
    if (session.redactSecrets)
      scope.add('', ...[...everyQuery(query)].flatMap((each) => secretIssues(each, shape ? each.fields : [])));
    return { query, scope };
  };
  const typed = check(typeIn(session.typed, name), given);
  const what = `This read of ${typed.query.type.label}`;
  if (typed.scope.mayBeNewer) {
    const issues = await withReleaseAdvice(
      executor,
      name,
      typed.scope.issues,
      (served) => check(served, given).scope.issues,
    );
    refuse(what, [...issues, ...optionIssues]);
  }
  refuse(what, [...typed.scope.issues, ...optionIssues]);
  signal?.throwIfAborted();
  const isPlain =
    typed.scope.customKeys.length === 0 && typed.query.joins.length === 0 && typed.query.include.length === 0;
  if (isPlain && matchesNothing(typed.query)) return { query: typed.query, warnings: [] };

  const options = copyOf(given);
  const { type, server } = await resolveType(session, name, signal);
  const isAsTyped = type === typed.query.type;
  const gap = versionGap(session, server);
  let { query, scope } = isAsTyped ? typed : check(type, options);
  refuse(what, scope.issues, gap);
  const warnings = [
    ...releaseWarnings(server.version),
    ...(isAsTyped || query.fields ? [] : missingFields(typed.query.type, type, gap)),
  ];

  // A custom field can lead to another type with custom fields of its own, so this goes on until a check finds no new ones.
  const customFields: CustomField[] = [];
  const asked = new Set<string>();
  let contentTypeIds: ReadonlyMap<string, number | string> | undefined;
  for (;;) {
    const keys = scope.customKeys.filter(({ path, key }) => asked.size < asked.add(path + key).size);
    const [found, ids] = await Promise.all([customFieldsFor(executor, keys), contentTypesFor(executor, query)]);
    if (
      found.fields.length === 0 &&
      (!ids || (contentTypeIds && [...ids.keys()].every((label) => contentTypeIds?.has(label))))
    )
      break;
    customFields.push(...found.fields);
    warnings.push(...found.warnings);
    contentTypeIds = ids ?? contentTypeIds;
    ({ query, scope } = check(type, options, { customFields, contentTypeIds: contentTypeIds ?? new Map() }));
  }
  refuse(what, [...(await unknownCustomIssues(executor, scope.customKeys)), ...scope.issues]);
  refuse(what, (await Promise.all([...everyQuery(query)].map((each) => droppedRowIssues(executor, each)))).flat());
  return { query: await replaceMisread(executor, query), warnings };
}

/** Where the types refuse a key that the server's own release has, the fix is other types. */
async function withReleaseAdvice(
  { session, signal }: Executor,
  name: unknown,
  issues: readonly Issue[],
  issuesOn: (served: TypeModel) => readonly Issue[],
): Promise<readonly Issue[]> {
  try {
    const { type, server } = await resolveType(session, name, signal);
    const remaining = new Set(issuesOn(type).map(({ key }) => key));
    const reason = `${versionGap(session, server)} The server has this filter, and the types lack it.`;
    const minor = server.version.split('.', 2).join('.');
    const isBundled = releaseWarnings(server.version).length === 0 && !session.typed.version.startsWith(`${minor}.`);
    const fix = isBundled ? `Import from 'netbox-ts/v${minor}', or generate the types from this server.` : REGENERATE;
    return issues.map((issue) => (remaining.has(issue.key) ? issue : { key: issue.key, reason, fix }));
  } catch (error) {
    // The refusal stands whether or not the server can be asked.
    if (error instanceof NetBoxError) return issues;
    throw error;
  }
}

function secretIssues({ type, terms, ordering }: Query, groupedBy: readonly string[] = []): Issue[] {
  return [...terms.map(({ rule }) => rule.key), ...ordering, ...groupedBy]
    .filter((key) => typeof key === 'string' && isSecretField(type.label, key))
    .map((key) => ({
      key,
      reason: 'Filtering, sorting or grouping by a redacted field would reveal it.',
      fix: 'Leave it out.',
    }));
}

function missingFields(typed: TypeModel, served: TypeModel, gap: string): string[] {
  const missing = [...typed.fields.keys()].filter((name) => !served.fields.has(name));
  return missing.length > 0 ? [`${gap} Its rows lack ${missing.join(', ')}. ${REGENERATE}`] : [];
}
