import { type Issue, NetBoxError } from '../../errors/netbox-error.js';
import type { Condition, ListRead } from '../list-read.js';

/** Lists that are split multiply, and each part costs a request. */
const MOST_PARTS = 2000;

/**
 * Reads that each fit in a URL, and whose union is `read`.
 * `room` is the number of bytes that a URL has left for the conditions.
 */
export function splitRead(read: ListRead, room: number): ListRead[] {
  if (sum(read.conditions.map(bytesOf)) <= room) return [read];
  const lists = read.conditions.filter(isList).sort((a, b) => bytesOf(a) - bytesOf(b));
  const fixed = read.conditions.filter((condition) => !isList(condition));
  let left = room - sum(fixed.map(bytesOf));
  let needed = sum(lists.map(longestValue));
  if (needed > left) throw refusal(read, tooLong(read.conditions));

  let parts = [fixed];
  // Shortest first, so that a short list stays whole and leaves the rest of its share to the long ones.
  for (const [at, list] of lists.entries()) {
    needed -= longestValue(list);
    const share = Math.min(left - needed, Math.max(left / (lists.length - at), longestValue(list)));
    const pieces = cut(list, share, read.ordering[0] === '-id');
    if (pieces.length > 1 && !keepsOrder(list, read)) throw refusal(read, unsortable(list));
    if (parts.length * pieces.length > MOST_PARTS) throw refusal(read, tooMany(list));
    parts = parts.flatMap((part) => pieces.map((piece) => [...part, piece]));
    left -= Math.max(...pieces.map(bytesOf));
  }
  return parts.map((conditions) => ({ ...read, conditions }));
}

function cut(list: Condition, share: number, descending: boolean): Condition[] {
  const values = [...new Set(list.values)];
  if (list.key === 'id') values.sort((a, b) => (descending ? Number(b) - Number(a) : Number(a) - Number(b)));
  const pieces: string[][] = [];
  let used = Infinity;
  for (const value of values) {
    const bytes = pairBytes(list.key, value);
    if (used + bytes > share) {
      pieces.push([]);
      used = 0;
    }
    pieces.at(-1)?.push(value);
    used += bytes;
  }
  return pieces.map((piece) => ({ ...list, values: piece }));
}

/** Only NetBox knows its collation, so sorted parts cannot be merged; parts of a sorted list of ids need no merge. */
function keepsOrder({ key }: Condition, { ordering: [first] }: ListRead): boolean {
  return first === undefined || (key === 'id' && (first === 'id' || first === '-id'));
}

function isList({ splittable, values }: Condition): boolean {
  return splittable && values.length > 1;
}

function pairBytes(key: string, value: string): number {
  return new URLSearchParams([[key, value]]).toString().length + '&'.length;
}

function bytesOf({ key, values }: Condition): number {
  return sum(values.map((value) => pairBytes(key, value)));
}

function longestValue({ key, values }: Condition): number {
  return values.reduce((longest, value) => Math.max(longest, pairBytes(key, value)), 0);
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

function tooLong(conditions: readonly Condition[]): Issue {
  const least = (condition: Condition): number => (isList(condition) ? longestValue(condition) : bytesOf(condition));
  const worst = [...conditions].sort((a, b) => least(b) - least(a))[0];
  const raise = 'raise maxUrlBytes if the server takes longer URLs.';
  if (!worst || isList(worst) || worst.values.length === 1) {
    return { key: worst?.key ?? 'fields', reason: 'It is too long for a URL.', fix: `Shorten it, or ${raise}` };
  }
  return {
    key: worst.key,
    reason: `Its ${worst.values.length} values do not fit in a URL, and reading them in parts would give other rows.`,
    fix: `Read without it and filter the result, or ${raise}`,
  };
}

function unsortable({ key, values }: Condition): Issue {
  const reason = `Its ${values.length} values take several requests, which NetBox cannot sort as one.`;
  return { key, reason, fix: 'Leave out ordering, and sort the result.' };
}

function tooMany({ key }: Condition): Issue {
  const reason = `The lists would take more than ${MOST_PARTS} requests.`;
  return { key, reason, fix: 'Read without this one and filter the result.' };
}

function refusal({ type }: ListRead, issue: Issue): NetBoxError {
  return new NetBoxError('refused', `This read of ${type.label} is too long to send.`, { issues: [issue] });
}
