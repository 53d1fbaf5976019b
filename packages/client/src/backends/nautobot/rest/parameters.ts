import type { TypeModel } from '@netbox-ts/catalog';
import type { Transport, UrlParameters } from '../../../http/types.js';
import { sentAs } from '../../../query/filters/term.js';
import { changed, type Query, sortField } from '../../../query/query.js';
import { relationshipsIn } from './relationships.js';

/** The parameters of a list read, without paging. Without a unique last key, Nautobot's pages lose rows. */
export function listParameters(query: Query): UrlParameters {
  const { type, terms } = query;
  const ordering = query.ordering.flatMap((term) => {
    const columns = type.fields.get(sortField(term))?.sortAs;
    return columns?.map((column) => term.replace(sortField(term), column)) ?? term;
  });
  const sort = ordering.some((term) => sortField(term) === 'id') ? ordering : [...ordering, 'id'];
  return [
    ...terms.flatMap(sentAs).flatMap(({ key, values }) => values.map((value) => [key, value] as const)),
    ...shapeParameters(query),
    ['sort', sort.join(',')],
  ];
}

/** Nautobot cannot choose fields. It can only leave out the lists, and add the fields that it keeps back. */
export function shapeParameters(query: Query): UrlParameters {
  const { type, fields } = query;
  const named = new Set([...(fields ?? []), ...relationshipsIn(query).map(() => 'relationships')]);
  const hasLists = !fields || fields.some((name) => mayBeLeftOut(type, name));
  return [
    ['exclude_m2m', String(!hasLists)],
    ...[...named].filter((name) => type.fields.get(name)?.optIn).map((name) => ['include', name] as const),
  ];
}

/** The document declares a few lists as plain JSON. */
function mayBeLeftOut({ fields }: TypeModel, name: string): boolean {
  const { kind, optIn } = fields.get(name) ?? {};
  return kind === 'list' || (kind === 'json' && !optIn && name !== 'custom_fields');
}

/** The bytes that a URL has left for the query's terms. */
export function roomIn(transport: Transport, query: Query): number {
  const paging = ['limit', 'offset'].map((key) => [key, String(Number.MAX_SAFE_INTEGER)] as const);
  return transport.spareUrlBytes(query.type.endpoint, [...listParameters(changed(query, { terms: [] })), ...paging]);
}
