import { compareVersions } from '@netbox-ts/catalog';
import type { Query } from '../http/types.js';
import type { Condition, ListRead } from './list-read.js';

/** The parameters of a list read, without paging. Rows may come with more fields than the caller chose. */
export function listQuery(read: ListRead): Query {
  const ordering = totalOrdering(read);
  return [
    ...conditionQuery(read.conditions),
    ...shapeQuery(read),
    ...(ordering.length > 0 ? [['ordering', ordering.join(',')] as const] : []),
  ];
}

export function conditionQuery(conditions: readonly Condition[]): Query {
  return conditions.flatMap(({ key, values }) => values.map((value) => [key, value] as const));
}

/** Asks for no more than the caller needs. */
export function shapeQuery(read: Pick<ListRead, 'type' | 'serverVersion' | 'fields' | 'brief' | 'ordering'>): Query {
  const { type, serverVersion, fields, brief, ordering } = read;
  const sortFields = ordering.map(sortField);
  if (!fields) return brief ? [['brief', 'true']] : [];
  // NetBox computes a count only when it is selected, and crashes when it sorts by one that is not.
  const selected = new Set([...(type.fields.has('id') ? ['id'] : []), ...fields, ...sortFields.filter(isCount)]);
  // Before 4.7 the config context is computed for every row, selected or not.
  const skipsContext =
    type.fields.has('config_context') && !selected.has('config_context') && compareVersions(serverVersion, '4.7') < 0;
  return [['fields', [...selected].join(',')], ...(skipsContext ? [['exclude', 'config_context'] as const] : [])];
}

/** Without a unique last key, the database may order ties differently for each page. */
function totalOrdering({ ordering, type }: ListRead): readonly string[] {
  const isTotal = ordering.length === 0 || ordering.some((term) => sortField(term) === 'id');
  return isTotal || !type.fields.has('id') ? ordering : [...ordering, 'id'];
}

export function sortField(term: string): string {
  return term.replace(/^-/, '');
}

function isCount(field: string): boolean {
  return field.endsWith('_count');
}
