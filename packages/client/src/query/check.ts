import type { TypeModel } from '@netbox-ts/catalog';
import { deepCopy } from '../base/records.js';
import { checkFilters } from './filters/check.js';
import { collisionIssues } from './filters/collisions.js';
import { checkUnchecked } from './filters/unchecked.js';
import { checkInclude } from './include.js';
import { GROUP_OPTIONS } from './paths/path.js';
import { changed, type Query } from './query.js';
import type { Scope } from './scope.js';
import { selectionIssues } from './selection.js';
import { checkFields, checkOrdering } from './shape.js';

/** The options that only some methods take. */
const PATH_OPTIONS = ['columns', ...GROUP_OPTIONS] as const;

/** The options that describe a read, in any shape that plain JavaScript allows. */
export interface QueryOptions extends Partial<Record<(typeof PATH_OPTIONS)[number], unknown>> {
  filters?: unknown;
  unchecked?: unknown;
  fields?: unknown;
  omit?: unknown;
  brief?: unknown;
  ordering?: unknown;
  include?: unknown;
}

/** Everything that can be told of a read without asking NetBox. The query is of use only if the scope has no issues. */
export function checkQuery(type: TypeModel, options: QueryOptions, scope: Scope): Query {
  const { filters = {}, unchecked, brief, ordering, include } = options;
  const fields = options.omit === undefined ? options.fields : fieldsBut(type, options, scope);
  const checked = checkFilters(type, filters, { scope, path: '', depth: 1 });
  const raw = checkUnchecked(unchecked);
  const terms = [...checked.terms, ...raw.terms];
  scope.add('', ...raw.issues, ...collisionIssues(terms));
  const top = { scope, path: '', depth: 2 };
  const shape = { ...checkFields(type, fields, brief, top), ...checkOrdering(type, ordering, { brief }, top) };
  if (brief === true && include !== undefined) {
    scope.add('', {
      key: 'brief',
      reason: 'Brief rows lack the fields that include follows.',
      fix: 'Name the fields that you want in fields.',
    });
  }
  return changed(checked, {
    terms,
    include: checkInclude(type, include, { scope, path: 'include.', depth: 2 }),
    ...shape,
    ...(fields !== options.fields && { omits: true }),
    brief: brief === true,
  });
}

/** `omit` is sent as the other fields, since NetBox's own parameter of that name is ignored before 4.5.2. */
function fieldsBut(type: TypeModel, { omit, fields, brief }: QueryOptions, scope: Scope): string[] | undefined {
  if (Array.isArray(omit) && omit.length === 0) return fields as string[] | undefined;
  const issues = selectionIssues(type, omit, undefined).map((issue) => ({ ...issue, key: 'omit' }));
  if (fields !== undefined || brief === true) {
    issues.push({
      key: 'omit',
      reason: 'It takes fields out of whole rows.',
      fix: 'Give one of fields, brief and omit.',
    });
  }
  scope.add('', ...issues);
  return issues.length > 0
    ? undefined
    : [...type.fields].flatMap(([name, { optIn }]) => (optIn || (omit as unknown[]).includes(name) ? [] : name));
}

/** A copy of the options, since the caller may reuse its objects while we wait for the server. */
export function copyOf(options: QueryOptions): QueryOptions {
  const keys = ['filters', 'unchecked', 'fields', 'omit', 'brief', 'ordering', 'include', ...PATH_OPTIONS] as const;
  return deepCopy(Object.fromEntries(keys.map((key) => [key, options[key]]))) as QueryOptions;
}
