import {
  ANY,
  advice,
  type Condition,
  condition,
  type FilterRule,
  orRaise,
  positiveKey,
  useWhere,
} from '@netbox-ts/catalog';
import { type Issue, NetBoxError } from '../base/netbox-error.js';
import { changed, type Query, type Term } from '../query/query.js';

/** Lists that are split multiply, and each part costs a request. */
const MOST_PARTS = 2000;

/**
 * Queries that each fit in a URL, and whose union is `query`.
 * `room` is the number of bytes that a URL has left for the terms.
 */
export function splitQuery(query: Query, room: number, compareIds: (a: string, b: string) => number): Query[] {
  if (sum(query.terms.map(bytesOf)) <= room) return [query];
  const lists = query.terms.filter(isList).sort((a, b) => bytesOf(a) - bytesOf(b));
  const fixed = query.terms.filter((term) => !isList(term));
  let left = room - sum(fixed.map(bytesOf));
  let needed = sum(lists.map(longestValue));
  if (needed > left) throw refusal(query, tooLong(query.terms));

  let parts = [fixed];
  // Shortest first, so that a short list stays whole and leaves the rest of its share to the long ones.
  for (const [at, list] of lists.entries()) {
    needed -= longestValue(list);
    const share = Math.min(left - needed, Math.max(left / (lists.length - at), longestValue(list)));
    const pieces = cut(list, share, query.ordering[0] === '-id' ? (a, b) => compareIds(b, a) : compareIds);
    if (parts.length * pieces.length > MOST_PARTS) throw refusal(query, tooMany(list));
    parts = parts.flatMap((part) => pieces.map((piece) => [...part, piece]));
    left -= Math.max(...pieces.map(bytesOf));
  }
  return parts.map((terms) => changed(query, { terms }));
}

function cut(list: Term, share: number, idOrder: (a: string, b: string) => number): Term[] {
  const values = [...new Set(list.values)];
  if (list.rule.key === 'id') values.sort(idOrder);
  const pieces: string[][] = [];
  let used = Infinity;
  for (const value of values) {
    const bytes = valueBytes(list.rule, value);
    if (used + bytes > share) {
      pieces.push([]);
      used = 0;
    }
    pieces.at(-1)?.push(value);
    used += bytes;
  }
  return pieces.map((piece) => ({ ...list, values: piece }));
}

function isList({ rule, values }: Term): boolean {
  return rule.list === 'any' && values.length > 1;
}

function valueBytes({ key, sendAs = [key] }: FilterRule, value: string): number {
  // Most long lists are of ids, which need no escaping.
  const bytesUnder = (name: string): number =>
    /^\w+$/.test(name + value)
      ? name.length + value.length + '&='.length
      : `&${new URLSearchParams([[name, value]])}`.length;
  return sum(sendAs.map(bytesUnder));
}

export function bytesOf({ rule, values }: Term): number {
  return sum(values.map((value) => valueBytes(rule, value)));
}

function longestValue({ rule, values }: Term): number {
  return values.reduce((longest, value) => Math.max(longest, valueBytes(rule, value)), 0);
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

function tooLong(terms: readonly Term[]): Issue {
  const least = (term: Term): number => (isList(term) ? longestValue(term) : bytesOf(term));
  const worst = [...terms].sort((a, b) => least(b) - least(a))[0];
  const raise = orRaise('maxUrlBytes', 'maxUrlBytes if the server takes longer URLs');
  if (!worst || isList(worst) || worst.values.length === 1) {
    return { key: worst?.rule.key ?? 'fields', reason: 'It is too long for a URL.', fix: advice`Shorten it${raise}.` };
  }
  return {
    key: worst.rule.key,
    reason: `Its ${worst.values.length} values do not fit in a URL, and reading them in parts would give other rows.`,
    fix: advice`Use ${condition(inTwo(worst.rule))}${raise}.`,
  };
}

/** The planner reads each part of a condition apart, where it joins the lists of one request. */
function inTwo(rule: FilterRule): Condition {
  const halves = [Symbol('some'), Symbol('the others')].map((half) => ({ [positiveKey(rule)]: half }));
  return rule.list === 'none' ? { NOT: { OR: halves } } : { AND: halves };
}

function tooMany({ rule: { key } }: Term): Issue {
  const reason = `The lists would take more than ${MOST_PARTS} requests.`;
  return { key, reason, fix: useWhere(key.replace(/_id$/, ''), { in: ANY }) };
}

function refusal({ type }: Query, issue: Issue): NetBoxError {
  return new NetBoxError('refused', `This read of ${type.label} is too long to send.`, { issues: [issue] });
}
