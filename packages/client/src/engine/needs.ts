import type { Link } from '@netbox-ts/catalog';
import { changed, hasNestedFields, type Query } from '../query/query.js';
import { linkFields } from '../query/relations.js';
import type { Backend } from './backend.js';

/** The query to send for the caller's: redaction and `include` need fields that the caller may not have chosen. */
export function withNeededFields(query: Query, backend: Backend, more: readonly string[] = []): Query {
  const { verification, secrets } = backend;
  const { type, fields, include, dotted } = query;
  const links = include.flatMap(({ relation }) =>
    relation.direction === 'forward' ? linkFields(relation.links[0] as Link) : [],
  );
  const needed = [
    ...more,
    ...links,
    ...(verification?.needs(query) ?? []),
    ...(secrets.masking?.needs(type.label, fields) ?? []),
  ];
  if (!fields || (needed.length === 0 && !dotted)) return query;
  // A nested object that `include` replaces is needed only for its id.
  const isShown = (name: string): boolean =>
    !include.some(({ relation, targets }) => relation.name === name && targets.length === relation.links.length);
  const showsNested = hasNestedFields(query, fields.filter(isShown));
  const own = changed(query, { fields: [...new Set([...fields, ...needed])], idsOnly: query.idsOnly || !showsNested });
  return dotted ? withReadings(own, [dotted.query], backend) : own;
}

/** The query with the fields that some paths need beside its own, so that its rows are read only once. */
export function withReadings(query: Query, readings: readonly Query[], backend: Backend): Query {
  const all = [query, ...readings.map((reading) => withNeededFields(reading, backend))];
  return changed(query, {
    fields: [...new Set(all.flatMap(({ fields = [] }) => fields))],
    idsOnly: all.every((each) => each.idsOnly || !hasNestedFields(each)),
  });
}
