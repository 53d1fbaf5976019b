import { isRecord, type Row } from '../../../base/records.js';
import type { Query } from '../../../query/query.js';

const SIDES = ['source', 'destination', 'peer'];

/** The sides of relationships that a query follows, such as `rel_serves`. Nautobot's rows have no such keys. */
export function relationshipsIn({ type, fields = [], include }: Query): string[] {
  const names = [...fields, ...include.map(({ relation }) => relation.name)];
  return names.filter((name) => name.startsWith('rel_') && !type.fields.has(name));
}

/** Puts the far objects of each relationship that the query names into the row, where the engine looks for a link. */
export function withRelationships(query: Query, row: Row): Row {
  const wanted = relationshipsIn(query);
  if (wanted.length === 0) return row;
  for (const [key, relationship] of Object.entries(row.relationships as Record<string, Row>)) {
    for (const side of SIDES) {
      const far = relationship[side];
      if (!isRecord(far)) continue;
      const name = side !== 'peer' && far.object_type === query.type.label ? `rel_${key}_${side}` : `rel_${key}`;
      if (wanted.includes(name)) row[name] = far.objects;
    }
  }
  if (!query.fields) delete row.relationships;
  return row;
}
