import type { Row } from '../base/records.js';
import type { Query } from '../query/query.js';
import type { Backend } from './backend.js';

/** Turns a row from the server into the row that the caller asked for. */
export function present({ secrets, tidy }: Backend, { type, fields, omits }: Query, row: Row): Row {
  const shown = secrets.masking?.mask(type.label, row) ?? row;
  const chosen = omits ? fields?.filter((field) => field in shown) : fields;
  return tidy(chosen ? pick(shown, chosen) : shown);
}

/** The same for a value that holds nested objects of any type. */
export function presentNested({ secrets, tidy }: Backend, value: unknown): unknown {
  return tidy(secrets.masking?.mask('', { value }) ?? { value }).value;
}

/** The row with exactly the chosen fields, whatever else the server sent. */
function pick(row: Row, fields: readonly string[]): Row {
  const picked: Row = {};
  for (const field of fields) picked[field] = row[field] ?? null;
  return picked;
}
