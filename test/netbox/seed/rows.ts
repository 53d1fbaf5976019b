/**
 * A row is a request body in which a string can stand for an earlier row:
 *
 * - `'@site:alpha'` is the id of the `dcim.site` row with the key `alpha`;
 * - on a generic relation (`scope: '@site:alpha'`) it fills `scope_type` and `scope_id`;
 * - `'&interface:eth0'` is `{ object_type, object_id }`, as cables want.
 *
 * Fields and types that the server's version lacks are left out, so one data set serves all.
 */
export type Row = Record<string, unknown>;
/** By key. The key is also the row's name unless it gives one. */
export type Rows = Record<string, Row>;

export interface Target {
  type: string;
  id: number;
}

/** Finds the row that `site:alpha` names; undefined when the server lacks its type. */
export type Lookup = (reference: string) => Target | undefined;

const REFERENCE = /^([@&])([a-z0-9]+:.+)$/;

export function referencesIn(value: unknown): string[] {
  if (typeof value === 'string') return REFERENCE.exec(value)?.slice(2) ?? [];
  return typeof value === 'object' && value ? Object.values(value).flatMap(referencesIn) : [];
}

export function toRequestBody(row: Row, fields: Set<string>, lookup: Lookup): Row {
  const body: Row = {};
  for (const [field, value] of Object.entries(row)) {
    if (value === undefined) continue;
    if (fields.has(field)) {
      body[field] = resolve(value, lookup);
    } else if (fields.has(`${field}_type`) && fields.has(`${field}_id`)) {
      const target = lookup(String(value).slice(1));
      if (target) Object.assign(body, { [`${field}_type`]: target.type, [`${field}_id`]: target.id });
    }
  }
  return body;
}

function resolve(value: unknown, lookup: Lookup): unknown {
  if (Array.isArray(value)) return value.map((item) => resolve(item, lookup));
  if (typeof value === 'object' && value) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, resolve(item, lookup)]));
  }
  const [, sigil, reference] = (typeof value === 'string' && REFERENCE.exec(value)) || [];
  if (!reference) return value;
  const target = lookup(reference);
  return sigil === '@' ? target?.id : { object_type: target?.type, object_id: target?.id };
}

export function slugify(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '');
}

/** `count` rows, each made from its number, counted from 1. */
export function numbered(count: number, make: (number: number) => [key: string, row: Row]): Rows {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => make(index + 1)));
}
