import { relationsOf, type TypeModel } from '@netbox-ts/catalog';
import { unitOf } from '@netbox-ts/catalog/values';
import { type Query, sortField } from './query.js';
import type { Position } from './scope.js';
import { orderingIssues, orderingTerms, selectionIssues } from './selection.js';

/** Checks `fields`. The type's own stay as they are, and the others are paths. */
export function checkFields(
  type: TypeModel,
  fields: unknown,
  brief: unknown,
  position: Position,
): Pick<Query, 'fields' | 'dotted'> {
  const { scope, path } = position;
  const names: string[] | undefined = Array.isArray(fields) ? [...new Set(fields)] : undefined;
  const own = names?.filter((name) => !isPath(type, name));
  const hasPaths = names !== undefined && own?.length !== names.length;
  scope.add(path, ...selectionIssues(type, hasPaths ? ['id', ...(own ?? [])] : fields, brief));
  if (!hasPaths) return { fields: names };
  const known = names.filter((name) => type.fields.has(name) || isPath(type, name));
  return { fields: own, dotted: scope.paths?.checkDotted(type, known, position) };
}

/** Checks `ordering`. The server sorts where it can do all of it rightly, and `byClient` is not set. */
export function checkOrdering(
  type: TypeModel,
  ordering: unknown,
  { brief, byClient }: { brief?: unknown; byClient?: boolean },
  position: Position,
): Pick<Query, 'ordering' | 'sort'> {
  const terms = orderingTerms(ordering);
  const names = terms.map((term) => (typeof term === 'string' ? sortField(term) : ''));
  const isOurs = (name: string): boolean => {
    const field = type.fields.get(name);
    return field
      ? byClient || !field.sortable || Boolean(field.sortsWrongly || field.recount || unitOf(type, name))
      : isPath(type, name);
  };
  if (!names.some(isOurs) || names.includes('') || names.length > type.fields.size) {
    position.scope.add(position.path, ...orderingIssues(type, terms, brief));
    return { ordering: terms as string[] };
  }
  return { ordering: [], sort: position.scope.paths?.checkSort(type, terms as string[], position) };
}

/** Anything else is taken for a field, and gets the advice on fields if there is none of its name. */
function isPath(type: TypeModel, name: unknown): boolean {
  if (typeof name !== 'string' || type.fields.has(name)) return false;
  return /[.$]/.test(name) || type.model.dialect.customKey.test(name) || relationsOf(type).has(name);
}
