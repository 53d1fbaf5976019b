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
    const sides = SIDES.filter((side) => isRecord(relationship[side]));
    for (const side of sides) {
      const name = sides.length > 1 ? `rel_${key}_${side}` : `rel_${key}`;
      if (wanted.includes(name)) row[name] = (relationship[side] as Row).objects;
    }
  }
  if (!query.fields) delete row.relationships;
  return row;
}
