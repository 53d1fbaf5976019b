import { NetBoxError } from '../../../base/netbox-error.js';
import { type Id, idOf, isRecord, type Row } from '../../../base/records.js';
import { idDirection, type Query, sortField, type Term } from '../../../query/query.js';
import { compareIds } from '../ids.js';

/** Random ids put rows with this many changes of value in their right order only once in millions of times. */
const TELLING_CHANGES = 10;

/**
 * Nautobot ignores a sort that it cannot do, and without `STRICT_FILTERING` a filter that it does not know. This fails a
 * page whose own rows show either.
 */
export function checkPage(query: Query, rows: readonly Row[]): void {
  const { label } = query.type;
  const dropped = query.terms.find((term) => isDropped(term, rows));
  if (dropped) throw ignored(`the filter ${dropped.rule.key} on ${label}`, 'Check that the server has it');
  const direction = idDirection(query);
  const ids = rows.map(idOf);
  const areById = ids.every((id, at) => at === 0 || (direction ?? 1) * compareIds(id, ids[at - 1] as Id) >= 0);
  if (direction && !areById) throw ignored(`the order of ids on ${label}`, 'Rows could be lost. Check the server');
  const field = sortField(query.ordering[0] ?? '');
  if (!direction && areById && goesUpAndDown(rows.map((row) => row[field])))
    throw ignored(`the sort by ${field} on ${label}`, 'Check the server');
}

function isDropped({ rule: { key }, values }: Term, rows: readonly Row[]): boolean {
  if (key.startsWith('cf_')) {
    const fields = rows[0]?.custom_fields;
    return isRecord(fields) && !Object.keys(fields).some((name) => `${key}__`.startsWith(`cf_${name}__`));
  }
  if ((key !== 'id' && key !== 'id__n') || values.length === 0) return false;
  const plain = (id: unknown): string => String(id).toLowerCase().replaceAll('-', '');
  const named = new Set(values.map(plain));
  return rows.some((row) => named.has(plain(row.id)) !== (key === 'id'));
}

/** Only the server knows its collation, so a few steps in the wrong direction tell nothing. */
function goesUpAndDown(values: readonly unknown[]): boolean {
  const texts = values.map((value) => JSON.stringify(value) ?? '');
  const steps = texts.slice(1).map((text, at) => text.localeCompare(texts[at] as string, 'en', { numeric: true }));
  const [ups, downs] = [steps.filter((step) => step > 0).length, steps.filter((step) => step < 0).length];
  return ups + downs >= TELLING_CHANGES && Math.min(ups, downs) * 4 >= ups + downs;
}

function ignored(what: string, advice: string): NetBoxError {
  const cause = `${advice}, and that no cache or proxy drops the query.`;
  return new NetBoxError('invalid_response', `Nautobot ignored ${what}. ${cause}`);
}
